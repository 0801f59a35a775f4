package sdf

import "github.com/shadergen/shadergen/runtime/gpu"

// Union is what lies in either shape. Like the other combinations, it may give
// less than the distance but never more, so a ray can still step by it.
func Union(a, b float32) float32 { return gpu.Min(a, b) }

// Intersect is what lies in both shapes.
func Intersect(a, b float32) float32 { return gpu.Max(a, b) }

// Subtract is what lies in a and not in b.
func Subtract(a, b float32) float32 { return gpu.Max(a, -b) }

// SmoothUnion is [Union] with the crease filled in where a and b are within k of each other.
func SmoothUnion(a, b, k float32) float32 { return Union(a, b) - fillet(a-b, k) }

// SmoothIntersect is [Intersect] with the edge rounded off where a and b are within k of each other.
func SmoothIntersect(a, b, k float32) float32 { return Intersect(a, b) + fillet(a-b, k) }

// SmoothSubtract is [Subtract] with the edge rounded off over k.
func SmoothSubtract(a, b, k float32) float32 { return SmoothIntersect(a, -b, k) }

// fillet is the parabola that meets both sides of a crease at their own slopes. It is zero if k is.
func fillet(difference, k float32) float32 {
	h := gpu.Max(k-gpu.Abs(difference), 0)
	return h * h / gpu.Max(4*k, 1e-30)
}

// Repeat returns p's offset from the nearest multiple of period, so that a shape drawn there fills
// space with copies. The distance stays exact if the shape is symmetric along each axis, and fits.
func Repeat(p, period gpu.Vec3) gpu.Vec3 {
	return p.Sub(p.Div(period).AddScalar(0.5).Floor().Mul(period))
}

// Normal returns the direction in which a field grows at p. It samples the corners of a
// tetrahedron, step away along each axis. The field must not be the same at all four.
func Normal(field func(gpu.Vec3) float32, p gpu.Vec3, step float32) gpu.Vec3 {
	var sum gpu.Vec3
	for i := range int32(4) { // a loop, so that a driver need not inline the field four times
		corner := gpu.IV3(i, i>>1, i^i>>1).AndScalar(1).Scale(2).SubScalar(1).Vec()
		sum = sum.Add(corner.Scale(field(p.Add(corner.Scale(step)))))
	}
	return sum.Normalize()
}
