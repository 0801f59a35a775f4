package noise

import "github.com/shadergen/shadergen/runtime/gpu"

// Adding skew times the sum of the coordinates takes the simplices to parts of the cells of a square grid,
// and taking away unskew times that sum brings them back.
const (
	skew2, unskew2 = 0.36602540378443865, 0.21132486540518713 // (√3 - 1)/2 and (3 - √3)/6
	skew3, unskew3 = 1.0 / 3, 1.0 / 6
)

// These bring the greatest possible sum just under 1.
const (
	simplexScale2 = 99.2
	simplexScale3 = 107.6
)

// Simplex2 adds up random slopes at the corners of a grid of triangles. It lies in [-1, 1].
// It is finer than [Gradient2], has more contrast, and does not favour the axes.
func Simplex2(p gpu.Vec2) float32 {
	p = p.AddScalar(p.Dot(gpu.Splat2(skew2)))
	cell := p.Floor()
	k, f := key2(cell), p.Sub(cell)

	// The middle corner is one step along the axis that f is further along.
	x := gpu.Step(f.Y, f.X)
	middle := gpu.V2(x, 1-x)

	a, b, c := unskewed2(f), unskewed2(f.Sub(middle)), unskewed2(f.SubScalar(1))
	ramps := gpu.V3(k.ramp2(a), (k + key2(middle)).ramp2(b), (k + stepX + stepY).ramp2(c))
	weights := gpu.V3(a.Dot(a), b.Dot(b), c.Dot(c)).SubFrom(0.5).MaxScalar(0).PowScalar(4)
	return weights.Dot(ramps) * simplexScale2
}

// Simplex3 is [Simplex2] in space. It visits four corners, where [Gradient3] visits eight.
func Simplex3(p gpu.Vec3) float32 {
	p = p.AddScalar(p.Dot(gpu.Splat3(skew3)))
	cell := p.Floor()
	k, f := key3(cell), p.Sub(cell)

	// The corners step along the axes from the one that f is furthest along. Ties go to the earlier axis.
	xy, yz, xz := gpu.Step(f.Y, f.X), gpu.Step(f.Z, f.Y), gpu.Step(f.Z, f.X)
	beatsOne, beatsOther := gpu.V3(xy, yz, 1-xz), gpu.V3(xz, 1-xy, 1-yz)
	first, second := beatsOne.Min(beatsOther), beatsOne.Max(beatsOther)

	a, b, c, d := unskewed3(f), unskewed3(f.Sub(first)), unskewed3(f.Sub(second)), unskewed3(f.SubScalar(1))
	ramps := gpu.V4(k.ramp3(a), (k + key3(first)).ramp3(b), (k + key3(second)).ramp3(c), (k + stepX + stepY + stepZ).ramp3(d))
	weights := gpu.V4(a.Dot(a), b.Dot(b), c.Dot(c), d.Dot(d)).SubFrom(0.5).MaxScalar(0).PowScalar(4)
	return weights.Dot(ramps) * simplexScale3
}

func unskewed2(p gpu.Vec2) gpu.Vec2 { return p.SubScalar(p.Dot(gpu.Splat2(unskew2))) }
func unskewed3(p gpu.Vec3) gpu.Vec3 { return p.SubScalar(p.Dot(gpu.Splat3(unskew3))) }
