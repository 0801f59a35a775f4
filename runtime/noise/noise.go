// Package noise has value, gradient, simplex and cellular noise in two and three
// dimensions, and fractal sums of them. It is plain Go, for shaders and hosts alike.
//
// Features are about one unit apart: scale the point to change that, and move it
// to get another pattern. The lattice is hashed with integers, so every GPU draws
// the same pattern as the CPU. Coordinates must stay below 2³⁰, and a float32 has
// few digits left for the fraction long before that. No function reads a table or
// the bits of a float.
package noise

import "github.com/shadergen/shadergen/runtime/gpu"

// Value2 blends random values at the corners of a grid. It lies in [-1, 1].
// It is the cheapest noise, and the grid shows.
func Value2(p gpu.Vec2) float32 {
	cell := p.Floor()
	return bilinear(values(key2(cell)), fade2(p.Sub(cell)))
}

// Value3 is [Value2] in space.
func Value3(p gpu.Vec3) float32 {
	cell := p.Floor()
	k, t := key3(cell), fade3(p.Sub(cell))
	return bilinear(values(k).Mix(values(k+stepZ), t.Z), t.XY())
}

// values returns the values at the corners of a square, in the order that bilinear takes.
func values(k key) gpu.Vec4 {
	return gpu.V4(k.value(), (k + stepX).value(), (k + stepY).value(), (k + stepX + stepY).value())
}

// Gradient2 is Perlin's noise, which blends random slopes at the corners of a grid.
// It lies in [-1, 1], and is zero at those corners.
func Gradient2(p gpu.Vec2) float32 {
	cell := p.Floor()
	k, d := key2(cell), p.Sub(cell)
	e := d.SubScalar(1)
	ramps := gpu.V4(
		k.ramp2(d), (k + stepX).ramp2(gpu.V2(e.X, d.Y)),
		(k + stepY).ramp2(gpu.V2(d.X, e.Y)), (k + stepX + stepY).ramp2(e))
	return bilinear(ramps, fade2(d)) * 1.4142 // at most, every slope points at the middle, √2/2 away
}

// Gradient3 is [Gradient2] in space.
func Gradient3(p gpu.Vec3) float32 {
	cell := p.Floor()
	k, d := key3(cell), p.Sub(cell)
	e, t := d.SubScalar(1), fade3(d)
	face := func(k key, z float32) gpu.Vec4 {
		return gpu.V4(
			k.ramp3(gpu.V3(d.X, d.Y, z)), (k + stepX).ramp3(gpu.V3(e.X, d.Y, z)),
			(k + stepY).ramp3(gpu.V3(d.X, e.Y, z)), (k + stepX + stepY).ramp3(gpu.V3(e.X, e.Y, z)))
	}
	return bilinear(face(k, d.Z).Mix(face(k+stepZ, e.Z), t.Z), t.XY()) * 1.1547 // the middle is √3/2 away
}

// bilinear blends the values at (0, 0), (1, 0), (0, 1) and (1, 1).
func bilinear(corners gpu.Vec4, t gpu.Vec2) float32 {
	row := corners.XY().Mix(corners.ZW(), t.Y)
	return gpu.Mix(row.X, row.Y, t.X)
}

// fade2 is 6t⁵ - 15t⁴ + 10t³, whose first two derivatives are zero at 0 and 1, so that normals have no creases.
func fade2(t gpu.Vec2) gpu.Vec2 {
	return t.Scale(6).SubScalar(15).Mul(t).AddScalar(10).Mul(t.PowScalar(3))
}

func fade3(t gpu.Vec3) gpu.Vec3 {
	return t.Scale(6).SubScalar(15).Mul(t).AddScalar(10).Mul(t.PowScalar(3))
}
