package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/rewrite"
)

// exactMath lists the functions of package math that, given float32 values, return one.
var exactMath = []string{
	"Abs", "Ceil", "Copysign", "Floor", "Frexp", "Ilogb", "Inf", "IsInf", "IsNaN", "Logb", "Max", "Min", "Mod", "Modf", "NaN",
	"Round", "RoundToEven", "Signbit", "Trunc",
}

// callMath lowers a function of package math in 32 bits, if its operands were
// float32 and its result is exact or only wanted as one.
func (l *lowerer) callMath(fn *ssa.Function, args []value) (value, bool) {
	if !fn.Object().Exported() || fn.Name() == "Nextafter32" {
		return value{}, false
	}
	narrow := l.prog.Support.Func("Math" + fn.Name())
	if l.float64 == ir.Float {
		if narrow == nil {
			return value{}, false
		}
		return l.callStatic(narrow, args), true
	}
	call, _ := l.instr.(*ssa.Call)
	rounded := call != nil && call.Call.Value == ssa.Value(fn) && l.onlyAsFloat32(call)
	if !rounded && !slices.Contains(exactMath, fn.Name()) {
		return value{}, false
	}
	args = slices.Clone(args)
	for i, arg := range args {
		switch x := arg.ir; {
		case x.Type != ir.Double:
		case l.m.AsFloat(x) != nil:
			args[i].ir = l.m.AsFloat(x)
		case rounded && (x.IsConst() || x.Op == ir.OpConvert):
			args[i].ir = l.b.Op(ir.OpConvert, ir.Float, x)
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

// onlyAsFloat32 reports whether every use of v converts it to float32, at most by way of other functions of package math.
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
			case m.Kind == rewrite.Sequence, callee != nil && callee.Pkg != nil && callee.Pkg.Pkg.Path() == "math":
				next = use
			}
		}
		if next == nil || !l.onlyAsFloat32(next) {
			return false
		}
	}
	return true
}
