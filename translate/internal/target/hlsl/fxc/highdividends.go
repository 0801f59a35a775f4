package fxc

import (
	"math/bits"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// HighDividends halves an unsigned number before dividing it by a constant, if FXC may
// know that its top bit is set. FXC then works out the quotient's range as if the
// number were negative, and folds (x%8 - 0x20000) / 0x7fffffff to 3.
var HighDividends = pass.Pass{Name: "high-dividends", Needs: ir.RoundingKept, Run: func(m *ir.Module) {
	sources := valueSources(m)
	risky := map[*ir.Instr]bool{}
	for in := range m.All() {
		if in.Op == ir.OpDiv && in.Type.Scalar() == ir.Uint {
			by := in.Args[1]
			risky[in] = (by.IsConst() || slices.ContainsFunc(sources[by], (*ir.Instr).IsConst)) && maySet(bitsOf{in.Args[0], false}, sources, map[bitsOf]bool{})
		}
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if !risky[in] {
			return b.Append(in)
		}
		x, by, one := in.Args[0], in.Args[1], b.Const(in.Type, 1)
		if c, ok := by.Splatted(); ok && bits.OnesCount64(c) == 1 {
			return b.ExactOp(ir.OpShr, in.Type, x, b.Const(in.Type, uint64(bits.TrailingZeros64(c))))
		}
		half := b.ExactOp(ir.OpDiv, in.Type, b.ExactOp(ir.OpShr, in.Type, x, one), by)
		even := b.ExactOp(ir.OpShl, in.Type, half, one)
		rest := b.Binary(ir.OpSub, x, b.Binary(ir.OpMul, even, by))
		return b.Binary(ir.OpAdd, even, b.Select(b.Binary(ir.OpGe, rest, by), one, b.Zero(in.Type)))
	})
}}

// A bitsOf names the bits of x that matter: the top one, or all of them if a shift or a product may move any to the top.
type bitsOf struct {
	x   *ir.Instr
	all bool
}

// maySet reports whether one of the bits comes from a negation, or from a constant that has it or is subtracted.
func maySet(of bitsOf, sources map[*ir.Instr][]*ir.Instr, seen map[bitsOf]bool) (may bool) {
	x, all := of.x, of.all
	if may, ok := seen[of]; ok || !x.Type.IsInteger() {
		return may
	}
	seen[of] = false // provisionally, since a loop may lead back here
	defer func() { seen[of] = may }()
	has := func(a *ir.Instr) bool { return maySet(bitsOf{a, all}, sources, seen) }
	switch x.Op {
	case ir.OpConst:
		return slices.ContainsFunc(ir.Flatten(nil, x), func(word uint64) bool { return int32(word) < 0 || all && word != 0 })
	case ir.OpNot, ir.OpNeg:
		return true
	case ir.OpSub:
		return x.Args[0].IsConst() || x.Args[1].IsConst() || has(x.Args[0]) || has(x.Args[1])
	case ir.OpShl:
		return maySet(bitsOf{x.Args[0], true}, sources, seen)
	case ir.OpShr:
		return (all || x.Type.Scalar() == ir.Int) && has(x.Args[0])
	case ir.OpRem:
		return has(x.Args[0]) && (all || x.Type.Scalar() == ir.Int || has(x.Args[1]))
	case ir.OpDiv:
		return (all || x.Type.Scalar() == ir.Int) && slices.ContainsFunc(x.Args, has)
	case ir.OpAnd:
		return has(x.Args[0]) && has(x.Args[1])
	case ir.OpMul:
		all = true
		return has(x.Args[0]) && has(x.Args[1])
	case ir.OpAdd, ir.OpOr, ir.OpXor, ir.OpBitcast, ir.OpSelect, ir.OpIntrinsic, ir.OpSplat, ir.OpSwizzle, ir.OpConstruct, ir.OpExtract:
		return slices.ContainsFunc(x.Args, has)
	}
	return slices.ContainsFunc(sources[x], has)
}
