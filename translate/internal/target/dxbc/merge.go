package dxbc

import "slices"

// mergeWindow is how many instructions apart two may lie, and be merged.
const mergeWindow = 32

// merge makes one instruction of like lanewise ones, where their operands can share registers.
// A register is soon full, so the first round is for those whose sources lie together already.
func (g *groups) merge() {
	for _, joinsSources := range []bool{false, true} {
		var done []*instr
		for _, in := range g.instrs {
			done = g.mergeInto(done, in, joinsSources)
		}
		g.instrs = done
	}
}

// mergeInto adds in to the instructions before it. Either it moves up to its like, or that moves down to it.
func (g *groups) mergeInto(done []*instr, in *instr, joinsSources bool) []*instr {
	if !isMergeable(in) {
		return append(done, in)
	}
	canRise := true
	for i := len(done) - 1; i >= max(0, len(done)-mergeWindow) && !done[i].op.isControl(); i-- {
		other := done[i]
		if areAlike(other, in) && !dependsOn(in, other) {
			canSink := func() bool {
				return !slices.ContainsFunc(done[i+1:], func(x *instr) bool { return conflict(other, x) })
			}
			if (canRise || canSink()) && g.combine(other, in, joinsSources) {
				if !canRise {
					return append(slices.Delete(done, i, i+1), other)
				}
				return done
			}
		}
		canRise = canRise && !conflict(other, in)
	}
	return append(done, in)
}

// isMergeable leaves out the moves of indexed registers, whose order the words do not show.
func isMergeable(in *instr) bool {
	return in.isLanewise() && len(in.result()) < 4 &&
		!slices.ContainsFunc(in.operands, func(o operand) bool { return o.words[0].file == fileIndexable })
}

func areAlike(a, b *instr) bool {
	return a.op == b.op && a.controls == b.controls && a.precise == b.precise && len(a.result())+len(b.result()) <= 4 && isMergeable(a)
}

// dependsOn reports whether in reads or writes what earlier writes.
func dependsOn(in, earlier *instr) bool {
	for _, w := range earlier.result() {
		if w.file != fileTemp {
			if slices.Contains(in.result(), w) {
				return true
			}
			continue
		}
		for t := range in.temps() {
			if *t == w.temp {
				return true
			}
		}
	}
	return false
}

func conflict(a, b *instr) bool { return dependsOn(a, b) || dependsOn(b, a) }

// combine adds the lanes of b to a, if it can.
func (g *groups) combine(a, b *instr, joinsSources bool) bool {
	joinable := func() bool {
		for i, o := range a.operands {
			if before := len(g.joins); !g.join(o.words[0], b.operands[i].words[0]) || i > 0 && !joinsSources && len(g.joins) > before {
				return false
			}
		}
		return true
	}
	if !g.try(joinable) {
		return false
	}
	for i, o := range b.operands {
		a.operands[i].words = append(a.operands[i].words, o.words...)
	}
	return true
}
