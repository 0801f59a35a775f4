package dxbc

import (
	"cmp"
	"slices"
)

// groups are the sets of temps that must share a register, since some operand names them together.
// Which component each takes is free, as every operand has a mask or a swizzle.
type groups struct {
	*program
	parent []temp // 0 for the root of a group
	size   []int
	joins  []temp // the roots that have been put under others, for undo
}

func newGroups(p *program) *groups {
	g := &groups{program: p}
	g.grow()
	for _, in := range p.instrs {
		if pair := in.result(); len(pair) == 2 && pair[0].file == fileTemp && p.temps[pair[0].temp].pinned {
			g.parent[pair[1].temp] = pair[0].temp
		}
	}
	return g
}

// grow makes a group of each new temp. Nothing can join that of a pinned one.
func (g *groups) grow() {
	for _, t := range g.temps[len(g.parent):] {
		size := 1
		if t.pinned {
			size = 4
		}
		g.parent, g.size = append(g.parent, 0), append(g.size, size)
	}
}

func (g *groups) find(t temp) temp {
	for g.parent[t] != 0 {
		t = g.parent[t]
	}
	return t
}

// join reports whether one operand can name both words, and if they are temps, sees that it can.
func (g *groups) join(x, y word) bool {
	switch {
	case x.file != y.file || x.modifier != y.modifier:
		return false
	case x.file == fileImmediate:
		return true
	case x.file != fileTemp:
		return x.index == y.index && x.of == y.of && x.temp == y.temp
	}
	a, b := g.find(x.temp), g.find(y.temp)
	if a != b && g.size[a]+g.size[b] <= 4 {
		g.parent[b], g.size[a], g.joins = a, g.size[a]+g.size[b], append(g.joins, b)
		return true
	}
	return a == b
}

// try undoes the joins of attempt if it fails.
func (g *groups) try(attempt func() bool) bool {
	mark := len(g.joins)
	if attempt() {
		return true
	}
	for _, b := range slices.Backward(g.joins[mark:]) {
		g.size[g.parent[b]], g.parent[b] = g.size[g.parent[b]]-g.size[b], 0
	}
	g.joins = g.joins[:mark]
	return false
}

func (g *groups) joinAll(words []word) bool {
	return g.try(func() bool { return all(words, func(w word) bool { return g.join(words[0], w) }) })
}

func (g *groups) fresh() word {
	w := g.newTemps(1)[0]
	g.grow()
	return w
}

// pack brings the words of each operand into one register. Results have the first claim. What cannot be joined is moved.
func (g *groups) pack() {
	for _, in := range g.instrs {
		g.joinAll(in.result())
	}
	for _, in := range g.instrs {
		for _, o := range in.operands {
			g.joinAll(o.words)
		}
	}
	var packed []*instr
	for _, in := range g.instrs {
		var after []*instr
		for _, o := range in.operands {
			switch {
			case g.joinAll(o.words):
			case o.shape == written:
				for i, w := range o.words {
					o.words[i] = g.fresh()
					after = append(after, move(w, o.words[i]))
				}
				g.joinAll(o.words)
			default:
				packed = append(packed, g.gather(o.words)...)
			}
		}
		packed = append(append(packed, in), after...)
	}
	g.instrs = packed
}

// gather changes words to lie in one register, and returns the moves that put them there. It leaves as many as it can where they are.
func (g *groups) gather(words []word) (moves []*instr) {
	// A modifier that all have stays on the operand, where it may be an integer's.
	shared := words[0].modifier
	if !all(words, func(w word) bool { return w.modifier == shared }) {
		shared = 0
	}
	sources := each(words, func(w word) word {
		w.modifier &^= shared
		return w
	})
	// around joins home where it can, and otherwise a copy. With no home, it copies every word.
	around := func(home word) bool {
		moves = nil
		copiesAll := home == word{}
		for i, w := range sources {
			if first := slices.Index(sources, w); first < i {
				words[i] = words[first]
				continue
			}
			if copiesAll || !g.join(home, w) {
				moved := g.fresh()
				moves, w, home = append(moves, move(moved, w)), moved, cmp.Or(home, moved)
				if !g.join(home, w) {
					return false
				}
			}
			words[i] = w
			words[i].modifier = shared
		}
		return true
	}
	if !slices.ContainsFunc(sources, func(home word) bool { return home.isTemp() && g.try(func() bool { return around(home) }) }) {
		around(word{})
	}
	return moves
}

// orderOperands puts an immediate second where the order is free, as FXC does. FXC would fold one that
// is then still first, or is a condition, so that goes through a register.
func (g *groups) orderOperands() {
	var ordered []*instr
	for _, in := range g.instrs {
		isFirst := func() bool { return in.operands[1].words[0].file == fileImmediate }
		if in.op.isCommutative() && isFirst() {
			in.operands[1], in.operands[2] = in.operands[2], in.operands[1]
		}
		if (in.op.isCommutative() || in.op == opMovC) && isFirst() {
			ordered = append(ordered, g.gather(in.operands[1].words)...)
		}
		ordered = append(ordered, in)
	}
	g.instrs = ordered
}
