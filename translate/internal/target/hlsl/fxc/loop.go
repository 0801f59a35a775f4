package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// A loop may be unrolled if its condition is tested more than minUnrolled and at most maxUnrolled times.
const minUnrolled, maxUnrolled = 2, 33

// LoopPrefix returns the attributes that keep FXC from going wrong on a loop.
//
// Without [loop] it tries for minutes to unroll a long or unbounded one, and then
// fails (X3511) if the loop samples a texture or indexes an array. It can fail in the same way on a loop of one iteration.
//
// Without [fastopt] it simulates the iterations, and loses track of an exit that it can
// decide on only some of them. After
//
//	for (i = 0; i < 2; i++) { if (i > 0 && unknown) break; }
//
// it takes i to be 2. Even a plain loop gives invalid bytecode (X8000) if an exit of
// another depends on it. Only a loop that FXC must see to be uniform goes without [fastopt].
func (w *Printer) LoopPrefix(loop *ir.Instr) (prefix string) {
	count := w.trips[loop]
	if count.Most <= minUnrolled || count.Most > maxUnrolled {
		prefix = "[loop] "
	}
	if !count.Finite || !w.isPlainAndConvergent(loop) {
		prefix += "[fastopt] "
	}
	return prefix
}

// isPlainAndConvergent reports whether loop has one exit, and holds a barrier or a derivative.
func (w *Printer) isPlainAndConvergent(loop *ir.Instr) bool {
	exits, convergent := 0, false
	for _, b := range loop.Blocks {
		for in := range b.All() {
			convergent = convergent || w.Effects.IsConvergent(in)
			if in.Op == ir.OpReturn || in.Op == ir.OpKill || in.Op == ir.OpBreak && in.Target == loop {
				exits++
			}
		}
	}
	return exits == 1 && convergent
}
