package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Promote keeps each integer of 8 or 16 bits in a word, extended as its sign says. Every target
// needs that, so it runs first. A buffer's Layout still says how wide each is in memory.
var Promote = pass.Pass{Name: "promote", Leaves: ir.Promoted, Run: func(m *ir.Module) {
	if m.HasType(isSmall) {
		r := retyping{m, map[*ir.Type]*ir.Type{ir.Int8: ir.Int, ir.Int16: ir.Int, ir.Uint8: ir.Uint, ir.Uint16: ir.Uint}}
		r.run(promote)
	}
}}

func isSmall(t *ir.Type) bool { return t.IsInteger() && t.Scalar().Width < 32 }

func promote(b *ir.Builder, in *ir.Instr, was, from *ir.Type) *ir.Instr {
	switch in.Op {
	case ir.OpConvert, ir.OpBitcast:
		x := b.Convert(in.Type, in.Args[0])
		if in.Exact || from.IsInteger() && from.Scalar().Width < was.Scalar().Width && (was.IsSigned() || !from.IsSigned()) {
			return x // every value fits
		}
		return wrap(b, x, was)
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpNeg, ir.OpShl:
	case ir.OpDiv, ir.OpNot:
		if (in.Op == ir.OpDiv) != was.IsSigned() {
			return b.Append(in)
		}
	default:
		return b.Append(in)
	}
	return wrap(b, b.Emit(pass.UnnamedCopy(in)), was)
}

// wrap brings the words x back into the range of the type t, if that is small.
func wrap(b *ir.Builder, x *ir.Instr, t *ir.Type) *ir.Instr {
	switch {
	case !isSmall(t):
		return x
	case t.IsSigned():
		spare := b.Const(x.Type.WithScalar(ir.Uint), uint64(32-t.Scalar().Width))
		return b.Binary(ir.OpShr, b.Binary(ir.OpShl, x, spare), spare)
	}
	return b.Binary(ir.OpAnd, x, b.Const(x.Type, t.Mask()))
}
