package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Grid has its size twice: in 32 bits, and in ints, of which the compiler knows no bound.
type Grid struct {
	Size          gpu.IVec2
	Width, Height int
}

// Plate holds the temperatures of a cylinder's wall, before and after a step.
type Plate struct {
	Grid Grid
	In   []float32
	Out  []float32 `shader:"readwrite"`
}

// Stencil computes in plain int, from a size of 32 bits.
//
//shader:compute Tile Tile
func Stencil(p *Plate, id gpu.Invocation) { p.smooth(id, int(p.Grid.Size.X), int(p.Grid.Size.Y)) }

// WideStencil has to divide in 64 bits.
//
//shader:compute Tile Tile
func WideStencil(p *Plate, id gpu.Invocation) { p.smooth(id, p.Grid.Width, p.Grid.Height) }

// smooth averages a cell with its eight neighbours. Rows wrap round, and the top and the bottom repeat.
func (p *Plate) smooth(id gpu.Invocation, w, h int) {
	x, y := int(id.Global.X), int(id.Global.Y)
	if x >= w || y >= h {
		return
	}
	var sum float32
	for dy := -1; dy <= 1; dy++ {
		row := min(max(y+dy, 0), h-1) * w
		for dx := -1; dx <= 1; dx++ {
			sum += p.In[row+(x+dx+w)%w]
		}
	}
	p.Out[y*w+x] = sum / 9
}
