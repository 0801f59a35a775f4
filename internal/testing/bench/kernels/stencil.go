package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Grid has its size in plain ints, so nothing tells the compiler that they are small.
type Grid struct{ Width, Height int }

// Plate holds the temperatures of a cylinder's wall, before and after a step.
type Plate struct {
	Grid Grid
	In   []float32
	Out  []float32 `shader:"readwrite"`
}

// Stencil averages each cell with its eight neighbours. Rows wrap round, and the top and the bottom repeat.
//
//shader:compute Tile Tile
func Stencil(p *Plate, id gpu.Invocation) {
	x, y, w, h := int(id.Global.X), int(id.Global.Y), p.Grid.Width, p.Grid.Height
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
