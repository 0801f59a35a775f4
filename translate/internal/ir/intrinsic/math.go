package intrinsic

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var (
	wide     = Domain{Lo: -1e6, Hi: 1e6}
	modest   = Domain{Lo: -16, Hi: 16}
	positive = Domain{Lo: 1e-6, Hi: 1e6, Note: "0 or less"}
	turn     = Domain{Lo: -gpu.Pi, Hi: gpu.Pi}
	unit     = Domain{Lo: -1, Hi: 1, Note: "beyond ±1"}
	numbers  = Domain{Lo: -1e6, Hi: 1e6, Note: "a NaN"}
	ordered  = Domain{Lo: -1e6, Hi: 1e6, Note: "a NaN; which of 0 and -0"}

	exact    = Tolerance{}
	fewULP   = Tolerance{Rel: 5e-7}
	sums     = Tolerance{Abs: 1e-4, Rel: 1e-6}
	sine     = Tolerance{Abs: 1.0 / 2048}
	arc      = Tolerance{Abs: 5e-4}
	growth   = Tolerance{Rel: 1e-5}
	logError = Tolerance{Abs: 1e-6, Rel: 1e-6}
	ratios   = Tolerance{Abs: 1e-5, Rel: 1e-5}
)

// call spells a call of name with n operands in order.
func call(name string, n int) Spelling {
	return Spelling{Expr: name + [...]string{"()", "($0)", "($0, $1)", "($0, $1, $2)"}[n]}
}

// glslNames and wgslNames hold the float functions that those languages name otherwise than Metal.
var (
	glslNames = map[string]string{"rint": "roundEven", "rsqrt": "inversesqrt", "atan2": "atan"}
	wgslNames = map[string]string{"rint": "round", "rsqrt": "inverseSqrt"}
)

// lanewise adds a float function that is also a method of the vectors.
func lanewise(goName string, n int, ext uint32, hlsl, msl string, eval evalFunc, d Domain, t Tolerance) *Intrinsic {
	return row(Intrinsic{
		Name: msl, Go: []string{goName, "Vec." + goName, "support." + goName}, SPIRV: SPIRV{Ext: ext},
		HLSL: call(hlsl, n), MSL: call(msl, n), GLSL: call(cmp.Or(glslNames[msl], msl), n), WGSL: call(cmp.Or(wgslNames[msl], msl), n),
		Eval: eval, Domain: d, Tolerance: t,
	})
}

// Metal's own mix is undefined unless t lies from 0 to 1.
var metalMix = Spelling{Expr: "lerp($0, $1, $2)", Helper: `template <typename T>
static T lerp(T a, T b, T t) {
    return a + (b - a) * t;
}`}

