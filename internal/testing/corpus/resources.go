package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Pairs gives each of 256 invocations two inputs and a row of results.
type Pairs[In, Out any] struct {
	In  [][2]In
	Out [][16]Out `shader:"readwrite"`
}

func (r *Pairs[In, Out]) at(id gpu.Invocation) (a, b In, out *[16]Out) {
	i := id.Global.X
	return r.In[i][0], r.In[i][1], &r.Out[i]
}

// cross makes the inputs every pair of values.
func (r *Pairs[In, Out]) cross(values [16]In) {
	r.In, r.Out = nil, make([][16]Out, len(values)*len(values))
	for _, a := range values {
		for _, b := range values {
			r.In = append(r.In, [2]In{a, b})
		}
	}
}

// Ints pairs the edge values of int32.
type Ints struct{ Pairs[int32, int32] }

// Init makes the inputs.
func (r *Ints) Init() {
	r.cross([...]int32{0, 1, -1, 2, -2, 3, 7, -7, 31, 32, 33, 255, 0x12345678, -0x789abcd, math.MaxInt32, math.MinInt32})
}

// Longs pairs the edge values of int64.
type Longs struct{ Pairs[int64, int64] }

// Init makes the inputs.
func (r *Longs) Init() {
	r.cross([...]int64{
		0, 1, -1, 3, -10, 32, 63, 64, math.MaxInt32, math.MinInt32, math.MaxUint32, 1 << 32,
		0x123456789abcdef, -0x2468ace13579bdf, math.MaxInt64, math.MinInt64,
	})
}

// Floats pairs ordinary values of float32.
type Floats struct{ Pairs[float32, float32] }

// Init makes the inputs.
func (r *Floats) Init() {
	r.cross([...]float32{0, 1, -1, 0.5, -0.5, -0.25, 1.5, -1.5, 2, -2, 2.5, -2.5, 3, 0.125, 7.75, -6.375})
}

// Specials pairs the edge values of float32, other than denormals, which a GPU may flush.
type Specials struct{ Pairs[float32, uint32] }

// Init makes the inputs.
func (r *Specials) Init() {
	inf := float32(math.Inf(1))
	r.cross([...]float32{
		0, math.Float32frombits(1 << 31), 1, -1, 0.99999994, -1.5, 16777216, 2147483520, 1 << 31, -1 << 31, 1 << 32,
		math.MaxFloat32, -1e20, inf, -inf, float32(math.NaN()),
	})
}

// bit is 1 for true.
func bit(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

// mask makes a number whose bits are the arguments, the last lowest.
func mask(bits ...bool) (m int32) {
	for _, b := range bits {
		m = m<<1 | bit(b)
	}
	return m
}

// A trace is a hash of the values that were added to it, and of their order.
type trace int32

func (t *trace) add(x int32) { *t = *t*31 + trace(x) }

// note adds x, and returns it.
func (t *trace) note(x int32) int32 {
	t.add(x)
	return x
}

// below returns a number from 0 to n-1 that depends on x.
func below(x int32, n uint32) int { return int(uint32(x) % n) }
