package lower

import (
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/rewrite"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// exactMath lists the functions of package math that, given float32 values, return one.
var exactMath = []string{
	"Abs", "Ceil", "Copysign", "Floor", "Frexp", "Ilogb", "Inf", "IsInf", "IsNaN", "Logb", "Max", "Min", "Mod", "Modf", "NaN",
	"Round", "RoundToEven", "Signbit", "Trunc",
}

// steadyMath lists the functions that rounding an operand to float32 moves by less than their tolerance, whatever the operand.
var steadyMath = []string{
	"Abs", "Asinh", "Atan", "Atan2", "Cbrt", "Copysign", "Cosh", "Erf", "Exp", "Exp2", "Expm1", "Hypot",
	"Log", "Log10", "Log2", "Max", "Min", "Sinh", "Sqrt", "Tanh",
}

// periodicMath lists the functions of an angle.
var periodicMath = []string{"Cos", "Sin", "Sincos", "Tan"}

// callMath lowers a function of package math in 32 bits, if its result is exact or only wanted
// as a float32, and if its operands are float32s or can be rounded to them without harm.
func (l *lowerer) callMath(fn *ssa.Function, args []value) (value, bool) {
	name := fn.Name()
	if !fn.Object().Exported() || name == "Nextafter32" {
		return value{}, false
	}
	if l.float64 == ir.Float {
		narrow := l.prog.Support.Func("Math" + name)
		if narrow == nil {
			return value{}, false
		}
		if row := partialMath[name]; row != nil && l.logging() {
			l.checkDomain("math."+name, row, instrs(args))
		}
		return l.callStatic(narrow, args), true
	}
	if v, ok := foldMath(name, instrs(args)); ok {
		return data(l.m.Real(ir.Double, v)), true
	}
	call, _ := l.instr.(*ssa.Call)
	rounded := call != nil && call.Call.Value == ssa.Value(fn) && l.onlyAsFloat32(call)
	if !rounded && !slices.Contains(exactMath, name) {
		return value{}, false
	}
	operands := instrs(args)
	args = slices.Clone(args)
	for i, x := range operands {
		switch {
		case x.Type != ir.Double:
		case l.m.AsFloat(x) != nil:
			args[i].ir = l.m.AsFloat(x)
		case rounded && name == "Pow" && i == 1 && isWidenedInteger(x):
			whole := l.support("PowInteger", args[0].ir, l.rounded(x), l.b.Convert(ir.Uint, x.Args[0]))
			return data(l.b.Op(ir.OpConvert, ir.Double, whole)), true
		case rounded && slices.Contains(periodicMath, name) && isWidenedInteger(x):
			n := x.Args[0]
			args[i].ir = l.support("Angle", l.b.Convert(ir.Uint64, n), l.b.Binary(ir.OpLt, n, l.m.Zero(n.Type)))
		case rounded && canRound(name, operands, i):
			args[i].ir = l.rounded(x)
		default:
			return value{}, false
		}
	}
	wide := l.mode
	l.mode = l.float32Mode
	result := l.callStatic(fn, args)
	l.mode = wide

	widen := func(v value, t types.Type) value {
		if l.irType(t) == ir.Double {
			v.ir = l.b.Op(ir.OpConvert, ir.Double, v.ir)
		}
		return v
	}
	t := resultType(fn.Signature)
	for i, m := range result.members {
		result.members[i] = widen(m, memberType(t, i))
	}
	return widen(result, t), true
}

// partialMath holds the functions whose 32-bit form is an instruction that some operands leave undefined.
var partialMath = map[string]*intrinsic.Intrinsic{
	"Acos": intrinsic.Acos, "Asin": intrinsic.Asin, "Log": intrinsic.Log, "Log10": intrinsic.Log2, "Log2": intrinsic.Log2, "Sqrt": intrinsic.Sqrt,
}

func isWidenedInteger(x *ir.Instr) bool { return x.Op == ir.OpConvert && x.Args[0].Type.IsInteger() }

// rounded returns the double x as a float, with no double on the way if it was an integer.
func (l *lowerer) rounded(x *ir.Instr) *ir.Instr {
	if isWidenedInteger(x) {
		x = x.Args[0]
	}
	return l.b.Convert(ir.Float, x)
}

// canRound reports whether the function name stays within its tolerance if operand i, a double, is rounded to float32.
func canRound(name string, operands []*ir.Instr, i int) bool {
	x := operands[i]
	if size := math.Abs(x.Float64()); !isWidenedInteger(x) && !(x.IsConst() && 0x1p-126 <= size && size <= math.MaxFloat32) {
		return false
	}
	switch y := operands[len(operands)-1]; {
	case name == "Pow" && i == 1: // a negative base has a power only if the exponent is whole
		return float64(float32(y.Float64())) != math.Round(y.Float64())
	case name == "Pow": // the error grows with the exponent, which overflows first unless the base is near 1
		return !x.IsConst() || math.Abs(math.Log(math.Abs(x.Float64()))) >= 0.25 || y.IsConst() && math.Abs(y.Float64()) <= 256
	}
	return slices.Contains(steadyMath, name)
}

// The functions that are worked out at once for constants, so that those need no doubles on the GPU.
var (
	unaryMath = map[string]func(float64) float64{
		"Abs": math.Abs, "Acos": math.Acos, "Acosh": math.Acosh, "Asin": math.Asin, "Asinh": math.Asinh, "Atan": math.Atan, "Atanh": math.Atanh,
		"Cbrt": math.Cbrt, "Ceil": math.Ceil, "Cos": math.Cos, "Cosh": math.Cosh, "Erf": math.Erf, "Erfc": math.Erfc, "Exp": math.Exp,
		"Exp2": math.Exp2, "Expm1": math.Expm1, "Floor": math.Floor, "Gamma": math.Gamma, "Log": math.Log, "Log10": math.Log10,
		"Log1p": math.Log1p, "Log2": math.Log2, "Round": math.Round, "RoundToEven": math.RoundToEven, "Sin": math.Sin, "Sinh": math.Sinh,
		"Sqrt": math.Sqrt, "Tan": math.Tan, "Tanh": math.Tanh, "Trunc": math.Trunc,
	}
	binaryMath = map[string]func(x, y float64) float64{
		"Atan2": math.Atan2, "Hypot": math.Hypot, "Mod": math.Mod, "Pow": math.Pow, "Remainder": math.Remainder,
	}
)

func foldMath(name string, operands []*ir.Instr) (result float64, ok bool) {
	switch {
	case !ir.AllConst(operands):
	case unaryMath[name] != nil:
		return unaryMath[name](operands[0].Float64()), true
	case binaryMath[name] != nil:
		return binaryMath[name](operands[0].Float64(), operands[1].Float64()), true
	}
	return 0, false
}

// onlyAsFloat32 reports whether every use of v converts it to float32, at most by way of functions that do not magnify its error.
func (l *lowerer) onlyAsFloat32(v ssa.Value) bool {
	if t := v.Type(); !is[*types.Tuple](t) && l.irType(t) != ir.Double {
		return l.irType(t) == ir.Float
	}
	for _, use := range *v.Referrers() {
		var next ssa.Value
		switch use := use.(type) {
		case *ssa.DebugRef:
			continue
		case *ssa.Convert, *ssa.ChangeType, *ssa.UnOp:
			next = use.(ssa.Value)
		case *ssa.Extract:
			if next = use; l.irType(use.Type()) != ir.Double {
				continue
			}
		case *ssa.Call:
			m, callee := rewrite.MarkerOf(use), use.Call.StaticCallee()
			switch {
			case m.Kind == rewrite.Stash:
				next = l.frame.fetches[m.Number]
			case m.Kind == rewrite.Sequence, m.Kind == rewrite.Round:
				next = use
			case callee != nil && slices.Contains([]string{"math.Abs", "math.Max", "math.Min"}, callee.String()):
				next = use
			}
		}
		if next == nil || !l.onlyAsFloat32(next) {
			return false
		}
	}
	return true
}
