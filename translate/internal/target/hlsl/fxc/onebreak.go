package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// OneBreak joins the breaks that follow a loop's first store to a local array or to shared memory. FXC can
// take what memory holds after a loop from the last break alone, and so drops the first store of
//
//	for (;;) { a[0] = x; if (...) break; a[0] = y; if (...) break; }
//
// It also moves past an If a store that both arms make, though one of them may go on to break.
// So a break that follows a store from deeper in a statement is brought out too.
var OneBreak = pass.Pass{Name: "one-break", Needs: ir.SimpleJumps, Precedes: ir.SwitchesFormed, KeepsEffects: true, Run: func(m *ir.Module) {
	effects := m.Effects()
	for _, f := range m.Funcs {
		uses := arrayUses(f.Body)
		if len(uses) == 0 && len(effects[f].Writes) == 0 {
			continue
		}
		e, changed := jumps.NewRewriter(ir.NewBuilder(m, f)), false
		jumps.EachLoop(f.Body, func(loop *ir.Instr) {
			if from, breaks := breaksAfterStore(loop, uses, effects); len(breaks) > 1 || len(breaks) == 1 && isNestedAfterStore(breaks[0], loop, effects) {
				joinBreaks(e, loop, from)
				changed = true
			}
		})
		if changed {
			e.RemoveScopes(f.Body)
			e.TidyIfs(f.Body)
		}
	}
}}

// arrayUses counts the instructions in b that name each private variable with an array in it.
func arrayUses(b *ir.Block) map[*ir.Var]int {
	uses := map[*ir.Var]int{}
	for in := range b.All() {
		for v := range in.Vars() {
			if v.IsPrivate() && v.Type.HoldsArray() {
				uses[v]++
			}
		}
	}
	return uses
}

// breaksAfterStore finds the first statement of the loop's body that may change
// shared memory or an array which outlives the loop, and the breaks from there on.
func breaksAfterStore(loop *ir.Instr, uses map[*ir.Var]int, effects ir.Effects) (from int, breaks []*ir.Instr) {
	body := loop.Blocks[0]
	inside, stored := arrayUses(body), false
	for i := range body.Instrs {
		if !stored {
			from, breaks = i, nil
		}
		for in := range body.Instrs[i].All() {
			if jumps.ExitOf(in) == jumps.Break(loop) {
				breaks = append(breaks, in)
			}
			stored = stored || effects.WritesShared(in)
			for v := range in.Vars() {
				stored = stored || in.Op != ir.OpLoad && inside[v] > 0 && (v.Space != ir.Local || inside[v] < uses[v])
			}
		}
	}
	if !stored {
		return 0, nil
	}
	return from, breaks
}

// isNestedAfterStore reports whether jump is within two Ifs of the loop, and the outer one stores to an array or to shared memory.
func isNestedAfterStore(jump, loop *ir.Instr, effects ir.Effects) bool {
	for _, top := range loop.Blocks[0].Instrs {
		holds, stores := false, false
		for in := range top.All() {
			holds, stores = holds || in == jump, stores || writesMemory(effects, in)
		}
		if holds {
			return stores && !slices.ContainsFunc(top.Blocks, func(arm *ir.Block) bool { return arm.Last() == jump })
		}
	}
	return false
}

// isMemory reports whether FXC keeps v in memory, and orders its accesses in a dependency chain, rather than in registers.
func isMemory(v *ir.Var) bool { return !v.IsPrivate() || v.Type.HoldsArray() }

func writesMemory(effects ir.Effects, in *ir.Instr) (found bool) {
	effects.Accesses(in, func(v *ir.Var, write bool) { found = found || write && isMemory(v) })
	return found
}

// joinBreaks puts the loop's body, from the given statement on, in a scope that its breaks leave for one at the end.
func joinBreaks(e *jumps.Rewriter, loop *ir.Instr, from int) {
	body, done := loop.Blocks[0], e.Func.NewLocal("leave", ir.Bool)
	scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{{Instrs: slices.Clone(body.Instrs[from:])}}}
	var retarget func(b *ir.Block)
	retarget = func(b *ir.Block) {
		for _, in := range b.Instrs {
			for _, inner := range in.Blocks {
				retarget(inner)
			}
		}
		if jump := b.Jump(); jump != nil && jumps.ExitOf(jump) == jumps.Break(loop) {
			e.TakeJump(b, false)
			e.Store(done, e.Bool(true))
			e.Jump(ir.OpBreak, scope)
		}
	}
	retarget(scope.Blocks[0])
	body.Instrs = body.Instrs[:from]
	e.At(body, loop)
	e.Store(done, e.Bool(false))
	e.Append(scope)
	e.If(e.Load(done), func() { e.Jump(ir.OpBreak, loop) }, nil)
}
