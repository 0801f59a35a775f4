package hlsl

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Bounds on the loops that FXC is told to unroll.
const (
	maxForcedPasses = 9
	maxForcedSize   = 3000 // operations, once they are unrolled
)

// unrolledLoops returns the nests of short loops that store to a local array. FXC can crash
// on an array that such loops carry, or lose a store to it. Unrolled, they carry none.
func (w *writer) unrolledLoops() map[*ir.Instr]bool {
	unrolled := map[*ir.Instr]bool{}
	for loop := range w.Module.All() {
		if loop.Op != ir.OpLoop || unrolled[loop] {
			continue
		}
		nest, room, carries := &ir.Block{Instrs: []*ir.Instr{loop}}, maxForcedSize, false
		if !w.fitsUnrolled(nest, 1, &room) {
			continue
		}
		for in := range nest.All() {
			w.Effects.Accesses(in, func(v *ir.Var, write bool) { carries = carries || write && v.IsPrivate() && pass.HoldsArray(v.Type) })
		}
		for in := range nest.All() {
			if carries && in.Op == ir.OpLoop {
				unrolled[in] = true
			}
		}
	}
	return unrolled
}

// fitsUnrolled reports whether b and its callees have only short loops, and fit in room that many times. It uses room up.
func (w *writer) fitsUnrolled(b *ir.Block, times int, room *int) bool {
	for _, in := range b.Instrs {
		blocks, passes := in.Blocks, 1
		switch in.Op {
		case ir.OpCall:
			blocks = []*ir.Block{in.Callee.Body}
		case ir.OpLoop:
			passes = w.trips[in].Most
		}
		if *room -= times; *room < 0 || passes == 0 || passes > maxForcedPasses {
			return false
		}
		for _, inner := range blocks {
			if !w.fitsUnrolled(inner, times*passes, room) {
				return false
			}
		}
	}
	return true
}
