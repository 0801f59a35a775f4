package cpu_test

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// In column 2 only half of each quad takes the branch.
func TestSplitQuadsGiveNaN(t *testing.T) {
	mipped, plain := gpu.NewImage(gpu.R32Float, 4, 4), gpu.NewImage(gpu.R32Float, 4, 4)
	mipped.GenerateMips()
	fs := paint(func(f frag, in varyings) gpu.Vec4 {
		uv := f.Coord.XY()
		if uv.X > 3 {
			return gpu.Vec4{}
		}
		return gpu.V4(f.Ddy(uv.Y), gpu.NewTexture2D(mipped).Sample(f, gpu.Sampler{}, uv).X, gpu.NewTexture2D(plain).Sample(f, gpu.Sampler{}, uv).X, 0)
	})
	target := gpu.NewImage(gpu.RGBA32Float, 4, 4)
	call := shader.DrawCall{Color: []shader.ColorTarget{{Image: target}}, Vertices: []shader.VertexData{shader.Vertices(whole)}}
	must(t, cpu.Draw(device, passThrough, nil, fs, nil, call))
	if got := target.At(gpu.Texel{X: 1}); got != gpu.V4(1, 0, 0, 0) {
		t.Errorf("a whole quad gave %v", got)
	}
	if got := target.At(gpu.Texel{X: 2}); !gpu.IsNaN(got.X) || !gpu.IsNaN(got.Y) || got.Z != 0 {
		t.Errorf("a split quad gave %v, want NaN but from the texture of one level", got)
	}
}
