package guard

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// WrapSigned does in unsigned arithmetic what might overflow an int. Go wraps,
// but HLSL and Metal leave it undefined, and their compilers exploit that.
// It runs after Reload, and so can tell which casts a chain of operations can leave out.
var WrapSigned = pass.Pass{Name: "wrap-signed", Needs: ir.Reloaded, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		uses := f.Uses()
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			mayOverflow := in.Op == ir.OpShl || ir.OpAdd <= in.Op && in.Op <= ir.OpNeg && !in.Exact
			switch {
			case in.Op == ir.OpBitcast && in.Type.Scalar().Kind == ir.KindUint:
				if x := in.Args[0]; x.Op == ir.OpBitcast && x.Name == "" && uses.Get(x) == 1 && x.Args[0].Type == in.Type {
					return x.Args[0]
				}
			case mayOverflow && in.Type.IsSigned():
				out := b.Append(&ir.Instr{Op: ir.OpBitcast, Type: in.Type, Args: []*ir.Instr{wrapping(b, in, uses)}})
				uses.Set(out, uses.Get(in))
				return out
			}
			return b.Append(in)
		})
		pass.DropUnused(f)
	}
}}

// wrapping emits the unsigned form of in.
func wrapping(b *ir.Builder, in *ir.Instr, uses *ir.Side[int]) *ir.Instr {
	t := in.Type.WithKind(ir.KindUint)
	out := &ir.Instr{Op: in.Op, Type: t, Exact: in.Exact}
	if in.Op == ir.OpNeg {
		out.Op, out.Args = ir.OpSub, []*ir.Instr{b.Zero(t)}
	}
	for i, a := range in.Args {
		switch {
		case a.Type == t, in.Op == ir.OpShl && i == 1:
		case in.Op == ir.OpAdd && i == 1 && a.IsConst() && a.Type.IsScalar() && a.Int64() < 0:
			out.Op, a = ir.OpSub, b.Const(t, -a.Bits)
		case a.IsConst():
			a = b.Unsigned(a)
		case a.Op == ir.OpBitcast && a.Name == "" && uses.Get(a) == 1 && a.Args[0].Type == t:
			a = a.Args[0]
		default:
			a = b.Append(&ir.Instr{Op: ir.OpBitcast, Type: t, Args: []*ir.Instr{a}})
		}
		out.Args = append(out.Args, a)
	}
	return b.Append(out)
}
