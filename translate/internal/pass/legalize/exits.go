package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// hasManyJumps reports whether so many jumps in b take the exit that a driver,
// which puts all that follows each under a branch, would nest them too deep.
func hasManyJumps(b *ir.Block, exit jumps.Exit) bool {
	n := 0
	for in := range b.All() {
		if jumps.ExitOf(in) == exit {
			n++
		}
	}
	return n > maxChain
}

// Exits structurizes control flow. It leaves only the jumps that every target has: a break or a continue of
// the innermost loop. Scopes become if and else where they can, and the other
// exits set a flag each, since one shared state variable would taint the
// uniformity of them all. A loop's post statement becomes its second block.
var Exits = pass.Pass{Name: "exits", Precedes: ir.SimpleJumps, Leaves: ir.SimpleJumps, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		if hasManyJumps(f.Body, jumps.Return) {
			jumps.OneReturn(m, f)
		}
		e := jumps.NewRewriter(ir.NewBuilder(m, f))
		shortenJumps(f.Body)
		jumps.EachLoop(f.Body, postAfterScope)
		shortenJumps(f.Body)
		jumps.EachLoop(f.Body, func(loop *ir.Instr) {
			if hasManyJumps(loop.Blocks[0], jumps.Continue(loop)) {
				jumps.NoContinue(loop)
			}
		})
		e.BreakInnermost()
		e.RemoveScopes(f.Body)
		jumps.EachLoop(f.Body, postAtEnd)
		e.TidyIfs(f.Body)
		pass.DropUnused(f)
	}
}}

// shortenJumps drops each jump that goes where control would fall anyway, and
// turns one that goes where a loop's end leads into a break of that loop.
func shortenJumps(body *ir.Block) {
	same := map[jumps.Exit]*ir.Instr{} // the innermost loop whose break is that exit
	// atEnd lists the exits that do the same as falling off the block.
	var walk func(block *ir.Block, atEnd []jumps.Exit)
	walk = func(block *ir.Block, atEnd []jumps.Exit) {
		if jump := block.Jump(); jump != nil && jump.Target != nil {
			if slices.Contains(atEnd, jumps.ExitOf(jump)) {
				block.Instrs = block.Instrs[:len(block.Instrs)-1]
			} else if loop := same[jumps.ExitOf(jump)]; loop != nil {
				jump.Op, jump.Target = ir.OpBreak, loop
			}
		}
		for i, in := range block.Instrs {
			var after []jumps.Exit
			if i == len(block.Instrs)-1 {
				after = atEnd
			}
			switch in.Op {
			case ir.OpIf:
				walk(in.Blocks[0], after)
				walk(in.Blocks[1], after)
			case ir.OpScope:
				walk(in.Blocks[0], append(slices.Clip(after), jumps.Break(in)))
			case ir.OpLoop:
				for _, exit := range after {
					same[exit] = in
				}
				walk(in.Blocks[0], []jumps.Exit{jumps.Continue(in)})
				for _, exit := range after {
					delete(same, exit)
				}
			}
		}
	}
	walk(body, nil)
}
