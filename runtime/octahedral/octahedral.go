// Package octahedral stores a direction in two numbers, by unfolding an octahedron
// onto a square. It is plain Go, for shaders and hosts alike.
package octahedral

import "github.com/shadergen/shadergen/runtime/gpu"

// Encode takes a direction of any length but zero to the square from -1 to 1.
// +Z is in the middle, and -Z at the corners.
func Encode(n gpu.Vec3) gpu.Vec2 {
	p := n.XY().DivScalar(n.Abs().Sum())
	return gpu.Select(p, fold(p), n.Z < 0)
}

// Decode is the inverse of [Encode], and gives a unit vector.
func Decode(p gpu.Vec2) gpu.Vec3 {
	z := 1 - p.Abs().Sum()
	return gpu.Select(p, fold(p), z < 0).Extend(z).Normalize()
}

// fold mirrors p in the edge of the diamond |x| + |y| = 1 that lies in its quadrant.
func fold(p gpu.Vec2) gpu.Vec2 {
	q := p.YX().Abs().SubFrom(1)
	return q.Select(q.Neg(), p.Less(gpu.Vec2{}))
}

// Pack stores a direction in 32 bits, to within 0.004 degrees. The axes come back exactly.
func Pack(n gpu.Vec3) gpu.Snorm16x2 { return gpu.PackSnorm16x2(Encode(n)) }

// Unpack is the inverse of [Pack].
func Unpack(p gpu.Snorm16x2) gpu.Vec3 { return Decode(p.Vec2()) }
