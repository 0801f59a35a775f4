package cases

import (
	"github.com/shadergen/shadergen/internal/testing/corpus"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

type Style struct {
	Scale  float32
	Colors []gpu.Vec4 `shader:"readwrite"`
}

// Cover reads a buffer that other shaders may write.
//
//shader:vertex
func Cover(s *Style, v gpu.Vertex) corpus.Surface {
	out := corpus.Cover(v)
	out.UV = out.UV.Add(s.Colors[0].XY())
	return out
}

func OneTarget() shader.DrawCall { return corpus.OneTarget() }

//shader:fragment
//case:draw Cover OneTarget
func EvenSlope(s *Style, in corpus.Surface, f gpu.Fragment) gpu.Vec4 {
	if s.Scale < 100 {
		return gpu.Splat4(f.Ddx(in.UV.X))
	}
	return gpu.Vec4{}
}

// BranchedSlope branches alike within each quad, which no compiler can know.
//
//shader:fragment
//case:draw Cover OneTarget
func BranchedSlope(in corpus.Surface, f gpu.Fragment) gpu.Vec4 {
	if f.Coord.X < 4 {
		return gpu.Vec4{}
	}
	return gpu.Splat4(f.Ddx(in.UV.X))
}
