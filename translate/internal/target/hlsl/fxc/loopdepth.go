package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// walkLoops visits each instruction, callers first, with the most loops that are around it once calls are inlined.
func walkLoops(m *ir.Module, visit func(in *ir.Instr, loops int)) {
	around := map[*ir.Func]int{}
	var walk func(b *ir.Block, loops int)
	walk = func(b *ir.Block, loops int) {
		for _, in := range b.Instrs {
			visit(in, loops)
			inside := loops
			switch in.Op {
			case ir.OpCall:
				around[in.Callee] = max(around[in.Callee], loops)
			case ir.OpLoop:
				inside++
			}
			for _, inner := range in.Blocks {
				walk(inner, inside)
			}
		}
	}
	for _, f := range slices.Backward(m.Funcs) {
		walk(f.Body, around[f])
	}
}
