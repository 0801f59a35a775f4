package noise

import "github.com/shadergen/shadergen/runtime/gpu"

// A Point is a [gpu.Vec2] or a [gpu.Vec3].
type Point[P any] interface {
	gpu.Vec2 | gpu.Vec3
	Scale(float32) P
	AddScalar(float32) P
}

// Fractal is fractional Brownian motion: a weighted mean of octaves of a noise, each twice
// as fine as the last and half as strong. It has the range of that noise.
//
//	height := noise.Fractal(noise.Simplex2, p, 5)
func Fractal[P Point[P]](noise func(P) float32, p P, octaves int32) float32 {
	return FractalWith(noise, p, octaves, 2, 0.5)
}

// FractalWith is [Fractal] with each octave lacunarity times as fine as the last, and gain times as strong.
// The gain must not be negative. No octaves give zero.
func FractalWith[P Point[P]](noise func(P) float32, p P, octaves int32, lacunarity, gain float32) float32 {
	var sum, total float32
	weight := float32(1)
	for range octaves {
		sum += weight * noise(p)
		total += weight
		weight *= gain
		p = p.Scale(lacunarity).AddScalar(7.31) // so that the octaves' lattices do not line up
	}
	return sum / gpu.Max(total, 1)
}

// Turbulence is the [Fractal] sum of a noise's magnitude, which has creases. One minus it has ridges.
func Turbulence[P Point[P]](noise func(P) float32, p P, octaves int32) float32 {
	return Fractal(func(p P) float32 { return gpu.Abs(noise(p)) }, p, octaves)
}
