package draws

// The effects that BenchmarkEffects times against the Kage in testdata.

import "github.com/shadergen/shadergen/runtime/gpu"

// A Lamp is a point light.
type Lamp struct {
	At, Color gpu.Vec3
	Reach     float32
}

// Stage is the resources of the effects.
type Stage struct {
	Time            float32
	Lamps           [8]Lamp
	Colors, Normals gpu.Texture2D
	Sampler         gpu.Sampler
}

// Lighting lights a picture by its normals.
//
//shader:fragment
func Lighting(s *Stage, f gpu.Fragment, in Pixels) gpu.Vec4 {
	at := in.Src.IVec()
	normal := s.Normals.Load(at, 0).XYZ().Scale(2).SubScalar(1).Normalize()
	sum := gpu.Splat3(0.1)
	for _, l := range s.Lamps {
		to := l.At.Sub(f.Coord.XY().Extend(0))
		distance := to.Len()
		sum = sum.Add(l.Color.Scale(gpu.Saturate(normal.Dot(to)/distance) * gpu.Saturate(1-distance/l.Reach)))
	}
	return s.Colors.Load(at, 0).Mul(sum.Extend(1))
}

// Julia counts the steps in which a point escapes.
//
//shader:fragment
func Julia(s *Stage, f gpu.Fragment, _ Pixels) gpu.Vec4 {
	z, c := f.Coord.XY().Scale(1.0/128).SubScalar(2), gpu.V2(gpu.Cos(s.Time), gpu.Sin(s.Time)).Scale(0.7885)
	steps := 0
	for ; steps < 64 && z.Dot(z) < 16; steps++ {
		z = gpu.V2(z.X*z.X-z.Y*z.Y, 2*z.X*z.Y).Add(c)
	}
	return gpu.V3(0.11, 0.07, 0.05).Scale(float32(steps)).Sin().Abs().Extend(1)
}

// Ripple bends a picture that repeats, and filters it linearly.
//
//shader:fragment
func Ripple(s *Stage, f gpu.Fragment, in Fractions) gpu.Vec4 {
	out := in.UV.SubScalar(0.5)
	radius := out.Len()
	return s.Colors.Sample(f, s.Sampler, in.UV.Add(out.Scale(0.02*gpu.Sin(40*radius-s.Time)/(radius+0.1))))
}
