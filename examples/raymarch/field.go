package raymarch

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/sdf"
)

// Nothing marks this file as shader code: whatever an entry point calls is compiled.

type material int32

const (
	ground material = iota
	terracotta
	jade
	amber
)

func (m material) albedo(p gpu.Vec3) gpu.Vec3 {
	switch m {
	case terracotta:
		return gpu.V3(0.5, 0.08, 0.035)
	case jade:
		return gpu.V3(0.02, 0.26, 0.24)
	case amber:
		return gpu.V3(0.62, 0.3, 0.03)
	}
	if cell := p.Floor().IVec(); (cell.X+cell.Z)&1 == 0 {
		return gpu.V3(0.11, 0.11, 0.115)
	}
	return gpu.V3(0.18, 0.175, 0.17)
}

// A surface is the one nearest to a point. The distance is negative inside it.
type surface struct {
	distance float32
	material material
}

func (a surface) union(b surface) surface {
	if b.distance < a.distance {
		return b
	}
	return a
}

// field is the whole scene.
func field(p gpu.Vec3) surface {
	return surface{p.Y, ground}.
		union(surface{sponge(p.Sub(gpu.V3(-2.4, 0.8, 0.25)), 0.8), terracotta}).
		union(surface{gyroidBall(p.Sub(gpu.V3(0, 1.1, 0)), 1.1), jade}).
		union(surface{droplet(p.Sub(gpu.V3(2.1, 0, 0.2))), amber})
}

// sponge is a Menger sponge: a cube, less crosses at three scales.
func sponge(p gpu.Vec3, halfSide float32) float32 {
	p = p.Scale(1 / halfSide)
	d := sdf.Box(p, gpu.Splat3(1))
	for scale := float32(1); scale < 27 && d < 0.2; scale *= 3 {
		cell := p.Scale(scale).ModScalar(2).SubScalar(1)
		r := cell.Abs().Scale(3).SubFrom(1).Abs()
		cross := r.Max(r.YZX()).MinComponent()
		d = max(d, (cross-1)/(3*scale))
	}
	return d * halfSide
}

// gyroidBall is the part of a thickened gyroid that lies within a sphere.
func gyroidBall(p gpu.Vec3, radius float32) float32 {
	const frequency = 7
	ball := sdf.Sphere(p, radius)
	if ball > 0.4 {
		return ball // from afar, the bound will do
	}
	q := p.Scale(frequency)
	sheet := gpu.Abs(q.Sin().Dot(q.YZX().Cos()))/(1.7*frequency) - 0.03
	return sdf.SmoothIntersect(ball, sheet, 0.04)
}

// droplet is a ring and three spheres, melted together.
func droplet(p gpu.Vec3) float32 {
	d := sdf.Torus(p.Sub(gpu.V3(0, 0.16, 0)), 0.62, 0.16)
	d = sdf.SmoothUnion(d, p.Distance(gpu.V3(0, 0.5, 0))-0.4, 0.3)
	d = sdf.SmoothUnion(d, p.Distance(gpu.V3(0, 1.2, 0))-0.27, 0.25)
	return sdf.SmoothUnion(d, p.Distance(gpu.V3(0, 1.68, 0))-0.15, 0.2)
}
