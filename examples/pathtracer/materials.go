package pathtracer

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/random"
)

// A Kind is a way of treating light.
type Kind uint32

// The kinds of surface.
const (
	Diffuse Kind = iota
	Metal
	Glass
	Emitting
)

// A Surface describes a material as plain data, which a buffer can hold.
type Surface struct {
	Kind      Kind
	Color     gpu.Vec3
	Roughness float32 // of Metal
	Index     float32 // of refraction, of Glass
}

type material interface {
	// scatter picks where a ray goes next, and how much of each colour survives.
	scatter(in gpu.Vec3, h hit, rng *random.Generator) (out, attenuation gpu.Vec3)
}

// material chooses a type at run time. A call of the result's method compiles
// to a branch among the three.
func (s Surface) material() material {
	switch s.Kind {
	case Metal:
		return metal{s.Color, s.Roughness}
	case Glass:
		return glass{s.Color, s.Index}
	}
	return diffuse{s.Color}
}

type diffuse struct {
	albedo gpu.Vec3
}

func (d diffuse) scatter(in gpu.Vec3, h hit, rng *random.Generator) (out, attenuation gpu.Vec3) {
	// Points on a sphere that touches the surface are cosine-distributed.
	return h.facing(in).Add(rng.OnSphere().Scale(0.999)).Normalize(), d.albedo
}

type metal struct {
	tint      gpu.Vec3
	roughness float32
}

func (m metal) scatter(in gpu.Vec3, h hit, rng *random.Generator) (out, attenuation gpu.Vec3) {
	n := h.facing(in)
	out = in.Reflect(n).Add(rng.OnSphere().Scale(m.roughness)).Normalize()
	if out.Dot(n) < 0 {
		out = out.Reflect(n)
	}
	return out, m.tint.Mix(gpu.Splat3(1), schlick(-in.Dot(n)))
}

type glass struct {
	tint  gpu.Vec3
	index float32
}

func (g glass) scatter(in gpu.Vec3, h hit, rng *random.Generator) (out, attenuation gpu.Vec3) {
	n, eta := h.facing(in), g.index
	if in.Dot(h.normal) < 0 {
		eta = 1 / eta
	}
	r0 := (1 - eta) / (1 + eta)
	refracted := in.Refract(n, eta) // zero under total internal reflection
	if rng.Float32() < gpu.Mix(r0*r0, 1, schlick(-in.Dot(n))) || refracted == (gpu.Vec3{}) {
		return in.Reflect(n), gpu.Splat3(1)
	}
	return refracted, g.tint
}

// schlick is the weight of Fresnel reflection at an angle with this cosine.
func schlick(cosine float32) float32 { return gpu.Pow(gpu.Saturate(1-cosine), 5) }
