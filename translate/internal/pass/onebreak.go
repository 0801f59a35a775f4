package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// OneBreak joins the breaks that follow a loop's first store to a local array. FXC takes
// an array's value after a loop from the last break alone, and so drops the store in
//
//	for (...) { if (...) { a[0] = x; break; } if (...) break; }
//
// It runs after Exits.
var OneBreak = Pass{"one break", func(m *ir.Module) {
	for _, f := range m.Funcs {
		uses := arrayUses(f.Body)
		if len(uses) == 0 {
			continue
		}
		e, changed := exitLowering{Builder: ir.NewBuilder(m, f), flags: map[jumpExit]*ir.Var{}}, false
		eachLoop(f.Body, func(loop *ir.Instr) {
			if from, breaks := breaksAfterStore(loop, uses); len(breaks) > 1 {
				e.joinBreaks(loop, from)
				changed = true
			}
		})
		if changed {
			e.removeScopes(f.Body)
			e.tidyIfs(f.Body)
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

// breaksAfterStore finds the first statement of the loop's body that may
// change an array which outlives the loop, and the breaks from there on.
func breaksAfterStore(loop *ir.Instr, uses map[*ir.Var]int) (from int, breaks []*ir.Instr) {
	body := loop.Blocks[0]
	inside, stored := arrayUses(body), false
	for i := range body.Instrs {
		if !stored {
			from, breaks = i, nil
		}
		for in := range body.Instrs[i].All() {
			if exitOf(in) == (jumpExit{ir.OpBreak, loop}) {
				breaks = append(breaks, in)
			}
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

// joinBreaks puts the loop's body, from the given statement on, in a scope that its breaks leave for one at the end.
func (e *exitLowering) joinBreaks(loop *ir.Instr, from int) {
	body, done := loop.Blocks[0], e.Func.NewLocal("leave", ir.Bool)
	scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{{Instrs: slices.Clone(body.Instrs[from:])}}}
	var retarget func(b *ir.Block)
	retarget = func(b *ir.Block) {
		for _, in := range b.Instrs {
			for _, inner := range in.Blocks {
				retarget(inner)
			}
		}
		if jump := b.Jump(); jump != nil && exitOf(jump) == (jumpExit{ir.OpBreak, loop}) {
			e.takeJump(b, false)
			e.Store(done, e.Bool(true))
			e.Jump(ir.OpBreak, scope)
		}
	}
	retarget(scope.Blocks[0])
	body.Instrs = body.Instrs[:from]
	e.at(body, loop)
	e.Store(done, e.Bool(false))
	e.Append(scope)
	e.If(e.Load(done), func() { e.Jump(ir.OpBreak, loop) }, nil)
}
