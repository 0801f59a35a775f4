package pbr

import "github.com/shadergen/shadergen/runtime/gpu"

// A surface is a point of a material, as seen from one direction.
type surface struct {
	normal, toEye gpu.Vec3
	diffuse, f0   gpu.Vec3 // f0 is the specular reflectance, head on
	roughness     float32  // perceptual: GGX's alpha is its square
}

func newSurface(normal, toEye, albedo gpu.Vec3, roughness, metalness float32) surface {
	return surface{
		normal:    normal,
		toEye:     toEye,
		diffuse:   albedo.Scale(1 - metalness),
		f0:        gpu.Splat3(0.04).Mix(albedo, metalness),
		roughness: max(roughness, 0.08),
	}
}

// reflect returns the BRDF times the cosine, for light from one direction:
// Lambert, plus GGX with Smith's height-correlated masking and Schlick's Fresnel.
func (s surface) reflect(toLight gpu.Vec3) gpu.Vec3 {
	halfway := s.toEye.Add(toLight).Normalize()
	nl := gpu.Saturate(s.normal.Dot(toLight))
	nv := max(s.normal.Dot(s.toEye), 1e-4)
	nh := gpu.Saturate(s.normal.Dot(halfway))

	alpha := s.roughness * s.roughness
	a2 := alpha * alpha
	d := nh*nh*(a2-1) + 1
	distribution := a2 / (gpu.Pi * d * d)
	visibility := 0.5 / (nl*gpu.Sqrt(nv*nv*(1-a2)+a2) + nv*gpu.Sqrt(nl*nl*(1-a2)+a2))
	fresnel := s.f0.Mix(gpu.Splat3(1), gpu.Pow(gpu.Saturate(1-halfway.Dot(toLight)), 5))

	lambert := s.diffuse.Mul(fresnel.SubFrom(1)).Scale(1 / gpu.Pi)
	return lambert.Add(fresnel.Scale(distribution * visibility)).Scale(nl)
}

// albedo returns the specular BRDF's integral over the hemisphere, by the
// polynomial fit in Karis, "Physically Based Shading on Mobile".
func (s surface) albedo() gpu.Vec3 {
	r := gpu.V4(-1, -0.0275, -0.572, 0.022).Scale(s.roughness).Add(gpu.V4(1, 0.0425, 1.04, -0.04))
	grazing := min(r.X*r.X, gpu.Exp2(-9.28*gpu.Saturate(s.normal.Dot(s.toEye))))*r.X + r.Y
	return s.f0.Scale(r.Z - 1.04*grazing).AddScalar(r.W + 1.04*grazing)
}

// reflectionLevels is the number of levels in Frame.Reflections.
const reflectionLevels = 5

// ambient returns the sky's light that s reflects, by the split-sum
// approximation. The roughest level stands in for the irradiance.
func (f *Frame) ambient(s surface) gpu.Vec3 {
	const last = reflectionLevels - 1
	mirrored := s.toEye.Neg().Reflect(s.normal)
	specular := f.Reflections.SampleLevel(f.SkySampler, mirrored, s.roughness*last).XYZ()
	diffuse := f.Reflections.SampleLevel(f.SkySampler, s.normal, last).XYZ()
	return specular.Mul(s.albedo()).Add(diffuse.Mul(s.diffuse))
}

// sunlit returns the fraction of the sun that a point sees. Each of its nine
// taps compares four texels, and filters the outcomes.
func (f *Frame) sunlit(pos, normal gpu.Vec3) float32 {
	const lift = 0.05 // off the surface, which would otherwise shadow itself
	p := f.Sun.ViewProj.MulVec(pos.Add(normal.Scale(lift)).Extend(1)).XYZ()
	if p.Abs().MaxComponent() >= 1 {
		return 1
	}
	uv := gpu.V2(0.5+0.5*p.X, 0.5-0.5*p.Y)
	texel := 1 / float32(f.ShadowMap.Size(0).X)
	var lit float32
	for y := int32(-1); y <= 1; y++ {
		for x := int32(-1); x <= 1; x++ {
			lit += f.ShadowMap.SampleCompareLevel(f.ShadowSampler, uv.Add(gpu.IV2(x, y).Vec().Scale(texel)), p.Z)
		}
	}
	return lit / 9
}
