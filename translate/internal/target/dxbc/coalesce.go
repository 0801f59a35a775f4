package dxbc

import "slices"

// coalesce makes one temp of the two sides of each copy, unless one is written while the other holds another value.
// Selection copies each variable that is loaded or stored, so most moves go here.
func (p *program) coalesce() {
	lives := p.definedLives()
	same := make([]temp, len(p.temps)) // what each has become, or 0
	var find func(temp) temp
	find = func(t temp) temp {
		if same[t] == 0 {
			return t
		}
		same[t] = find(same[t])
		return same[t]
	}
	spoils := func(a, b temp) bool {
		return slices.ContainsFunc(lives[a].writes, func(at point) bool {
			_, from, isCopy := p.instrs[at/2].asCopy()
			return lives[b].covers(at) && !(isCopy && (find(from) == a || find(from) == b))
		})
	}
	for _, in := range p.instrs {
		to, from, ok := in.asCopy()
		a, b := find(to), find(from)
		if !ok || a == b || p.temps[a].pinned || p.temps[b].pinned || spoils(a, b) || spoils(b, a) {
			continue
		}
		// The copy is gone, and with it a write that no later test need look at.
		same[a] = b
		lives[b].writes = slices.DeleteFunc(append(lives[b].writes, lives[a].writes...), func(at point) bool { return p.instrs[at/2] == in })
		lives[b].spans = append(lives[b].spans, lives[a].spans...)
		lives[b].tidy()
	}
	p.instrs = slices.DeleteFunc(p.instrs, func(in *instr) bool {
		for t := range in.temps() {
			*t = find(*t)
		}
		to, from, ok := in.asCopy()
		return ok && to == from
	})
}

// definedLives returns the lives of the temps, once it has zeroed those that some path would read unwritten.
// The IR has such a path where only a flag tells that it is never taken, and drivers may crash on it.
func (p *program) definedLives() []life {
	lives := p.liveness()
	var zeroing []*instr
	for t, l := range lives {
		if l.undefined {
			zeroing = append(zeroing, move(word{temp: temp(t)}, immediate(0)))
		}
	}
	if zeroing == nil {
		return lives
	}
	p.instrs = append(zeroing, p.instrs...)
	return p.liveness()
}
