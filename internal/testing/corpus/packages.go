//case:feature maths-packages
//case:tolerance 2e-4 1e-4

package corpus

import (
	"github.com/shadergen/shadergen/runtime/colors"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/noise"
	"github.com/shadergen/shadergen/runtime/octahedral"
	"github.com/shadergen/shadergen/runtime/quat"
	"github.com/shadergen/shadergen/runtime/random"
	"github.com/shadergen/shadergen/runtime/sdf"
)

// Each case of the packages beside runtime/gpu is a dispatch, and again a draw, for the targets that lack compute shaders.

// VectorPairs holds two vectors for each invocation or pixel.
type VectorPairs struct{ P, Q [side * side]gpu.Vec4 }

func (s *VectorPairs) at(i uint32) (p, q gpu.Vec4) { return s.P[i], s.Q[i] }

func (s *VectorPairs) atPixel(f gpu.Fragment) (p, q gpu.Vec4) {
	return s.at(uint32(pixel(f)))
}

// FromVectorPairs adds what a dispatch makes of them.
type FromVectorPairs struct {
	In  VectorPairs
	Out []Four `shader:"readwrite"`
}

func (r *FromVectorPairs) run(id gpu.Invocation, f func(p, q gpu.Vec4) Four) {
	r.Out[id.Global.X] = f(r.In.at(id.Global.X))
}

func noises(p4, q gpu.Vec4) Four {
	p := p4.XYZ().Scale(3).Add(q.XYZ().Scale(1.0 / 64))
	plane, space := noise.Cellular2(p.XY()), noise.Cellular3(p)
	octaves := int32(q.W) + 2 // from none up
	return Four{
		gpu.V4(noise.Value2(p.XY()), noise.Value3(p), noise.Gradient2(p.XY()), noise.Gradient3(p)),
		gpu.V4(noise.Simplex2(p.XY()), noise.Simplex3(p), noise.Fractal(noise.Gradient3, p4.XYZ(), 3), noise.Turbulence(noise.Simplex2, q.XY(), 2)),
		gpu.V4(plane.Nearest, plane.Second, plane.Value, noise.FractalWith(noise.Value2, q.XY(), octaves, 1.5, 0.6)),
		gpu.V4(space.Nearest, space.Second, space.Value, 0),
	}
}

//shader:compute 64
func PackageNoise(r *FromVectorPairs, id gpu.Invocation) { r.run(id, noises) }

//shader:fragment
//case:draw Cover FourTargets
func PackageNoiseDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four { return noises(s.atPixel(f)) }

func randomNumbers(p, q gpu.Vec4) Four {
	n := p.Scale(1 << 28).IVec().UVec()
	g := random.New(n.X, n.Y)
	low := func(x uint32) float32 { return float32(x % 251) }
	circle, disk := g.OnCircle(), g.InDisk()
	return Four{
		gpu.V4(low(random.Hash(n.X)), low(random.Hash2(n.XY())), low(random.Hash3(n.XYZ())), low(g.Uint32())),
		gpu.V4(circle.X, circle.Y, disk.X, disk.Y),
		g.OnSphere().Extend(low(g.Uint32N(n.W))),
		g.Vec3().Extend(g.Vec2().Y - g.Float32()*random.Unit(n.Z)),
	}
}

//shader:compute 64
//case:tolerance 5e-4 0
func PackageRandom(r *FromVectorPairs, id gpu.Invocation) { r.run(id, randomNumbers) }

//shader:fragment
//case:draw Cover FourTargets
//case:tolerance 5e-4 0
func PackageRandomDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four {
	return randomNumbers(s.atPixel(f))
}

func colorSpaces(p, q gpu.Vec4) Four {
	c := p.XYZ().Scale(0.25).MaxScalar(0) // with zeros, ties and black
	wide := q.XYZ().Scale(0.25)
	return Four{
		colors.ToHSV(c).Extend(colors.Luminance(c)),
		colors.FromHSV(gpu.V3(q.X, c.Y, c.Z)).Extend(colors.ToSRGB(wide).X),
		colors.ToOklab(c.Scale(q.W)).Extend(colors.FromSRGB(wide).Y),
		colors.FromOklab(wide).Extend(0),
	}
}

