package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DeadFaults guards again the divisors and indices that only a branch keeps in range.
// FXC refuses a divisor that it finds to be 0 (X4010) and an index that it finds to be
// too great (X3504), and may find that before it finds that the branch is never taken.
var DeadFaults = pass.Pass{Name: "dead-faults", Needs: ir.InBounds, Run: func(m *ir.Module) {
	tested := map[*ir.Instr]bool{} // FXC decides an unsigned test by the same bits as the index
	for in := range m.All() {
		if in.Op.IsOrdering() && in.Args[0].Type == ir.Int {
			for _, x := range in.Args {
				tested[x] = !x.IsConst() && x.Op != ir.OpLoad // and it does not know the bits of a loop's counter
			}
		}
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if (in.Op == ir.OpDiv || in.Op == ir.OpRem) && in.Type.IsInteger() && !isEvidentlyNonzero(in.Args[1]) {
			by := in.Args[1]
			if one := b.Const(by.Type, 1); by.Type.Scalar() == ir.Uint {
				in.Args[1] = b.Max(by, one)
			} else {
				in.Args[1] = b.Select(b.Binary(ir.OpEq, by, b.Zero(by.Type)), one, by)
			}
		}
		if path := in.Path(); len(path) > 0 && !in.Var.Raw {
			for i, step := range path {
				if tested[step] || in.Var.Space <= ir.Table && isOffsetIndex(step) {
					last := in.Var.Type.At(path[:i]).Len - 1
					in.Args[i] = b.Min(b.Unsigned(step), b.Uint(uint32(last)))
				}
			}
		}
		return b.Append(in)
	})
}}

// isOffsetIndex reports whether x may index a slice of an array. An empty one may start at the array's end.
func isOffsetIndex(x *ir.Instr) bool {
	return x.Op == ir.OpAdd && !x.Args[1].IsConst()
}

// isEvidentlyNonzero reports whether the operation that gives the divisor x keeps it from 0.
func isEvidentlyNonzero(x *ir.Instr) bool {
	positive := func(c *ir.Instr) bool {
		bits, ok := c.Splatted()
		return ok && int32(bits) > 0
	}
	switch {
	case x.Op == ir.OpSplat || x.Op == ir.OpBitcast:
		return isEvidentlyNonzero(x.Args[0])
	case x.Op == ir.OpOr || x.Intrinsic == intrinsic.UMax || x.Intrinsic == intrinsic.SMax:
		return positive(x.Args[0]) || positive(x.Args[1])
	case x.Op == ir.OpSelect:
		return positive(x.Args[1]) && testsForZero(x.Args[0], x.Args[2])
	}
	return x.IsConst()
}

// testsForZero reports whether cond holds whenever x is 0.
func testsForZero(cond, x *ir.Instr) bool {
	if cond.Op == ir.OpOr {
		return testsForZero(cond.Args[0], x) || testsForZero(cond.Args[1], x)
	}
	return cond.Op == ir.OpEq && cond.Args[0] == x && cond.Args[1].IsZero()
}
