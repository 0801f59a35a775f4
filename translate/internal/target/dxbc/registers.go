package dxbc

import (
	"cmp"
	"slices"
)

// assignRegisters takes a program from selection to one that can be encoded.
func (p *program) assignRegisters() {
	p.dropDeadWords()
	p.writeInPlace()
	p.coalesce()
	g := newGroups(p)
	g.pack()
	g.orderOperands()
	g.merge()
	p.allocate(g)
}

// allocate gives each group of temps components of one register, by a linear scan.
func (p *program) allocate(g *groups) {
	lives := p.liveness()
	members := make([][]temp, len(p.temps))
	var order []temp // the groups
	for t := range temp(len(p.temps)) {
		if len(lives[t].spans) > 0 {
			root := g.find(t)
			if members[root] = append(members[root], t); len(members[root]) == 1 {
				order = append(order, root)
			}
		}
	}
	byStart := func(a, b temp) int { return cmp.Compare(lives[a].start(), lives[b].start()) }
	for _, root := range order {
		slices.SortStableFunc(members[root], byStart)
	}
	slices.SortStableFunc(order, func(a, b temp) int { return byStart(members[a][0], members[b][0]) })

	var freeFrom [][4]point // by register
	fits := func(group []temp, register int) bool {
		free := freeFrom[register]
		for _, t := range group {
			info := &p.temps[t]
			if !info.pinned {
				info.component = uint8(max(0, slices.IndexFunc(free[:], func(from point) bool { return from <= lives[t].start() })))
			}
			if free[info.component] > lives[t].start() {
				return false
			}
			free[info.component], info.register = never, uint32(register)
		}
		return true
	}
	for _, root := range order {
		register := 0
		for ; ; register++ {
			if register == len(freeFrom) {
				freeFrom = append(freeFrom, [4]point{})
			}
			if fits(members[root], register) {
				break
			}
		}
		for _, t := range members[root] {
			freeFrom[register][p.temps[t].component] = lives[t].end() + 1
		}
	}
	p.numRegisters = uint32(len(freeFrom))
}
