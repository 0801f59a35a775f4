// Package raymarch draws a signed distance field in one fragment shader, with
// soft shadows and ambient occlusion.
package raymarch

import (
	"github.com/shadergen/shadergen/examples/internal/film"
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/sdf"
)

//go:generate go tool shadergen

// View is the uniform buffer.
type View struct {
	Camera film.Camera
	Size   gpu.Vec2 // in pixels
	Sun    gpu.Vec3 // the unit direction towards it
}

// Scene is the resources of March.
type Scene struct {
	View      View
	Antialias bool `shader:"spec"` // four rays a pixel; fixed when the pipeline is made
}

const horizon = 40 // how far a ray goes

// Cover makes one triangle over the whole picture, with no vertex buffer.
//
//shader:vertex
func Cover(v gpu.Vertex) gpu.Vec4 {
	return film.FullScreen(v).Extend(0).Extend(1)
}

// March averages the colours along a pixel's rays.
//
//shader:fragment
func March(s *Scene, f gpu.Fragment) gpu.Vec4 {
	grid := uint32(1)
	if s.Antialias {
		grid = 2
	}
	var sum gpu.Vec3
	for i := range grid * grid {
		within := gpu.UV2(i%grid, i/grid).Vec().AddScalar(0.5).Scale(1 / float32(grid))
		dir := s.View.Camera.Ray(f.Coord.XY().Floor().Add(within), s.View.Size)
		sum = sum.Add(colors.ACES(radiance(s.View.Camera.Eye, dir, s.View.Sun)))
	}
	return sum.Scale(1 / float32(grid*grid)).Extend(1)
}

func radiance(eye, dir, sun gpu.Vec3) gpu.Vec3 {
	t, m := trace(eye, dir)
	if t >= horizon {
		return sky(dir)
	}
	p := eye.Add(dir.Scale(t))
	n := sdf.Normal(func(p gpu.Vec3) float32 { return field(p).distance }, p, 0.001)
	open := occlusion(p, n)
	sunlight := gpu.V3(2.3, 1.8, 1.3).Scale(max(n.Dot(sun), 0) * shadow(p.Add(n.Scale(0.01)), sun))
	skylight := gpu.V3(0.3, 0.2, 0.13).Mix(gpu.V3(0.25, 0.36, 0.58), 0.5+0.5*n.Y).Scale(open)
	color := m.albedo(p).Mul(sunlight.Add(skylight))

	if m != ground { // a clear coat
		highlight := gpu.Pow(max(n.Dot(sun.Sub(dir).Normalize()), 0), 80)
		fresnel := 0.04 + 0.6*gpu.Pow(gpu.Saturate(1+n.Dot(dir)), 5)
		color = color.Add(sunlight.Scale(0.7 * highlight)).Add(sky(dir.Reflect(n)).Scale(fresnel * open))
	}
	return color.Mix(sky(dir), gpu.Smoothstep(7, horizon, t))
}

func sky(dir gpu.Vec3) gpu.Vec3 {
	return gpu.V3(0.1, 0.24, 0.62).Mix(gpu.V3(0.62, 0.56, 0.54), gpu.Exp(-20*max(dir.Y, 0)))
}

// trace steps along a ray by the distance to the nearest surface, which cannot
// overshoot. It returns how far it went, and what it met.
func trace(origin, dir gpu.Vec3) (t float32, m material) {
	for range 160 {
		nearest := field(origin.Add(dir.Scale(t)))
		m = nearest.material
		if nearest.distance < 0.0004*t || t >= horizon {
			break
		}
		t += nearest.distance
	}
	return t, m
}

// shadow returns the fraction of the sun that p sees: the narrower the miss, the less.
func shadow(p, sun gpu.Vec3) float32 {
	const sharpness = 20
	lit, t := float32(1), float32(0.02)
	for i := 0; i < 64 && t < 5 && lit > 0; i++ {
		d := field(p.Add(sun.Scale(t))).distance
		lit = min(lit, sharpness*d/t)
		t += gpu.Clamp(d, 0.015, 0.25)
	}
	return gpu.Smoothstep(0, 1, lit)
}

// occlusion returns 1 in the open, and less where other surfaces crowd the normal.
func occlusion(p, n gpu.Vec3) float32 {
	const steps = 5
	var open float32
	for i := range steps {
		h := 0.07 * float32(i+1)
		open += gpu.Saturate(field(p.Add(n.Scale(h))).distance/h) / steps
	}
	return open * open
}
