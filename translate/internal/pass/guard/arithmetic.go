package guard

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Arithmetic guards the operations that targets leave undefined for some
// operands: division, remainders of negative numbers, long shifts, and
// converting a float that no integer holds. If unchecked, a divisor is trusted not to be 0.
func Arithmetic(unchecked bool) pass.Pass {
	return pass.Pass{Name: "arithmetic", Leaves: ir.ExactArithmetic, Run: func(m *ir.Module) {
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if in.Exact || in.Type == nil || !in.Type.IsInteger() || in.IsResize() {
				return b.Append(in)
			}
			t := in.Type
			switch in.Op {
			case ir.OpDiv, ir.OpRem:
				x, y := in.Args[0], safeDivisor(b, in.Args[0], in.Args[1], unchecked)
				if in.Op == ir.OpDiv || !t.IsSigned() {
					return b.ExactOp(in.Op, t, x, y)
				}
				return b.ExactOp(ir.OpSub, t, x, b.ExactOp(ir.OpMul, t, b.ExactOp(ir.OpDiv, t, x, y), y))
			case ir.OpShl, ir.OpShr:
				x, n := in.Args[0], in.Args[1]
				longest := b.Const(n.Type, uint64(t.Scalar().Width-1))
				if in.Op == ir.OpShr && t.IsSigned() {
					return b.ExactOp(ir.OpShr, t, x, b.Min(n, longest))
				}
				return b.Select(b.Binary(ir.OpLe, n, longest), b.ExactOp(in.Op, t, x, b.Binary(ir.OpAnd, n, longest)), b.Zero(t))
			case ir.OpConvert:
				return b.ExactOp(ir.OpConvert, t, clampFor(b, in.Args[0], t.Scalar()))
			}
			return b.Append(in)
		})
	}}
}

func safeDivisor(b *ir.Builder, x, y *ir.Instr, unchecked bool) *ir.Instr {
	t := y.Type
	bad := b.Zero(t.WithScalar(ir.Bool))
	if !unchecked {
		if !t.IsSigned() {
			return b.Max(y, b.Const(t, 1))
		}
		bad = b.Binary(ir.OpEq, y, b.Zero(t))
	}
	if t.IsSigned() {
		overflows := b.Binary(ir.OpAnd, b.Binary(ir.OpEq, x, b.Const(t, 1<<(t.Scalar().Width-1))), b.Binary(ir.OpEq, y, b.Const(t, t.Mask())))
		bad = b.Binary(ir.OpOr, bad, overflows)
	}
	return b.Select(bad, b.Const(t, 1), y)
}

func clampFor(b *ir.Builder, x *ir.Instr, integer *ir.Type) *ir.Instr {
	lo, hi := ir.ConvertRange(x.Type.Scalar(), integer)
	if x.Intrinsic == intrinsic.Clamp && x.Type == ir.Float && x.Args[1].IsConst() && x.Args[2].IsConst() && lo <= x.Args[1].Float64() && x.Args[2].Float64() <= hi {
		return x
	}
	if x.Type == ir.Double {
		return b.Min(b.Max(x, b.Real(x.Type, lo)), b.Real(x.Type, hi))
	}
	return b.Apply(intrinsic.Clamp, x.Type, x, b.Real(x.Type, lo), b.Real(x.Type, hi))
}
