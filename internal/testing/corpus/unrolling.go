package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Filtered has a texture to read at constant offsets.
type Filtered struct {
	Image   gpu.Texture2D
	Sampler gpu.Sampler
	Passes  uint32
	Out     [][4]gpu.Vec4 `shader:"readwrite"`
}

// Init keeps the precision of filtering out of the sums.
func (r *Filtered) Init() { r.Sampler = blocky }

func (r *Filtered) tap(uv gpu.Vec2, x, y int) gpu.Vec4 {
	return r.Image.SampleLevelOffset(r.Sampler, uv, 0, gpu.IV2(int32(x), int32(y)))
}

var crossTaps = []gpu.IVec2{{X: -2}, {X: 2}, {Y: -2}, {Y: 2}, {}}

// UnrolledOffsets has offsets and a component that are constant only in each pass of a loop.
//
//shader:compute 16
//case:tolerance 1e-3 1e-3
func UnrolledOffsets(r *Filtered, id gpu.Invocation) {
	uv, o := gpu.V2(0.3, 0.45+float32(id.Global.X&1)/4), &r.Out[id.Global.X]
	*o = [4]gpu.Vec4{}
	for y := -1; y <= 1; y++ {
		for x := -1; x <= 1; x++ {
			if x != 0 || y != 0 {
				o[0] = o[0].Add(r.tap(uv, x, y).Scale(float32(x + 3*y)))
			}
		}
	}
	for range r.Passes&1 + 1 {
		for i, offset := range crossTaps {
			if o[1] = o[1].Add(r.Image.SampleLevelOffset(r.Sampler, uv, 0, offset)); uint32(i) == id.Global.X {
				break
			}
		}
	}
	for y := range 3 {
		for x := -y; x <= y; x++ {
			o[2] = o[2].Add(r.tap(uv, x, y))
		}
	}
	for c := range int32(4) {
		o[3] = o[3].Scale(0.5).Add(r.Image.Gather(r.Sampler, uv, c))
	}
}
