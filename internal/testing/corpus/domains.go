package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// These call functions on operands for which a GPU's own instruction is undefined.

func toThe(x, y float32) float32 { return gpu.Pow(x, y) }

// ConstantPowers are exact.
//
//shader:compute 256
//case:feature maths
//case:tolerance 0 0
func ConstantPowers(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	a = gpu.Floor(a)
	v := gpu.V2(a, b).Pow(gpu.Splat2(3))
	o[0], o[1], o[2], o[3], o[4], o[5] = gpu.Pow(a, 5), gpu.Pow(a, 0), gpu.Pow(b, 2), v.X, v.Y, toThe(a, 7)
	o[6] = float32(math.Pow(float64(a), 5))
}

// WholePowers take their exponents from a buffer.
//
//shader:compute 256
//case:feature maths
//case:tolerance 0 5e-5
func WholePowers(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	if n := gpu.Floor(b); a != 0 || n >= 0 {
		v := gpu.V2(a, -2).Pow(gpu.Splat2(n))
		o[0], o[1], o[2] = gpu.Pow(a, n), v.X, v.Y
	}
	if a != 0 {
		v := gpu.Splat3(a).Pow(gpu.V3(0, 2, 3))
		o[3], o[4], o[5], o[6] = gpu.Pow(a, -3), v.X, v.Y, v.Z
	}
}

// EdgeOperands has reversed edges, points on the axes, exact multiples and extrapolation.
//
//shader:compute 256
//case:feature maths
//case:tolerance 5e-4 0
func EdgeOperands(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1], o[2], o[3] = gpu.Smoothstep(a, b, 0.3), gpu.Smoothstep(2, -1, a), gpu.Clamp(a, 2, -1), gpu.Mix(a, 3, b)
	o[4], o[5], o[6] = gpu.Atan2(a, b), gpu.Atan2(a*-b, b*-a), gpu.Tanh(a*1e4)
	n := float32(id.Global.X + 1)
	o[7], o[8], o[9], o[10] = gpu.Mod(n*3, 3), gpu.Mod(n*7, n), gpu.Fmod(n*-41, 41), gpu.Mod(n*0.1, -0.1)
}

// PackedEdges packs ties, NaNs and infinities.
//
//shader:compute 256
//case:feature maths
func PackedEdges(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	tie := float32(id.Global.X) + 0.5
	v := gpu.V4(a, b, tie*(1.0/255), tie*(-1.0/127))
	o[0], o[1] = uint32(gpu.PackUnorm8x4(v)), uint32(gpu.PackSnorm8x4(v))
	o[2], o[3] = uint32(gpu.PackUnorm16x2(gpu.V2(a, tie*(1.0/65535)))), uint32(gpu.PackSnorm16x2(gpu.V2(b, tie*(-1.0/32767))))
}

// Widened pairs integers that no float32 holds.
type Widened struct{ Pairs[int32, float32] }

// Init makes the inputs.
func (r *Widened) Init() {
	r.cross([...]int32{1, 2, 3, 4, 9, 10, 25, 49, 121, 1000, 16777217, 16777219, 123456789, 1999999999, 1<<30 + 1, math.MaxInt32})
}

// SteadyMath needs no doubles, as rounding these operands does no harm.
//
//shader:compute 256
//case:feature math
//case:tolerance 1e-6 5e-5
func SteadyMath(r *Widened, id gpu.Invocation) {
	a, b, o := r.at(id)
	x := float64(float32(b))
	o[0], o[1], o[2] = float32(math.Sqrt(float64(a))), float32(math.Log(float64(a))), float32(math.Pow(x, 2.2))
	o[3], o[4] = float32(math.Pow(-1, float64(a))), float32(math.Max(math.Sqrt(x), 3.1))
	o[5] = float32(math.Sin(0.3)) + float32(math.Mod(16777217, 10))
}

// IntegerAngles need no doubles either, as they are first brought within one turn.
//
//shader:compute 256
//case:feature math
//case:tolerance 5e-4 0
func IntegerAngles(r *Widened, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = float32(math.Sin(float64(a-b))), float32(math.Cos(float64(uint32(a*b))))
	o[2] = float32(math.Mod(float64(uint16(a)), 10))
}

// Float64Math would be wrong in 32 bits.
//
//shader:compute 256
//case:feature float64
//case:refused msl
func Float64Math(r *Widened, id gpu.Invocation) {
	a, b, o := r.at(id)
	x := float64(float32(b))
	o[0], o[1] = float32(math.Mod(float64(a), 10)), float32(math.Mod(x, 0.1))
	o[2], o[3] = float32(math.Floor(math.Sqrt(x))), float32(math.Sin(math.Log(x)))
}
