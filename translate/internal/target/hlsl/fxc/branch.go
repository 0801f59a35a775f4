package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// keptBranches gives [branch] to the Ifs in loops that set an array or write shared memory. When FXC flattens
// one whose arms give the array different constants, it writes invalid bytecode (X8000). If it finds that
// a write never runs, it flattens the If and then meets the write ("flattened side effect").
// It must be left to flatten a branch that holds a derivative.
func (w *Printer) keptBranches() map[*ir.Instr]string {
	kept := map[*ir.Instr]string{}
	walkLoops(w.Module, func(in *ir.Instr, loops int) {
		if in.Op == ir.OpSwitch {
			kept[in] = switchPrefix(in)
		}
		if loops == 0 || in.Op != ir.OpIf {
			return
		}
		risky, convergent := false, false
		for _, arm := range in.Blocks {
			for x := range arm.All() {
				convergent = convergent || w.Effects.IsConvergent(x)
				risky = risky || movesArray(x)
				w.Effects.Accesses(x, func(v *ir.Var, write bool) { risky = risky || write && !v.IsPrivate() })
			}
		}
		if risky && !convergent {
			kept[in] = "[branch] "
		}
	})
	return kept
}

// switchPrefix keeps FXC from flattening a switch, on which it aborts if that is within another. As branches,
// it can take one case for the next. As a real switch, it loses what the cases store to a local array.
func switchPrefix(sw *ir.Instr) string {
	for in := range sw.All() {
		if movesArray(in) {
			return "[branch] "
		}
	}
	return "[forcecase] "
}

// movesArray reports whether in returns an array, or changes one in a variable.
func movesArray(in *ir.Instr) bool {
	if in.Op == ir.OpReturn {
		return len(in.Args) > 0 && in.Args[0].Type.HoldsArray()
	}
	for v := range in.Vars() {
		if in.Op != ir.OpLoad && v.IsPrivate() && v.Type.HoldsArray() {
			return true
		}
	}
	return false
}
