package pass

import "github.com/shadergen/shadergen/translate/internal/ir"

// FlatContinues turns into branches each continue of a loop that holds a barrier or
// writes an array or shared memory. FXC takes a continue that only some invocations reach to mean
// that they repeat the loop apart, and refuses the barrier (X3663). It can also silently
// drop a store that a continue follows. It runs after Exits and before Switches.
var FlatContinues = Pass{"flat continues", func(m *ir.Module) {
	effects := m.Effects()
	atRisk := func(b *ir.Block) bool {
		for in := range b.All() {
			if writesChained(effects, in) || effects.Syncs(in) {
				return true
			}
		}
		return false
	}
	for _, f := range m.Funcs {
		if !atRisk(f.Body) {
			continue
		}
		eachLoop(f.Body, func(loop *ir.Instr) {
			if loop.IsContinued() && atRisk(loop.Blocks[0]) {
				noContinue(loop)
			}
		})
		e := exitLowering{Builder: ir.NewBuilder(m, f), flags: map[jumpExit]*ir.Var{}}
		e.removeScopes(f.Body)
		e.tidyIfs(f.Body)
	}
}}
