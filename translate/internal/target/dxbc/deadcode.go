package dxbc

import "slices"

// A lane is one word of an instruction's result.
type lane struct {
	in *instr
	i  int
}

// dropDeadWords removes each word of a result that nothing needs, and the instructions that have none left.
// Selection leaves many: the product that went into a mad, and the components of a texel that are never read.
func (p *program) dropDeadWords() {
	writers, needed := make([][]lane, len(p.temps)), make([]bool, len(p.temps))
	var work []lane
	need := func(t temp) {
		if !needed[t] {
			needed[t], work = true, append(work, writers[t]...)
		}
	}
	isPure := func(in *instr) bool {
		return in.result() != nil && in.result()[0].file == fileTemp && !in.op.isAtomic()
	}
	for _, in := range p.instrs {
		for i, w := range in.result() {
			if isPure(in) {
				writers[w.temp] = append(writers[w.temp], lane{in, i})
			}
		}
	}
	for _, in := range p.instrs {
		if !isPure(in) {
			for t := range in.temps() {
				need(*t)
			}
		}
	}
	for len(work) > 0 {
		l := work[len(work)-1]
		work = work[:len(work)-1]
		for _, o := range l.in.operands {
			for i, w := range o.words {
				// The halves of a double are written together.
				if i == l.i || o.shape > swizzled || p.temps[l.in.result()[0].temp].pinned {
					need(w.temp)
				}
			}
		}
	}
	p.instrs = slices.DeleteFunc(p.instrs, func(in *instr) bool {
		if !isPure(in) {
			return false
		}
		for i := len(in.result()) - 1; i >= 0; i-- {
			if needed[in.result()[i].temp] {
				continue
			}
			for k, o := range in.operands {
				if o.shape <= swizzled {
					in.operands[k].words = slices.Delete(o.words, i, i+1)
				}
			}
		}
		return len(in.result()) == 0
	})
}

// writeInPlace makes an instruction write to an output, or saturate, where that is all that moves do with its result.
func (p *program) writeInPlace() {
	writes, reads, reader := make([]int, len(p.temps)), make([]int, len(p.temps)), make([]int, len(p.temps))
	for i, in := range p.instrs {
		for t, isWrite := range in.temps() {
			if isWrite {
				writes[*t]++
			} else {
				reads[*t], reader[*t] = reads[*t]+1, i
			}
		}
	}
	// movedTo returns where the one use of w puts it, if that can be done at the instruction that writes w.
	movedTo := func(w word, from int) (to word, controls uint32, ok bool) {
		if !w.isTemp() || writes[w.temp] != 1 || reads[w.temp] != 1 || p.temps[w.temp].pinned || reader[w.temp] <= from {
			return
		}
		mov := p.instrs[reader[w.temp]]
		if mov == nil || mov.op != opMov || len(mov.result()) != 1 || mov.operands[1].words[0] != w {
			return
		}
		to = mov.result()[0]
		if to.file == fileTemp {
			return to, mov.controls, mov.controls == saturate
		}
		return to, mov.controls, to.file == fileOutput && !slices.ContainsFunc(p.instrs[from:reader[w.temp]], func(in *instr) bool {
			return in != nil && (in.op.isControl() || slices.Contains(in.result(), to))
		})
	}
	for i := 0; i < len(p.instrs); i++ {
		in := p.instrs[i]
		if in == nil || in.result() == nil {
			continue
		}
		var places []word
		var controls uint32
		for k, w := range in.result() {
			to, c, ok := movedTo(w, i)
			if ok && (k == 0 || c == controls && to.file == places[0].file && to.index == places[0].index) {
				places, controls = append(places, to), c
			} else {
				break
			}
		}
		if len(places) < len(in.result()) || controls != 0 && !in.op.canSaturate() {
			continue
		}
		for _, w := range in.result() {
			p.instrs[reader[w.temp]] = nil
		}
		in.operands[0].words, in.controls = places, in.controls|controls
		i-- // what has been saturated may go on to an output
	}
	p.instrs = slices.DeleteFunc(p.instrs, func(in *instr) bool { return in == nil })
}
