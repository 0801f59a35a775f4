package hlsl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Bounds on the loops that FXC is told to unroll.
const (
	maxForcedPasses = 9
	maxForcedSize   = 3000 // operations, once they are unrolled
)

// unrolledLoops returns the nests of short loops that store to a fixed element of a local array, and the
// short loops that set an array as they leave. FXC can crash on such an array, or lose the store.
// Told to unroll every short loop over an array, it fails on more programs than that mends.
func (w *writer) unrolledLoops() map[*ir.Instr]bool {
	unrolled := map[*ir.Instr]bool{}
	for loop := range w.Module.All() {
		if loop.Op != ir.OpLoop || unrolled[loop] {
			continue
		}
		nest, room := &ir.Block{Instrs: []*ir.Instr{loop}}, maxForcedSize
		if !w.fitsUnrolled(nest, 1, &room) {
			continue
		}
		var loops []*ir.Instr
		carries := false
		for in := range nest.All() {
			if in.Op == ir.OpLoop {
				loops = append(loops, in)
			}
			carries = carries || in.Op == ir.OpStore && in.Var.IsPrivate() && in.Var.Type.Kind == ir.KindArray && len(in.Path()) > 0 && in.Args[0].IsConst()
		}
		for _, in := range loops {
			unrolled[in] = carries && len(loops) > 1 || len(loops) == 1 && leavesWithArray(nest)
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

// leavesWithArray reports whether a branch in b gives a local array a constant, and then breaks.
func leavesWithArray(b *ir.Block) bool {
	for branch := range b.All() {
		for _, arm := range branch.Blocks {
			if jump := arm.Jump(); jump != nil && jump.Op == ir.OpBreak && slices.ContainsFunc(arm.Instrs, func(in *ir.Instr) bool {
				return in.Op == ir.OpStore && in.Var.IsPrivate() && in.Stored().IsConst() && in.Stored().Type.Kind == ir.KindArray
			}) {
				return true
			}
		}
	}
	return false
}
