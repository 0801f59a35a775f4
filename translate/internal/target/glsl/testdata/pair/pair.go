package pair

import "github.com/shadergen/shadergen/runtime/gpu"

type Light struct{ Colour gpu.Vec4 }

type Scene struct {
	Light        struct{ Light Light }
	Unused, Wood gpu.Texture2D
	Smooth, Hard gpu.Sampler
	Tint         gpu.Vec4 `shader:"push"`
}

type Varyings struct {
	Clip gpu.Vec4 `shader:"position"`
	in   gpu.Vec2
}

//shader:vertex
func Place(s *Scene, v gpu.Vertex) Varyings {
	height := s.Wood.SampleLevel(s.Hard, gpu.Splat2(float32(v.Instance)), 0)
	return Varyings{height.Add(s.Light.Light.Colour).Add(s.Tint), height.XY()}
}

//shader:fragment
func Shade(s *Scene, v Varyings, f gpu.Fragment) gpu.Vec4 {
	return s.Wood.Sample(f, s.Smooth, v.in).Add(s.Wood.Sample(f, s.Hard, f.PointCoord)).Mul(s.Light.Light.Colour).Add(s.Tint)
}
