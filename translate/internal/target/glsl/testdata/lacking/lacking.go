package lacking

import "github.com/shadergen/shadergen/runtime/gpu"

type Scene struct {
	Lights []gpu.Vec4
	Sky    gpu.TextureCube
}

//shader:fragment
func Shade(s *Scene) gpu.Vec4 {
	first := s.Lights[0]
	return first.Scale(float32(s.Sky.Levels()))
}

//shader:compute 1
func Vote(r *struct {
	Size uint32 `shader:"readwrite"`
}, id gpu.Invocation) {
	r.Size = id.SubgroupSize()
}
