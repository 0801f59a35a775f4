package lower

import (
	"fmt"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// With -int 32 the user promises that each int, uint and uintptr fits in 32 bits. The types still have 64, so
// constants and layouts stay the host's. Each such value is cut to 32 bits where it is made, which lets
// optimize.Narrow compute it in 32. Initializers are not cut, since they cost nothing at run time.

// keepPromise returns the value x of v, cut to 32 bits if it is promised to fit. With -debug it reports one that does not.
func (l *lowerer) keepPromise(v ssa.Value, x value) value {
	if !l.intFits32 || x.ir == nil || x.ir.IsConst() || !isPlainInteger(v.Type()) || !canOverflow(v) || packageOf(l.frame.fn).Path() == load.SupportPath {
		return x
	}
	word := ir.Scalar(x.ir.Type.Kind, 32)
	low := l.b.Convert(word, x.ir)
	if x.ir.Op == ir.OpConvert && x.ir.Args[0].Type.IsFloat() {
		low = l.b.Convert(word, x.ir.Args[0])
	}
	cut := l.b.Convert(x.ir.Type, low)
	if l.log != nil {
		l.checkPromise(v, x.ir, l.b.Binary(ir.OpNe, cut, x.ir))
	}
	if l.heap != nil {
		return x
	}
	return data(cut)
}

func isPlainInteger(t types.Type) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && (b.Kind() == types.Int || b.Kind() == types.Uint || b.Kind() == types.Uintptr)
}

// canOverflow reports whether v may not fit although its operands do.
func canOverflow(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.BinOp, *ssa.UnOp, *ssa.Field, *ssa.Index:
		return true
	case *ssa.Convert:
		// A negative int stays one as a uint, so that uint(i) < uint(n) tests both ends.
		return !isPlainInteger(v.X.Type())
	}
	return false
}

func (l *lowerer) checkPromise(v ssa.Value, x, broken *ir.Instr) {
	overflows := fmt.Sprintf(" overflows %s, which has 32 bits under -int 32", v.Type().Underlying())
	switch op, isBinary := v.(*ssa.BinOp); {
	case l.heap != nil:
		l.b.Append(&ir.Instr{Op: ir.OpAssume, Name: "a value in an initializer" + overflows, Args: []*ir.Instr{l.b.Select(broken, l.m.Int(1), l.m.Int(0)), l.m.Int(0)}})
	case isBinary && op.Op != token.REM:
		l.trap(broken, "%v "+op.Op.String()+" %v"+overflows, l.operandOf(op.X), l.operandOf(op.Y))
	default:
		l.trap(broken, "%v"+overflows, l.operand(x))
	}
}

// reportOverflow reports, where a package variable is used, the check that failed in its initializer.
func (l *lowerer) reportOverflow(check *ir.Instr) {
	if check == nil {
		return
	}
	pos, site := l.b.Pos, l.b.Site
	l.b.Pos, l.b.Site = check.Pos, check.Site
	if l.heap != nil {
		l.b.Append(&ir.Instr{Op: ir.OpAssume, Name: check.Name, Args: []*ir.Instr{l.m.Int(1), l.m.Int(0)}})
	} else {
		l.trap(l.m.Bool(true), check.Name)
	}
	l.b.Pos, l.b.Site = pos, site
}
