package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

const radius = 3

var gaussian = [2*radius + 1]float32{1. / 64, 6. / 64, 15. / 64, 20. / 64, 15. / 64, 6. / 64, 1. / 64}

// Pictures holds a picture and its blurred copy.
type Pictures struct {
	Size gpu.IVec2 `shader:"push"`
	In   []gpu.Vec4
	Out  []gpu.Vec4 `shader:"readwrite"`
}

// Blur is a 7 by 7 Gaussian blur that repeats the picture's edges.
//
//shader:compute Tile Tile
func Blur(p *Pictures, id gpu.Invocation) {
	x, y, w, h := int(id.Global.X), int(id.Global.Y), int(p.Size.X), int(p.Size.Y)
	if x >= w || y >= h {
		return
	}
	var sum gpu.Vec4
	for j, wy := range gaussian {
		row := min(max(y+j-radius, 0), h-1) * w
		for i, wx := range gaussian {
			sum = sum.Add(p.In[row+min(max(x+i-radius, 0), w-1)].Scale(wx * wy))
		}
	}
	p.Out[y*w+x] = sum
}
