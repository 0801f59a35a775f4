package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Lanes does one component at a time each operation that gives or takes a vector of bools, for a target that has
// none, and each other operation on vectors that is picked. A vector of bools is then only built, to be stored.
func Lanes(pick func(*ir.Instr) bool) pass.Pass {
	return pass.Pass{Name: "lanes", Precedes: ir.Reloaded, Run: func(m *ir.Module) {
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			isLanewise := ir.OpAdd <= in.Op && in.Op <= ir.OpBitcast || in.Op == ir.OpIntrinsic && in.Intrinsic.Class == intrinsic.Lanewise
			var lanes []*ir.Instr
			switch {
			case in.Intrinsic == intrinsic.Any:
				return reduce(b, ir.OpOr, in.Args[0])
			case in.Intrinsic == intrinsic.All:
				return reduce(b, ir.OpAnd, in.Args[0])
			case in.Op == ir.OpSwizzle && isBools(in.Type):
				for i := range in.Type.Len {
					lanes = append(lanes, b.Extract(in.Args[0], in.Lane(i)))
				}
			case in.Op == ir.OpConstruct && isBools(in.Type):
				for _, a := range in.Args {
					for i := range a.Type.Lanes() {
						lanes = append(lanes, lane(b, a, i))
					}
				}
			case isLanewise && in.Type.Kind == ir.KindVector && (isBools(in.Type) || isBools(in.Args[0].Type) || pick(in)):
				for i := range in.Type.Len {
					one := &ir.Instr{Op: in.Op, Type: in.Type.Elem, Intrinsic: in.Intrinsic, Exact: in.Exact}
					for _, a := range in.Args {
						one.Args = append(one.Args, lane(b, a, i))
					}
					lanes = append(lanes, b.Emit(one))
				}
			default:
				return b.Emit(in)
			}
			return b.Construct(in.Type, lanes...)
		})
	}}
}

func isBools(t *ir.Type) bool { return t.Kind == ir.KindVector && t.Elem == ir.Bool }

// lane returns component i of x, or x itself if it is a scalar.
func lane(b *ir.Builder, x *ir.Instr, i int) *ir.Instr {
	if x.Type.IsScalar() {
		return x
	}
	return b.Extract(x, i)
}

func reduce(b *ir.Builder, op ir.Op, x *ir.Instr) *ir.Instr {
	all := lane(b, x, 0)
	for i := 1; i < x.Type.Lanes(); i++ {
		all = b.Binary(op, all, b.Extract(x, i))
	}
	return all
}
