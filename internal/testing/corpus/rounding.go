package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// These compare bits. They convert each product that Go could otherwise fuse, as it does on arm64.

// Awkward pairs floats whose sums and products have to be rounded.
type Awkward struct{ Pairs[float32, uint32] }

// Init makes the inputs.
func (r *Awkward) Init() {
	r.cross([...]float32{
		1, -1, 0.1, 2.7, -2.5, 1.0 / 3, 3.1415927, 1.0000001, -0.99999994, 4097.001, -123456.79, 16777216, 1e8, -100000008, 1e-8, 7e-4,
	})
}

func putBits(o *[16]uint32, values ...float32) {
	for i := range values {
		o[i] = math.Float32bits(values[i])
	}
}

func added[T ~float32 | ~float64](a, b T) T      { return a + b }
func subtracted[T ~float32 | ~float64](a, b T) T { return a - b }
func multiplied[T ~float32 | ~float64](a, b T) T { return T(a * b) }

func twoSum[T ~float32 | ~float64](a, b T) (sum, lost T) {
	sum = added(a, b)
	late := subtracted(sum, a)
	return sum, added(subtracted(a, subtracted(sum, late)), subtracted(b, late))
}

func veltkamp(x float32) (high, low float32) {
	c := multiplied(4097, x)
	high = c - (c - x)
	return high, x - high
}

// ErrorFree recovers what sums and products lose.
//
//shader:compute 256
func ErrorFree(r *Awkward, id gpu.Invocation) {
	a, b, o := r.at(id)
	sum, lost := twoSum(a, b)
	ah, al := veltkamp(a)
	bh, bl := veltkamp(b)
	p := float32(a * b)
	v, w := gpu.V2(a, b), gpu.V2(b, 12582912)
	back := v.Add(w).Sub(w)
	putBits(o, sum, lost, ah, al, ah*bh-p+ah*bl+al*bh+al*bl, back.X, back.Y, (a+12582912)-12582912, b-((a+b)-a))
}

// Regrouping has what the laws of real numbers would simplify.
//
//shader:compute 256
func Regrouping(r *Awkward, id gpu.Invocation) {
	a, b, o := r.at(id)
	c := r.In[id.Global.X^37][0]
	putBits(o, a+1+1, a*0.1*10, a*1e35*1e-35, a*3*b, a*b*c, a+b+c, a+0.1+b, (a-123456)*0.1,
		float32(a*c)+float32(b*c), float32(a*7)-a, a+float32(c*(b-a)), float32(a*(1-c))+float32(b*c))
	o[12] = uint32(mask(1+a == 1, a+b > b, a+0.1 < 1.1, a+c == b+c))
}

type metres float32

// Unfused converts products in each way that rounds them.
//
//shader:compute 256
func Unfused(r *Awkward, id gpu.Invocation) {
	a, b, o := r.at(id)
	c := -r.In[id.Global.X][1] * r.In[id.Global.X][0]
	c = math.Float32frombits(math.Float32bits(c) ^ id.Group.X) // so that nothing can tell where it came from
	chosen := a * -a
	if b > 0 {
		chosen = b * b
	}
	putBits(o, float32(a*b)+c, float32(metres(a*2.7)-metres(b)), float32(float64(b*0.3))+a, multiplied(a, a)-1, float32(chosen)+a,
		float32(gpu.V2(a, b).Scale(1.1).Y)-b)
}

type kahan struct{ sum, lost float32 }

func (k *kahan) add(x float32) {
	y := x - k.lost
	t := k.sum + y
	k.sum, k.lost = t, (t-k.sum)-y
}

// Compensated sums in loops, through a struct, vectors and a buffer.
//
//shader:compute 256
func Compensated(r *Awkward, id gpu.Invocation) {
	a, b, o := r.at(id)
	k, plain := kahan{sum: a}, a
	sum, lost := gpu.V2(a, 1e8), gpu.Vec2{}
	for range 40 + id.Global.X%3 {
		k.add(b)
		y := gpu.V2(b, 1).Sub(lost)
		t := sum.Add(y)
		sum, lost = t, t.Sub(sum).Sub(y)
	}
	for range 4 {
		plain += 0.3
	}
	epsilon := gpu.Abs(a)
	for 1+epsilon != 1 {
		epsilon *= 0.5
	}
	putBits(o, k.sum, k.lost, sum.X, sum.Y, plain, epsilon)
}

// Float64Rounding does the same in float64.
//
//shader:compute 64
//case:refused msl
//case:tolerance 0 0
func Float64Rounding(r *Doubles, id gpu.Invocation) {
	in, o := r.In[id.Global.X], &r.Out[id.Global.X]
	a, b := float64(in.A*0.1), in.B+1e9
	o[0], o[1] = twoSum(a, b)
	o[2], o[3] = (a+0x1.8p52)-0x1.8p52, float64(a*b)-1e8
	o[4], o[5] = min(a, math.NaN()), max(a, in.B)
}

// canonical returns the bits of x, and the same bits for every NaN.
func canonical(x float32) uint32 {
	return gpu.Select(math.Float32bits(x), 0x7fc00000, gpu.IsNaN(x))
}

// Extremes has the builtins min and max, which keep a NaN and order the zeros.
//
//shader:compute 256
//case:feature nan
func Extremes(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	for i, x := range [...]float32{min(a, b), max(a, b), min(a, 0), max(0, a), min(a, 1), max(a, 1), min(-1.5, a), max(a, -1), min(max(a, 0), 1), max(-a, 0)} {
		o[i] = canonical(x)
	}
}

// FalseIdentities has the operations that only finite numbers leave trivial.
//
//shader:compute 256
//case:feature nan
func FalseIdentities(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	v := gpu.V2(a, b).Mul(gpu.V2(2, 0))
	o[0], o[1], o[2], o[3], o[4] = canonical(subtracted(a, a)), canonical(a*0), canonical(a+0), canonical(0-a), canonical(v.Y)
	same := a
	o[5], o[6] = canonical(a-same), uint32(bit(gpu.IsNaN(a/same)))
}

// ProductError recovers what a product loses, with one rounding.
//
//shader:compute 256
func ProductError(r *Awkward, id gpu.Invocation) {
	a, b, o := r.at(id)
	putBits(o, float32(math.FMA(float64(a), float64(b), float64(-float32(a*b)))))
}
