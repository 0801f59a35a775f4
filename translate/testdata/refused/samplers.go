package refused

import "github.com/shadergen/shadergen/runtime/gpu"

//shader:fragment
func UnsetSampler(m *Material, in Varyings, f gpu.Fragment) gpu.Vec4 {
	var s gpu.Sampler
	if in.UV.X > 0.5 {
		s = m.Sampler
	}
	return m.Albedo.Sample(f, s, in.UV) // ERROR Making or comparing textures and samplers: this sampler may be the zero value
}
