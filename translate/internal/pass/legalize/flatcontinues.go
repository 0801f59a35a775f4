package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// FlatContinues turns into branches each continue of a loop that holds an instruction for which atRisk is true.
// WGSL and FXC take a continue that only some invocations reach to mean that they
// never reconverge in the loop, and refuse a barrier there.
func FlatContinues(atRisk func(ir.Effects, *ir.Instr) bool) pass.Pass {
	return pass.Pass{Name: "flat-continues", Needs: ir.SimpleJumps, Precedes: ir.SwitchesFormed, KeepsEffects: true, Run: func(m *ir.Module) {
		effects := m.Effects()
		holdsRisk := func(b *ir.Block) bool {
			for in := range b.All() {
				if atRisk(effects, in) {
					return true
				}
			}
			return false
		}
		for _, f := range m.Funcs {
			if !holdsRisk(f.Body) {
				continue
			}
			jumps.EachLoop(f.Body, func(loop *ir.Instr) {
				if loop.IsContinued() && holdsRisk(loop.Blocks[0]) {
					jumps.NoContinue(loop)
				}
			})
			e := jumps.NewRewriter(ir.NewBuilder(m, f))
			e.RemoveScopes(f.Body)
			e.TidyIfs(f.Body)
		}
	}}
}