//shader:compute 64
func PackageColors(r *FromVectorPairs, id gpu.Invocation) { r.run(id, colorSpaces) }

//shader:fragment
//case:draw Cover FourTargets
func PackageColorsDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four {
	return colorSpaces(s.atPixel(f))
}

func tonesAndNormals(p, q gpu.Vec4) Four {
	c := p.XYZ().Mul(q.XYZ()).Abs()
	n := q.XYZ().Add(gpu.V3(0, 0, 1.0/32)) // never zero
	encoded := octahedral.Encode(n)
	return Four{
		colors.Reinhard(c).Extend(encoded.X),
		colors.ACES(c).Extend(encoded.Y),
		colors.Neutral(c).Extend(octahedral.Unpack(octahedral.Pack(n)).Dot(gpu.V3(0.3, 0.5, 0.7))),
		octahedral.Decode(p.ZW().Scale(0.25)).Extend(0),
	}
}

//shader:compute 64
func PackageTones(r *FromVectorPairs, id gpu.Invocation) { r.run(id, tonesAndNormals) }

//shader:fragment
//case:draw Cover FourTargets
func PackageTonesDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four {
	return tonesAndNormals(s.atPixel(f))
}

func rotations(p, q gpu.Vec4) Four {
	u, v := p.XYZ().AddScalar(1.0/32).Normalize(), q.XYZ().AddScalar(1.0/32).Normalize()
	a, b := quat.AxisAngle(u, p.W), quat.Quat(q.AddScalar(1.0/32)).Normalize()
	t := gpu.Abs(q.W) / 4
	return Four{
		gpu.Vec4(a.Mul(b.Inverse())),
		gpu.Vec4(quat.Between(u, gpu.Select(v, u.Neg(), p.W > 3))),
		gpu.Vec4(a.Slerp(gpu.Select(b, a, p.W < -3), t)),
		a.Rotate(v).Add(b.Mat3().MulVec(u)).Extend(quat.Identity().Nlerp(b, t).X),
	}
}

//shader:compute 64
//case:tolerance 4e-3 1e-3
func PackageQuat(r *FromVectorPairs, id gpu.Invocation) { r.run(id, rotations) }

//shader:fragment
//case:draw Cover FourTargets
//case:tolerance 4e-3 1e-3
func PackageQuatDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four { return rotations(s.atPixel(f)) }

func distances(p4, q4 gpu.Vec4) Four {
	p, q, size := p4.XYZ(), q4.XYZ(), q4.Abs()
	a, b, k := p.X, q.X, gpu.Max(q4.W, 0)
	ball := func(p gpu.Vec3) float32 { return sdf.Sphere(p.AddScalar(1.0/32), 1) }
	return Four{
		gpu.V4(sdf.Circle(p.XY(), size.X), sdf.Rect(p.XY(), size.XY()), sdf.Segment(p.XY(), q.XY(), q4.ZW()), sdf.Polygon(p.XY().MaxScalar(0), 3+int32(size.X), 1)),
		gpu.V4(sdf.Plane(p, gpu.V3(0, 0.6, 0.8), q.X), sdf.Box(p, size.XYZ()), sdf.Torus(p, size.X, size.Y), sdf.Cylinder(p, size.X, size.Y)),
		gpu.V4(sdf.Capsule(p, q, q.YZX(), size.W), sdf.Union(a, b)+sdf.Intersect(p.Y, q.Y)+sdf.Subtract(p.Z, q.Z), sdf.SmoothUnion(a, b, k), sdf.SmoothIntersect(a, b, k)),
		sdf.Normal(ball, sdf.Repeat(p, gpu.V3(1, 2, 4)), 0.05).Extend(sdf.SmoothSubtract(a, b, k)),
	}
}

//shader:compute 64
//case:tolerance 4e-3 1e-3
func PackageSDF(r *FromVectorPairs, id gpu.Invocation) { r.run(id, distances) }

//shader:fragment
//case:draw Cover FourTargets
//case:tolerance 4e-3 1e-3
func PackageSDFDrawn(s *VectorPairs, _ Surface, f gpu.Fragment) Four { return distances(s.atPixel(f)) }
