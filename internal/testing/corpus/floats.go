package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// FloatOperators includes the pairs of functions on which shading languages disagree.
//
//shader:compute 256
func FloatOperators(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1], o[2], o[3] = a+b, a-b, a*b, -a
	if b != 0 {
		o[4] = a / b
	}
	if b == 1 || b == -2 || b == 0.5 { // a GPU divides by these exactly
		o[5], o[6] = gpu.Mod(a, b), gpu.Fmod(a, b)
	}
	o[7], o[8] = gpu.Round(a), gpu.RoundEven(a)
	o[9], o[10] = min(a, b), max(a, b, 1)
	o[11] = gpu.Clamp(1, a, b)
	if a != 0 && (a > 0 || b == gpu.Floor(b)) {
		o[12] = float32(math.Pow(float64(a), float64(b)))
	}
	o[13] = float32(math.Round(float64(a * b)))
	o[14] = float32(int32(a*b)) + float32(uint32(a*a)) + float32(int8(a*8))
	o[15] = a - (b - a) - -b/(2/(a*a+1))
}

//shader:compute 256
//case:feature nan
func FloatComparisons(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = uint32(mask(a < b, a <= b, a > b, a >= b, a == b, a != b))
	o[1] = uint32(mask(!(a < b), !(a <= b), !(a > b), !(a >= b)))
	o[2] = uint32(mask(a != a, a == a, gpu.IsNaN(a), gpu.IsInf(a)))
	o[3] = uint32(mask(math.IsNaN(float64(a)), math.IsInf(float64(a), 1), math.IsInf(float64(a), -1), math.Signbit(float64(a))))
	v, w := gpu.V2(a, 1), gpu.V2(b, 1)
	o[4] = uint32(mask(v == w, v != w, v.NotEq(w).Any(), v.Eq(w).All(), [1]float32{a} == [1]float32{b}))
	if a < b {
		o[5] = 1
	} else {
		o[6] = 1
	}
	o[7] = math.Float32bits(a)
	o[8] = uint32(mask(a < float32(math.Inf(1)), a > float32(math.Inf(-1)), a == float32(math.NaN()), a == math.MaxFloat32, a == 0.99999994))
}

// NaNs has one in each kind of buffer.
type NaNs struct {
	Uniform float32
	Push    float32 `shader:"push"`
	Storage []float32
	Out     [6]int32 `shader:"readwrite"`
}

// Init makes the inputs.
func (r *NaNs) Init() {
	nan := float32(math.NaN())
	r.Uniform, r.Push, r.Storage[0] = nan, nan, nan
}

//shader:compute 1
//case:feature nan
func NaNInBuffers(r *NaNs) {
	u, p, s := r.Uniform, r.Push, r.Storage[0]
	r.Out = [6]int32{bit(u != u), bit(p != p), bit(s != s), bit(u == u), bit(gpu.IsNaN(u)), bit(r.Storage[1] != r.Storage[1])}
}

// FloatLiterals must print each constant so that it is read back the same.
//
//shader:compute 256
//case:feature constants
func FloatLiterals(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	table := [...]float32{0.1, 1.0 / 3, 16777216, 1e-37, math.MaxFloat32, -math.Pi, 1.0000001, 123456.79, float32(math.Inf(-1))}
	o[0] = int32(math.Float32bits(table[below(a, uint32(len(table)))]))
	o[1] = int32(math.Float32bits(gpu.Select(float32(math.Inf(1)), 0.3, a > 0)))
	o[2] = bit(gpu.IsNaN(gpu.Select(float32(math.NaN()), 1, a > 0)))
	o[3], o[4] = int32(math.Float32bits(float32(a>>8))), int32(math.Float32bits(float32(uint32(a)&0xffffff00)))
}

// FloatToInteger clamps, where Go leaves the result open.
//
//shader:compute 256
//case:feature float-to-integer
//case:want FloatToIntegerWant
func FloatToInteger(r *Specials, id gpu.Invocation) {
	if a, _, o := r.at(id); !gpu.IsNaN(a) {
		o[0], o[1] = uint32(int32(a)), uint32(a)
		o[2], o[3] = uint32(gpu.V2(0, a).IVec().Y), gpu.V2(0, a).UVec().Y
	}
}

// FloatToIntegerWant clamps to the floats that each type holds.
func FloatToIntegerWant(r *Specials, id gpu.Invocation) {
	if a, _, o := r.at(id); !gpu.IsNaN(a) {
		o[0], o[1] = uint32(int32(min(max(a, -1<<31), 1<<31-128))), uint32(min(max(a, 0), 1<<32-256))
		o[2], o[3] = o[0], o[1]
	}
}

//shader:compute 256
//case:feature complex64
func Complex(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := complex(a, b), complex(b+10, 1-a)
	for i, z := range [...]complex64{x + y, x - y, x * y, x / y, -x, x*2i + 1} {
		o[2*i], o[2*i+1] = real(z), imag(z)
	}
	o[12] = float32(mask(x == complex(b, a), x != 0))
}

// Doubles holds float64 in buffers.
type Doubles struct {
	Scale float64
	In    []struct {
		Tag  uint32
		A, B float64
	}
	Out [][6]float64 `shader:"readwrite"`
}

// Float64 keeps digits that float32 would lose.
//
//shader:compute 64
//case:feature float64
//case:refused msl
//case:tolerance 1e-13 1e-13
func Float64(r *Doubles, id gpu.Invocation) {
	in, o := r.In[id.Global.X], &r.Out[id.Global.X]
	a := in.A + 1e-10
	o[0], o[1], o[2] = a*in.B-r.Scale, a/(in.B+5), -a
	o[3] = float64(in.Tag) + float64(float32(in.B)) + float64(int32(a*100))
	o[4] = float64(mask(a > in.A, a == in.A, a < in.B))
	o[5] = min(a, in.B) + max(a, 0.1)
}

//shader:compute 64
//case:feature float64-as-32
//case:flags -float64=32
func Float64As32(r *Doubles, id gpu.Invocation) {
	in, o := r.In[id.Global.X], &r.Out[id.Global.X]
	o[0], o[1] = in.A*in.B-r.Scale, in.A/(in.B+5)
	o[2], o[3] = math.Hypot(in.A, in.B), math.Floor(in.A)+math.Sqrt(math.Abs(in.B))
	o[4] = math.Float64frombits(math.Float64bits(in.A) ^ 1<<63)
}

// ProductOfTransposes gives a matrix that is not square, which Mesa cannot work out from two transposes.
//
//shader:compute 256
func ProductOfTransposes(r *Floats, id gpu.Invocation) {
	a, b, o := r.at(id)
	tall := gpu.Mat3x2{gpu.V2(a, 1), gpu.V2(2, b), gpu.V2(b, -a)}
	square := gpu.Mat2{gpu.V2(3, a), gpu.V2(b, 5)}
	for i, column := range tall.Transpose().Mul(square.Transpose()) {
		o[3*i], o[3*i+1], o[3*i+2] = column.X, column.Y, column.Z
	}
}