// The float functions.
var (
	Abs       = lanewise("Abs", 1, 4, "abs", "abs", float1(gpu.Abs), wide, exact)
	Floor     = lanewise("Floor", 1, 8, "floor", "floor", float1(gpu.Floor), wide, exact)
	Ceil      = lanewise("Ceil", 1, 9, "ceil", "ceil", float1(gpu.Ceil), wide, exact)
	Trunc     = lanewise("Trunc", 1, 3, "trunc", "trunc", float1(gpu.Trunc), wide, exact)
	RoundEven = lanewise("RoundEven", 1, 2, "round", "rint", float1(gpu.RoundEven), wide, exact)
	Fract     = lanewise("Fract", 1, 10, "frac", "fract", float1(gpu.Fract), wide, Tolerance{Abs: 1.2e-7})
	Sqrt      = lanewise("Sqrt", 1, 31, "sqrt", "sqrt", float1(gpu.Sqrt), Domain{Hi: 1e6, Note: "less than 0"}, fewULP)
	InvSqrt   = lanewise("InverseSqrt", 1, 32, "rsqrt", "rsqrt", float1(gpu.InverseSqrt), positive, fewULP)
	Sin       = lanewise("Sin", 1, 13, "sin", "sin", float1(gpu.Sin), turn, sine)
	Cos       = lanewise("Cos", 1, 14, "cos", "cos", float1(gpu.Cos), turn, sine)
	Tan       = lanewise("Tan", 1, 15, "tan", "tan", float1(gpu.Tan), Domain{Lo: -1.4, Hi: 1.4}, Tolerance{Abs: 1e-3, Rel: 3e-3})
	Asin      = lanewise("Asin", 1, 16, "asin", "asin", float1(gpu.Asin), unit, arc)
	Acos      = lanewise("Acos", 1, 17, "acos", "acos", float1(gpu.Acos), unit, arc)
	Atan      = lanewise("Atan", 1, 18, "atan", "atan", float1(gpu.Atan), wide, arc)
	Atan2     = lanewise("Atan2", 2, 25, "atan2", "atan2", float2(gpu.Atan2), numbers, arc)
	Sinh      = lanewise("Sinh", 1, 19, "sinh", "sinh", float1(gpu.Sinh), modest, ratios)
	Cosh      = lanewise("Cosh", 1, 20, "cosh", "cosh", float1(gpu.Cosh), modest, ratios)
	Tanh      = lanewise("Tanh", 1, 21, "tanh", "tanh", float1(gpu.Tanh), numbers, ratios)
	Exp       = lanewise("Exp", 1, 27, "exp", "exp", float1(gpu.Exp), modest, growth)
	Exp2      = lanewise("Exp2", 1, 29, "exp2", "exp2", float1(gpu.Exp2), modest, growth)
	Log       = lanewise("Log", 1, 28, "log", "log", float1(gpu.Log), positive, logError)
	Log2      = lanewise("Log2", 1, 30, "log2", "log2", float1(gpu.Log2), positive, logError)
	Pow       = lanewise("Pow", 2, 26, "pow", "pow", float2(gpu.Pow), Domain{Lo: 0.01, Hi: 8, Note: "a negative base to a power that is not whole; 0 to a negative power"}, Tolerance{Rel: 5e-5})
	Min       = lanewise("Min", 2, 37, "min", "min", float2(gpu.Min), ordered, exact)
	Max       = lanewise("Max", 2, 40, "max", "max", float2(gpu.Max), ordered, exact)
	FMA       = lanewise("FMA", 3, 50, "mad", "fma", float3(gpu.FMA), Domain{Lo: -16, Hi: 16, Note: "whether the product is rounded"}, sums)
	Step      = lanewise("Step", 2, 48, "step", "step", float2(gpu.Step), numbers, exact)

	// Clamp and Smoothstep are used only with bounds that are known to be in order.
	Clamp      = lanewise("Clamp", 3, 43, "clamp", "clamp", float3(gpu.Clamp), ordered, exact)
	Smoothstep = lanewise("Smoothstep", 3, 49, "smoothstep", "smoothstep", float3(gpu.Smoothstep), Domain{Lo: -16, Hi: 16, Note: "a NaN; three equal operands"}, ratios)

	Mix = row(Intrinsic{Name: "mix", Go: []string{"Mix", "Vec.MixVec"}, SPIRV: SPIRV{Ext: 46},
		HLSL: call("lerp", 3), MSL: metalMix, GLSL: call("mix", 3), WGSL: call("mix", 3),
		Eval: float3(gpu.Mix), Domain: modest, Tolerance: sums})
	Sign = row(Intrinsic{Name: "sign", Go: []string{"Sign", "Vec.Sign"}, SPIRV: SPIRV{Ext: 6},
		HLSL: Spelling{Expr: "$T(sign($0))"}, MSL: call("sign", 1), GLSL: call("sign", 1), WGSL: call("sign", 1),
		Eval: float1(gpu.Sign), Domain: numbers})
)

