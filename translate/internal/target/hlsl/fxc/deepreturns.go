package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DeepReturns gives a single return to each function whose returns FXC would get wrong:
//
//   - A helper that returns from within two loops. Called from a loop, it can run the wrong number of iterations.
//   - A helper that returns from within one loop and writes shared memory or its caller's array. See OneBreak.
//   - A helper that returns an array early. FXC may take the elements for uninitialized (X4000).
//   - Any function with a loop that only a return leaves. FXC aborts.
//   - Any function with a branch that writes shared memory and returns. FXC aborts if it finds that the branch is always taken.
var DeepReturns = pass.Pass{Name: "deep-returns", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	effects := m.Effects()
	for _, f := range m.Funcs {
		loops := 2
		for v := range effects[f].Writes {
			if isMemory(v) {
				loops = 1
			}
		}
		deep := returnsWithin(f.Body, loops) || f.Result != nil && f.Result.HoldsArray() && f.ReturnsEarly()
		if deep && f != m.Entry() || hasReturningLoop(f) || writesAndReturns(f, effects) {
			jumps.OneReturn(m, f)
		}
	}
}}

// returnsWithin reports whether b has a return inside at least the given number of loops.
func returnsWithin(b *ir.Block, loops int) bool {
	for _, in := range b.Instrs {
		left := loops
		if in.Op == ir.OpLoop {
			left--
		}
		for _, inner := range in.Blocks {
			if returnsWithin(inner, left) {
				return true
			}
		}
	}
	jump := b.Jump()
	return loops <= 0 && jump != nil && jump.Op == ir.OpReturn
}

// hasReturningLoop reports whether f has a loop that a return leaves, and no break or continue.
func hasReturningLoop(f *ir.Func) (found bool) {
	jumps.EachLoop(f.Body, func(loop *ir.Instr) {
		inside, returns, breaks := map[*ir.Instr]bool{}, false, false
		for in := range loop.All() {
			if len(in.Blocks) > 0 {
				inside[in] = true
			}
			returns = returns || in.Op == ir.OpReturn
			breaks = breaks || in.Target != nil && (!inside[in.Target] || jumps.ExitOf(in) == jumps.Break(loop))
		}
		found = found || returns && !breaks
	})
	return found
}

// writesAndReturns reports whether an arm of a branch in f writes shared memory, and ends in a return.
func writesAndReturns(f *ir.Func, effects ir.Effects) bool {
	for in := range f.Body.All() {
		for _, arm := range in.Blocks {
			if last := arm.Last(); last == nil || last.Op != ir.OpReturn {
				continue
			}
			for x := range arm.All() {
				if effects.WritesShared(x) {
					return true
				}
			}
		}
	}
	return false
}
