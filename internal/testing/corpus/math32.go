package corpus

import (
	"github.com/chewxy/math32"

	"github.com/shadergen/shadergen/internal/testing/corpus/assembly"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// Math32Results has room for a result of each function.
type Math32Results struct {
	In  [][2]float32
	Out [][56]float32 `shader:"readwrite"`
}

//shader:compute 64
//case:tolerance 1e-3 1e-3
func Math32(r *Math32Results, id gpu.Invocation) {
	x, y := r.In[id.Global.X][0], r.In[id.Global.X][1]
	unit, positive := x/4.5, math32.Abs(y)+0.25
	sine, cosine := math32.Sincos(x)
	whole, frac := math32.Modf(x)
	mantissa, exponent := math32.Frexp(x)
	r.Out[id.Global.X] = [56]float32{
		math32.Acos(unit), math32.Acosh(positive + 1), math32.Asin(unit), math32.Asinh(x), math32.Atan(x), math32.Atan2(y, x), math32.Atanh(unit),
		math32.Cbrt(x), math32.Ceil(x), math32.Copysign(x, y), math32.Cos(x), math32.Cosh(x), math32.Dim(x, y), math32.Erf(x), math32.Erfc(x),
		math32.Exp(x), math32.Exp2(x), math32.Expm1(x), math32.FMA(x, y, unit), math32.Floor(x), math32.Hypot(x, y), math32.Ldexp(x, 3),
		math32.Log(positive), math32.Log10(positive), math32.Log1p(positive), math32.Log2(positive), math32.Logb(positive),
		math32.Max(x, y), math32.Min(x, y), math32.Max(x, 0), math32.Min(1, y), math32.Mod(x, positive), math32.Nextafter(positive, y),
		math32.Pow(positive, x), math32.Pow(x, 3), math32.Remainder(x, positive), math32.Round(x), math32.RoundToEven(x), math32.Sin(x), math32.Sinh(x),
		math32.Sqrt(positive), math32.Tan(unit), math32.Tanh(x), math32.Trunc(x), sine, cosine, whole, frac, mantissa, float32(exponent),
		float32(math32.Ilogb(positive)), math32.Float32frombits(math32.Float32bits(x) ^ 1<<31), math32.Gamma(positive), math32.Erfinv(unit),
		gpu.Select[float32](0, 1, math32.IsNaN(x) || math32.Signbit(y)), gpu.Select[float32](0, 1, math32.IsInf(math32.Inf(int(x)), 1)),
	}
}

// PortableFiles runs as assembly on the host, and from the package's Go on the GPU.
//
//shader:compute 256
//case:feature assembly
func PortableFiles(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = int32(assembly.Mix(uint32(a), uint32(b)))
}
