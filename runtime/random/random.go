// Package random has integer hashes and a random generator that need only 32-bit arithmetic.
// It is plain Go, and its integers are the same on every GPU as on the CPU. It is not for secrets.
package random

import (
	"math/bits"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// The linear congruence of O'Neill's 32-bit PCG.
const multiplier, increment = 747796405, 2891336453

// Hash scrambles x, with one step of the PCG generator RXS-M-XS. No two inputs have the same hash.
func Hash(x uint32) uint32 { return output(x*multiplier + increment) }

// Hash2 hashes two numbers, such as a pixel's coordinates.
func Hash2(v gpu.UVec2) uint32 { return Hash(Hash(v.X) + v.Y) }

// Hash3 hashes three numbers.
func Hash3(v gpu.UVec3) uint32 { return Hash(Hash2(v.XY()) + v.Z) }

// Unit takes a hash to a number in [0, 1).
func Unit(hash uint32) float32 { return float32(hash>>8) / (1 << 24) }

// output hides the patterns in the low bits of a state.
func output(state uint32) uint32 {
	x := (state>>(state>>28+4) ^ state) * 277803737
	return x>>22 ^ x
}

// A Generator gives a sequence of random numbers, which repeats after 2³². It is two words,
// so it can wait in a buffer for the next frame. The zero value is ready to use.
type Generator struct{ State, Stream uint32 }

// New returns a generator for one stream, such as a pixel's index, and one seed, such as a frame's number.
// Streams below 2³¹ step differently, so one never falls into the sequence of another.
func New(stream, seed uint32) Generator { return Generator{Hash2(gpu.UV2(stream, seed)), stream} }

// Uint32 returns 32 random bits.
func (g *Generator) Uint32() uint32 {
	g.State = g.State*multiplier + (increment + g.Stream<<1) // any odd increment gives the full period
	return output(g.State)
}

// Uint32N returns a number below n, or zero if n is zero. The chance of each is within 2⁻³² of 1/n.
func (g *Generator) Uint32N(n uint32) uint32 {
	high, _ := bits.Mul32(g.Uint32(), n)
	return high
}

// Float32 returns a number in [0, 1).
func (g *Generator) Float32() float32 { return Unit(g.Uint32()) }

// Vec2 returns a point in the unit square.
func (g *Generator) Vec2() gpu.Vec2 { return gpu.V2(g.Float32(), g.Float32()) }

// Vec3 returns a point in the unit cube.
func (g *Generator) Vec3() gpu.Vec3 { return g.Vec2().Extend(g.Float32()) }

// OnCircle returns a direction in the plane.
func (g *Generator) OnCircle() gpu.Vec2 {
	angle := (g.Float32() - 0.5) * (2 * gpu.Pi) // GPUs' sines are best within ±π
	return gpu.V2(gpu.Cos(angle), gpu.Sin(angle))
}

// InDisk returns a point within 1 of the origin, uniformly by area.
func (g *Generator) InDisk() gpu.Vec2 { return g.OnCircle().Scale(gpu.Sqrt(g.Float32())) }

// OnSphere returns a direction in space, uniformly. Added to a unit normal, it points in a cosine-weighted direction.
func (g *Generator) OnSphere() gpu.Vec3 {
	z := 2*g.Float32() - 1
	return g.OnCircle().Scale(gpu.Sqrt(1 - z*z)).Extend(z)
}
