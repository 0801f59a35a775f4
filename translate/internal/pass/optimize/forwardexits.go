package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An exitValues records, at each exit of a construct, the values of the locals that the construct writes.
// A local that has the same constant at every exit is known afterwards. One that equals another local at every
// exit is read from that one, which removes the copies that lowering makes of values that outlive a loop.
type exitValues struct {
	vars   []*ir.Var
	values map[*ir.Var][maxExits]*ir.Instr
	exits  int
}

const (
	maxExits       = 6
	maxExitTracked = 64
)

func (fw *forwarder) watchExits(in *ir.Instr, changed []map[written]bool) {
	e := &exitValues{values: map[*ir.Var][maxExits]*ir.Instr{}}
	for _, set := range changed {
		if len(set) > maxExitTracked {
			return
		}
		for w := range set {
			if w.v != nil && w.v.Space == ir.Local && w.member == nil && !slices.Contains(e.vars, w.v) {
				e.vars = append(e.vars, w.v)
			}
		}
	}
	// The order is fixed, and puts the variables of the source first so that they replace their copies.
	slices.SortFunc(e.vars, func(a, b *ir.Var) int { return fw.rank[a] - fw.rank[b] })
	fw.exits[in] = e
}

func rankLocals(f *ir.Func) map[*ir.Var]int {
	rank := make(map[*ir.Var]int, len(f.Locals))
	for i, v := range f.Locals {
		if rank[v] = i; !v.Pos.IsValid() {
			rank[v] += len(f.Locals)
		}
	}
	return rank
}

func (fw *forwarder) noteExit(from *ir.Instr) {
	e := fw.exits[from]
	if e == nil {
		return
	}
	if e.exits == maxExits {
		e.vars = nil
	}
	e.vars = slices.DeleteFunc(e.vars, func(v *ir.Var) bool {
		values := e.values[v]
		values[e.exits], _ = fw.peek(v, nil)
		e.values[v] = values
		return values[e.exits] == nil
	})
	e.exits++
}

func (fw *forwarder) joinExits(in *ir.Instr) {
	e := fw.exits[in]
	if delete(fw.exits, in); e == nil || e.exits == 0 {
		return
	}
	holders := map[[maxExits]*ir.Instr]*ir.Var{}
	for _, v := range e.vars {
		values := e.values[v]
		switch first := values[0]; {
		case !first.InBlock() && !slices.ContainsFunc(values[:e.exits], func(x *ir.Instr) bool { return x != first }):
			fw.remember(v, nil, first)
		case holders[values] != nil:
			fw.remember(v, nil, fw.load(&ir.Instr{Op: ir.OpLoad, Type: v.Type, Var: holders[values]}))
		default:
			holders[values] = v
		}
	}
}
