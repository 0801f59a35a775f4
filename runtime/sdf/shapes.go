// Package sdf has signed distance functions, and ways to combine them. It is plain Go, for shaders and hosts alike.
//
// A shape's function gives the exact distance from p to its surface, negative inside.
// Shapes are centred on the origin: to move or turn one, do the opposite to p.
// Subtract r from a distance to round the shape off, and take [gpu.Abs] of it for a shell.
package sdf

import "github.com/shadergen/shadergen/runtime/gpu"

// Circle is a disk.
func Circle(p gpu.Vec2, radius float32) float32 { return p.Len() - radius }

// Rect reaches from -half to half.
func Rect(p, half gpu.Vec2) float32 {
	beyond := p.Abs().Sub(half)
	return beyond.MaxScalar(0).Len() + gpu.Min(beyond.MaxComponent(), 0)
}

// Segment is the line from a to b, which may be the same point. It has no inside.
func Segment(p, a, b gpu.Vec2) float32 {
	p, b = p.Sub(a), b.Sub(a)
	return p.Distance(b.Scale(along(p.Dot(b), b.LenSq())))
}

// along returns how far along a segment the point nearest to another lies.
func along(dot, lengthSquared float32) float32 {
	return gpu.Saturate(dot / gpu.Max(lengthSquared, 1e-30))
}

// Polygon is a regular one of three or more sides, with a corner on +Y. The apothem is the distance to the middle of a side.
func Polygon(p gpu.Vec2, sides int32, apothem float32) float32 {
	// Turn p so that the nearest side faces +X.
	sector := 2 * gpu.Pi / float32(sides)
	angle := gpu.Abs(gpu.Fract(gpu.Atan2(p.X, p.Y)/sector)-0.5) * sector
	p = gpu.V2(gpu.Cos(angle), gpu.Sin(angle)).Scale(p.Len())
	beyond := p.Sub(gpu.V2(apothem, apothem*gpu.Tan(sector/2)))
	return gpu.Select(beyond.X, beyond.Len(), beyond.Y > 0)
}

// Sphere is a ball.
func Sphere(p gpu.Vec3, radius float32) float32 { return p.Len() - radius }

// Plane is all that lies less than height along a unit normal.
func Plane(p, normal gpu.Vec3, height float32) float32 { return p.Dot(normal) - height }

// Box reaches from -half to half.
func Box(p, half gpu.Vec3) float32 {
	beyond := p.Abs().Sub(half)
	return beyond.MaxScalar(0).Len() + gpu.Min(beyond.MaxComponent(), 0)
}

// Torus is a tube around a ring about the Y axis. Both are radii.
func Torus(p gpu.Vec3, ring, tube float32) float32 {
	return Circle(gpu.V2(p.XZ().Len()-ring, p.Y), tube)
}

// Cylinder stands on the Y axis, from -halfHeight to halfHeight.
func Cylinder(p gpu.Vec3, radius, halfHeight float32) float32 {
	return Rect(gpu.V2(p.XZ().Len(), p.Y), gpu.V2(radius, halfHeight))
}

// Capsule is all that lies within radius of the line from a to b.
func Capsule(p, a, b gpu.Vec3, radius float32) float32 {
	p, b = p.Sub(a), b.Sub(a)
	return p.Distance(b.Scale(along(p.Dot(b), b.LenSq()))) - radius
}