// vector adds a method of the float vectors that every language spells alike.
func vector(goName, name string, n int, spirv SPIRV, f func(a, b gpu.Vec4, c float32) gpu.Vec4, t Tolerance) *Intrinsic {
	domain := Domain{Lo: -4, Hi: 4}
	if goName == "Normalize" {
		domain.Note = "a length of 0"
	}
	return row(Intrinsic{
		Name: name, Class: Whole, Go: []string{"Vec." + goName}, SPIRV: spirv,
		HLSL: call(name, n), MSL: call(name, n), GLSL: call(name, n), WGSL: call(name, n),
		Eval: geometric(f), Domain: domain, Tolerance: t,
	})
}

// The geometric functions.
var (
	Dot       = vector("Dot", "dot", 2, SPIRV{Op: 148}, func(a, b gpu.Vec4, _ float32) gpu.Vec4 { return gpu.Vec4{X: a.Dot(b)} }, sums)
	Length    = vector("Len", "length", 1, SPIRV{Ext: 66}, func(a, _ gpu.Vec4, _ float32) gpu.Vec4 { return gpu.Vec4{X: a.Len()} }, ratios)
	Normalize = vector("Normalize", "normalize", 1, SPIRV{Ext: 69}, func(a, _ gpu.Vec4, _ float32) gpu.Vec4 { return a.Normalize() }, ratios)
	Cross     = vector("Cross", "cross", 2, SPIRV{Ext: 68}, func(a, b gpu.Vec4, _ float32) gpu.Vec4 { return a.XYZ().Cross(b.XYZ()).Extend(0) }, sums)
	Reflect   = vector("Reflect", "reflect", 2, SPIRV{Ext: 71}, func(a, n gpu.Vec4, _ float32) gpu.Vec4 { return a.Reflect(n) }, sums)
	Refract   = vector("Refract", "refract", 3, SPIRV{Ext: 72}, gpu.Vec4.Refract, Tolerance{Abs: 2e-3, Rel: 1e-4})
)

// HLSL holds a matrix's transpose, so that m[i] is Go's column i; hence the swapped operands.
func matrixProduct(name string, op uint32, goNames ...string) *Intrinsic {
	times := Spelling{Expr: "$0 * $1", Infix: true}
	return row(Intrinsic{
		Name: name, Class: Whole, Go: goNames, SPIRV: SPIRV{Op: op},
		HLSL: Spelling{Expr: "mul($1, $0)"}, MSL: times, GLSL: times, WGSL: times,
		Eval: product, Domain: Domain{Lo: -4, Hi: 4}, Tolerance: sums,
	})
}

func transposeOf(cols int) *Intrinsic {
	return row(Intrinsic{
		Name: fmt.Sprint("transpose", cols), Class: Whole, Go: []string{"Mat.Transpose"}, SPIRV: SPIRV{Op: 84},
		HLSL: call("transpose", 1), MSL: call("transpose", 1), GLSL: call("transpose", 1), WGSL: call("transpose", 1),
		Eval: transpose(cols), Domain: wide,
	})
}

// The matrix functions. Transpose has a row for each number of columns in its operand.
var (
	MatVec    = matrixProduct("matvec", 145, "Mat.MulVec")
	MatMul    = matrixProduct("matmul", 146, "Mat.Mul", "Mat.MulMat")
	Transpose = [...]*Intrinsic{2: transposeOf(2), 3: transposeOf(3), 4: transposeOf(4)}
)

// reduction adds a test for the presence or absence of a component that is want.
func reduction(goName, name string, op uint32, want uint64) *Intrinsic {
	return row(Intrinsic{
		Name: name, Class: Whole, Go: []string{"BVec." + goName}, SPIRV: SPIRV{Op: op},
		HLSL: call(name, 1), MSL: call(name, 1), GLSL: call(name, 1), WGSL: call(name, 1),
		Eval: func(args [][]uint64, _ int) []uint64 {
			if slices.Contains(args[0], want) {
				return []uint64{want}
			}
			return []uint64{want ^ 1}
		},
	})
}

// The reductions of vectors of bools.
var (
	Any = reduction("Any", "any", 154, 1)
	All = reduction("All", "all", 155, 0)
)
