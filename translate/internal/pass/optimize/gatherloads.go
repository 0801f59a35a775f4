package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// GatherLoads moves the loads from one element of a writable buffer up to the
// first of them, past stores to its other fields. A driver does not, and then
// waits for memory once for each field where it could have waited once in all.
var GatherLoads = pass.Pass{Name: "gather-loads", Precedes: ir.LaidOut, KeepsEffects: true, Run: func(m *ir.Module) {
	if !slices.ContainsFunc(m.Globals, func(v *ir.Var) bool { return v.Space == ir.Storage && v.Writable && v.Type.IsUnsized() }) {
		return
	}
	effects := m.Effects()
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		for i, in := range b.Instrs {
			for _, inner := range in.Blocks {
				visit(inner)
			}
			if to := gatherPoint(b.Instrs[max(i-maxGather, 0):i], in, effects); to > 0 {
				to += max(i-maxGather, 0)
				copy(b.Instrs[to+1:], b.Instrs[to:i])
				b.Instrs[to] = in
			}
		}
	}
	for _, f := range m.Funcs {
		visit(f.Body)
	}
}}

// maxGather bounds how far a load moves, and so how long its value takes a register.
const maxGather = 64

// gatherPoint returns the index in before at which to insert load, or 0 if it should stay.
func gatherPoint(before []*ir.Instr, load *ir.Instr, effects ir.Effects) int {
	if load.Op != ir.OpLoad || load.Var.Space != ir.Storage || !load.Var.Writable || len(load.Args) < 2 ||
		!ir.AllConst(load.Args[1:]) {
		return 0
	}
	sameElement := func(in *ir.Instr) bool { return in.Var == load.Var && len(in.Path()) > 0 && in.Args[0] == load.Args[0] }
	to, passedStore := 0, false
	for i, top := range slices.Backward(before) {
		if top.Op == ir.OpLoad && sameElement(top) {
			if passedStore {
				to, passedStore = i+1, false
			}
			continue
		}
		for in := range top.All() {
			switch {
			case in.Op == ir.OpStore && sameElement(in) && areDisjoint(in.Path(), load.Args):
				passedStore = true
			case in.Op == ir.OpStore && in.Var.IsPrivate():
			case in.Op == ir.OpLoop || effects.HasSideEffect(in):
				return to
			}
		}
	}
	return to
}

func areDisjoint(p, q []*ir.Instr) bool {
	for i := range min(len(p), len(q)) {
		if p[i].IsConst() && q[i].IsConst() && p[i].Bits != q[i].Bits {
			return true
		}
	}
	return false
}
