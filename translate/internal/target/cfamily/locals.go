package cfamily

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// locals says where a function's variables are declared: before the first
// statement that needs them, in the narrowest block that holds every access.
// One that may be read before it is wholly assigned might carry a value round
// a loop, and so is declared outside them all.
type locals struct {
	before map[*ir.Instr][]*ir.Var
	spans  map[*ir.Var]*span
	end    map[*ir.Instr]int // the clock after each loop
	clock  int

	assigned map[*ir.Var]bool
	log      []*ir.Var               // the keys of assigned, oldest first
	loops    map[*ir.Instr]*meetings // what is assigned at every break
}

// A span is the part of a function that uses a variable.
type span struct {
	first *point // in the block that holds all accesses
	last  int
	unset bool // some read may come before a whole store
}

// A point is an instruction, and the chain of those that it is inside.
type point struct {
	in    *ir.Instr
	block *ir.Block
	outer *point
	depth int
}

// meetings holds the variables that all paths to one place have assigned since a mark in the log.
type meetings struct {
	mark    int
	reached bool
	vars    []*ir.Var
}

func placeLocals(f *ir.Func) *locals {
	l := &locals{
		before: map[*ir.Instr][]*ir.Var{}, spans: map[*ir.Var]*span{}, end: map[*ir.Instr]int{},
		assigned: map[*ir.Var]bool{}, loops: map[*ir.Instr]*meetings{},
	}
	l.walk(f.Body, nil, 0)
	for _, v := range f.Locals {
		s := l.spans[v]
		if s == nil {
			continue
		}
		for at := s.first.outer; at != nil && s.unset; at = at.outer {
			if at.in.Op == ir.OpLoop {
				s.first = at
			}
		}
		l.before[s.first.in] = append(l.before[s.first.in], v)
	}
	return l
}

// walk reports whether control can run off the end of b.
func (l *locals) walk(b *ir.Block, outer *point, depth int) bool {
	goesOn := true
	for _, in := range b.Instrs {
		l.clock++
		at := &point{in, b, outer, depth}
		for v := range in.Vars() {
			if v.Space == ir.Local {
				l.access(v, at)
			}
		}
		if in.Op == ir.OpBreak {
			l.meet(l.loops[in.Target])
		}
		if in.Op.IsJump() || len(in.Blocks) > 0 && !l.construct(at) {
			goesOn = false
		}
	}
	return goesOn
}

func (l *locals) construct(at *point) bool {
	in, after := at.in, &meetings{mark: len(l.log)}
	l.loops[in] = after
	for _, inner := range in.Blocks {
		if l.walk(inner, at, at.depth+1) && in.Op != ir.OpLoop {
			l.meet(after)
		}
		for _, v := range l.log[after.mark:] {
			delete(l.assigned, v)
		}
		l.log = l.log[:after.mark]
	}
	for _, v := range after.vars {
		l.assign(v)
	}
	l.end[in] = l.clock
	return after.reached
}

func (l *locals) meet(m *meetings) {
	if !m.reached {
		m.reached, m.vars = true, slices.Clone(l.log[m.mark:])
	}
	m.vars = slices.DeleteFunc(m.vars, func(v *ir.Var) bool { return !l.assigned[v] })
}

func (l *locals) assign(v *ir.Var) {
	if !l.assigned[v] {
		l.assigned[v] = true
		l.log = append(l.log, v)
	}
}

func (l *locals) access(v *ir.Var, at *point) {
	s := l.spans[v]
	if s == nil {
		s = &span{first: at}
		l.spans[v] = s
	}
	s.last = l.clock

	if assigns(at.in, v) {
		l.assign(v)
	}
	s.unset = s.unset || !l.assigned[v]
	for at.block != s.first.block {
		if at.depth > s.first.depth {
			at = at.outer
		} else {
			s.first = s.first.outer
		}
	}
}

// assigns reports whether in stores the whole of v.
func assigns(in *ir.Instr, v *ir.Var) bool {
	return in.Op == ir.OpStore && in.Var == v && len(in.Args) == 1
}

// Initializes reports whether in is a store that is printed as its variable's declaration.
func (p *Printer) Initializes(in *ir.Instr) bool {
	return slices.ContainsFunc(p.locals.before[in], func(v *ir.Var) bool { return assigns(in, v) })
}
