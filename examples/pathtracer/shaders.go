// Package pathtracer renders a Cornell box with Go that no shading language
// has: materials are an interface, the search for a hit is generic, and a random
// generator is passed by pointer. All are resolved when the shader is compiled.
package pathtracer

import (
	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/random"
)

//go:generate go tool shadergen

const (
	tile       = 8
	maxBounces = 6
)

// World is all that a ray can meet.
type World struct {
	Spheres  []Sphere
	Quads    []Quad
	Surfaces []Surface
	Lamp     Quad // also one of Quads; diffuse surfaces aim rays at it
}

// Batch says which of each pixel's samples a dispatch takes.
type Batch struct {
	First, Count uint32
}

// Tracer is the resources of Trace.
type Tracer struct {
	Batch   Batch `shader:"push"`
	Camera  film.Camera
	Sums    []gpu.Vec3           `shader:"readwrite"` // of each pixel's samples so far
	Picture gpu.StorageTexture2D `shader:"writeonly,format=rgba8unorm"`
	World   World                `shader:"group=1"`
}

// Trace adds a batch of samples to a pixel, and shows their mean so far.
//
//shader:compute tile tile
func (t *Tracer) Trace(id gpu.Invocation) {
	pixel, size := id.Global.XY().IVec(), t.Picture.Size()
	if pixel.GreaterEq(size).Any() {
		return
	}
	index := uint32(pixel.Y*size.X + pixel.X)
	sum := t.Sums[index]
	for i := range t.Batch.Count {
		rng := random.New(index, t.Batch.First+i)
		through := pixel.Vec().Add(rng.Vec2())
		light := t.World.radiance(ray{t.Camera.Eye, t.Camera.Ray(through, size.Vec())}, &rng)
		sum = sum.Add(light.MinScalar(3)) // trades a little energy for fewer fireflies
	}
	t.Sums[index] = sum
	mean := sum.Scale(1 / float32(t.Batch.First+t.Batch.Count))
	t.Picture.Store(pixel, colors.ToSRGB(colors.ACES(mean)).Extend(1))
}

// radiance estimates the light that arrives along r, by following one path.
func (w *World) radiance(r ray, rng *random.Generator) (light gpu.Vec3) {
	throughput := gpu.Splat3(1)
	diffuseBounces, seesLamp := 0, true
	for range maxBounces {
		h := w.intersect(r, farAway)
		if h.distance == farAway {
			break
		}
		surface := w.Surfaces[h.surface]
		if surface.Kind == Emitting {
			if seesLamp {
				light = light.Add(throughput.Mul(surface.Color))
			}
			break
		}

		p, m := r.at(h.distance), surface.material()
		switch m := m.(type) {
		case diffuse:
			light = light.Add(throughput.Mul(m.albedo).Mul(w.direct(p, h.facing(r.dir), rng)))
			diffuseBounces++
			seesLamp = false // it was just counted
		case glass:
			// Caustics are noisy, so only those of glass that the eye sees are kept.
			seesLamp = diffuseBounces <= 1
		default:
			seesLamp = diffuseBounces == 0
		}

		dir, attenuation := m.scatter(r.dir, h, rng)
		r, throughput = ray{p, dir}, throughput.Mul(attenuation)
	}
	return light
}

// direct estimates the lamp's light that a white surface at p reflects.
func (w *World) direct(p, normal gpu.Vec3, rng *random.Generator) gpu.Vec3 {
	lamp := w.Lamp
	offset := lamp.Corner.Add(lamp.U.Scale(rng.Float32())).Add(lamp.V.Scale(rng.Float32())).Sub(p)
	distance := offset.Len()
	dir := offset.Scale(1 / distance)

	cosine, reach := normal.Dot(dir), distance-epsilon
	if cosine <= 0 || w.intersect(ray{p, dir}, reach).distance < reach {
		return gpu.Vec3{}
	}
	solidAngle := gpu.Abs(lamp.U.Cross(lamp.V).Dot(dir)) / (distance * distance)
	return w.Surfaces[lamp.Surface].Color.Scale(cosine * solidAngle / gpu.Pi)
}

// intersect returns the first hit along r, or one whose distance is limit.
func (w *World) intersect(r ray, limit float32) hit {
	h := nearest(w.Spheres, r, hit{distance: limit})
	return nearest(w.Quads, r, h)
}
