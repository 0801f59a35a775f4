package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// A Surface is one pixel of a G-buffer, in model space.
type Surface struct {
	Pos       gpu.Vec3
	Roughness float32
	Normal    gpu.Vec3
	Albedo    gpu.Unorm8x4 // W is how metallic it is
}

// A Light is a point light that fades to nothing at its Range.
type Light struct {
	Pos       gpu.Vec3
	Range     float32
	Color     gpu.Vec3
	Intensity float32
}

// A Stage is a model's place, and the first Count of Lights.
type Stage struct {
	Model  gpu.Mat4
	Eye    gpu.Vec3
	Count  int32
	Lights [64]Light
}

// Deferred holds a G-buffer and its shaded colours.
type Deferred struct {
	Stage    Stage
	Surfaces []Surface
	Out      []gpu.Vec4 `shader:"readwrite"`
}

type brdf struct {
	diffuse, f0 gpu.Vec3
	alpha2      float32
}

// reflected is GGX with Smith's correlated visibility and Schlick's Fresnel term, times the cosine.
func (b brdf) reflected(n, v, l gpu.Vec3) gpu.Vec3 {
	h := v.Add(l).Normalize()
	nl, nv, nh := gpu.Saturate(n.Dot(l)), gpu.Abs(n.Dot(v))+1e-4, gpu.Saturate(n.Dot(h))
	d := nh*nh*(b.alpha2-1) + 1
	visibility := 0.5 / (nl*gpu.Sqrt(nv*nv*(1-b.alpha2)+b.alpha2) + nv*gpu.Sqrt(nl*nl*(1-b.alpha2)+b.alpha2))
	fresnel := b.f0.Mix(gpu.Splat3(1), gpu.Pow(gpu.Saturate(1-v.Dot(h)), 5))
	return b.diffuse.MixVec(gpu.Splat3(b.alpha2/(gpu.Pi*d*d)*visibility), fresnel).Scale(nl)
}

// PBR lights a G-buffer, and maps the tones for display.
//
//shader:compute Group
func PBR(r *Deferred, id gpu.Invocation) {
	i := int(id.Global.X)
	if i >= len(r.Surfaces) {
		return
	}
	s, stage := r.Surfaces[i], &r.Stage
	p := stage.Model.MulVec(s.Pos.Extend(1)).XYZ()
	n := stage.Model.MulVec(s.Normal.Extend(0)).XYZ().Normalize()
	v := stage.Eye.Sub(p).Normalize()
	albedo, alpha := s.Albedo.Vec4(), s.Roughness*s.Roughness
	b := brdf{
		diffuse: albedo.XYZ().Scale((1 - albedo.W) / gpu.Pi),
		f0:      gpu.Splat3(0.04).Mix(albedo.XYZ(), albedo.W),
		alpha2:  alpha * alpha,
	}
	color := albedo.XYZ().Scale(0.03)
	for _, light := range stage.Lights[:stage.Count] {
		d := light.Pos.Sub(p)
		dist2 := d.LenSq()
		window := gpu.Saturate(1 - dist2/(light.Range*light.Range))
		radiance := light.Color.Scale(light.Intensity * window * window / (dist2 + 0.01))
		color = color.Add(b.reflected(n, v, d.Scale(gpu.InverseSqrt(dist2))).Mul(radiance))
	}
	r.Out[i] = color.Div(color.Add(gpu.Splat3(1))).Pow(gpu.Splat3(1 / 2.2)).Extend(1)
}
