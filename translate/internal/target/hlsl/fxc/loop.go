package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// A compiler is left free to unroll a loop that is tested more often than the first of these, and at most the second.
const minUnrolled, maxUnrolled = 2, 33

// LoopPrefix returns the attributes that keep FXC from going wrong on a loop.
//
// Without [loop] it tries for minutes to unroll a long or unbounded one, and then
// fails (X3511) if the loop samples a texture or indexes an array. So it may on a loop of one pass.
//
// Without [fastopt] it simulates the passes, and loses track of an exit that it can
// decide on only some of them. After
//
//	for (i = 0; i < 2; i++) { if (i > 0 && unknown) break; }
//
// it takes i to be 2. Even a plain loop gives invalid bytecode (X8000) if an exit of
// another depends on it. Only one that must be seen to be uniform is still simulated.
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
