package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// FinalReturn ends with a return each function that has a result and returns it
// only from within a loop or a switch. FXC does not see that the end cannot be
// reached, and refuses the function (X3507).
var FinalReturn = pass.Pass{Name: "final-return", Needs: ir.SwitchesFormed, KeepsEffects: true, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		if f.Result != nil && !endsInReturn(f.Body) {
			f.Body.Instrs = append(f.Body.Instrs, &ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{m.Zero(f.Result)}})
		}
	}
}}

func endsInReturn(b *ir.Block) bool {
	last := b.Last()
	return last != nil && (last.Op == ir.OpReturn || last.Op == ir.OpIf && endsInReturn(last.Blocks[0]) && endsInReturn(last.Blocks[1]))
}
