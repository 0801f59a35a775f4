package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/partial"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DeadZeroing drops the zeroing of a local array when loops go on to assign each element
// before it is read.
var DeadZeroing = pass.Pass{Name: "dead-zeroing", Precedes: ir.SimpleJumps, KeepsEffects: true, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		indexed := map[*ir.Var]bool{}
		for in := range f.Body.All() {
			if in.Op == ir.OpStore && in.Var.Space == ir.Local && !ir.AllConst(in.Path()) {
				indexed[in.Var] = true
			}
		}
		if len(indexed) > 0 {
			budget := zeroingBudget
			dropZeroing(f.Body, indexed, &budget)
		}
	}
}}

// zeroingBudget bounds the work for one function.
const zeroingBudget partial.Budget = 1 << 17

func dropZeroing(b *ir.Block, indexed map[*ir.Var]bool, budget *partial.Budget) {
	for i, in := range b.Instrs {
		for _, inner := range in.Blocks {
			dropZeroing(inner, indexed, budget)
		}
		zeroes := in.Op == ir.OpStore && len(in.Path()) == 0 && indexed[in.Var] && in.Stored().IsZero()
		if zeroes && *budget > 0 && partial.Overwrites(b.Instrs[i+1:], in.Var, budget) {
			b.Instrs[i] = nil
		}
	}
	b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return in == nil })
}
