package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// HighDividends halves an unsigned number before dividing it by a constant, if FXC may
// know that its top bit is set. FXC then works out the quotient's range as if the
// number were negative, and folds (x%8 - 0x20000) / 0x7fffffff to 3.
var HighDividends = Pass{"high dividends", func(m *ir.Module) {
	sources := valueSources(m)
	risky := map[*ir.Instr]bool{}
	for in := range m.All() {
		if in.Op == ir.OpDiv && in.Type.Scalar() == ir.Uint {
			by := in.Args[1]
			risky[in] = (by.IsConst() || slices.ContainsFunc(sources[by], (*ir.Instr).IsConst)) && maySetTopBit(in.Args[0], sources, map[*ir.Instr]bool{})
		}
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if !risky[in] {
			return b.Append(in)
		}
		x, by, one := in.Args[0], in.Args[1], b.Const(in.Type, 1)
		half := b.ExactOp(ir.OpDiv, in.Type, b.ExactOp(ir.OpShr, in.Type, x, one), by)
		even := b.ExactOp(ir.OpShl, in.Type, half, one)
		rest := b.Binary(ir.OpSub, x, b.Binary(ir.OpMul, even, by))
		return b.Binary(ir.OpAdd, even, b.Select(b.Binary(ir.OpGe, rest, by), one, b.Zero(in.Type)))
	})
}}

// maySetTopBit reports whether x comes from a negation, or from a constant that has the bit or is subtracted.
func maySetTopBit(x *ir.Instr, sources map[*ir.Instr][]*ir.Instr, seen map[*ir.Instr]bool) bool {
	if seen[x] || !x.Type.IsInteger() {
		return false
	}
	seen[x] = true
	from := sources[x]
	switch x.Op {
	case ir.OpConst:
		return slices.ContainsFunc(ir.Flatten(nil, x), func(bits uint64) bool { return int32(bits) < 0 })
	case ir.OpNot, ir.OpNeg:
		return true
	case ir.OpSub:
		if x.Args[0].IsConst() || x.Args[1].IsConst() {
			return true
		}
		from = x.Args
	case ir.OpAdd, ir.OpOr, ir.OpXor, ir.OpShl, ir.OpBitcast, ir.OpSelect, ir.OpIntrinsic, ir.OpSplat, ir.OpConstruct, ir.OpExtract:
		from = x.Args
	}
	return slices.ContainsFunc(from, func(a *ir.Instr) bool { return maySetTopBit(a, sources, seen) })
}
