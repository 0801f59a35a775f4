package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// CarriedElements hides a possible constant from FXC where an inner loop stores it to an array that the loop has read. In
//
//	for (...) for (...) { old = a[2]; a[2] = 79; }
//
// FXC takes old to be 79 from the first iteration on.
func CarriedElements(zero *ir.Var) pass.Pass {
	return pass.Pass{Name: "carried-elements", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
		risky := carriedStores(m)
		if len(risky) == 0 {
			return
		}
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if risky[in] {
				in.Args[len(in.Args)-1] = hidden(b, in.Stored(), zero)
			}
			return b.Append(in)
		})
	}}
}

func carriedStores(m *ir.Module) map[*ir.Instr]bool {
	read, risky := map[*ir.Var]bool{}, map[*ir.Instr]bool{} // read is false for an array that the loop first fills
	walkLoops(m, func(in *ir.Instr, loops int) {
		if loops < 2 {
			if in.Op == ir.OpLoop {
				clear(read)
			}
			return
		}
		for v := range in.Vars() {
			if !v.IsPrivate() || !v.Type.HoldsArray() || !ir.AllConst(in.Path()) {
				continue
			}
			carried, seen := read[v]
			switch {
			case in.Op == ir.OpStore && carried && mayBeConstant(in):
				risky[in] = true
			case !seen && (in.Op != ir.OpStore || len(in.Path()) == 0):
				read[v] = in.Op != ir.OpStore
			}
		}
	})
	return risky
}

// mayBeConstant reports whether FXC, which inlines every call, may find that store writes a constant.
func mayBeConstant(store *ir.Instr) bool {
	switch x := store.Stored(); {
	case x.Type.NumScalars() > maxDisguised:
		return false
	case x.Op == ir.OpLoad:
		return x.Var.IsPrivate() && ir.AllConst(x.Path())
	default:
		return !x.InBlock() || x.Op == ir.OpCall || x.Op == ir.OpConstruct || x.Op == ir.OpExtract
	}
}
