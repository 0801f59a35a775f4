//case:feature maths-packages
//case:tolerance 2e-4 1e-4

package corpus

import (
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/noise"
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
