// Package capacity proves, by symbolic execution, that an append stays within the capacity of its slice.
package capacity

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// Overflows returns each OpFits that it cannot show to hold. It takes the module as lowering leaves it.
//
// It runs the shader on symbolic integers, down both arms of each branch. At first it runs a loop once, with
// fresh symbols in the variables that the loop changes, which is enough where the code tests len against cap.
// If a length is then unknown because of a loop, it starts again and unrolls that loop.
func Overflows(m *ir.Module) (unproven []*ir.Instr) {
	e := newExecutor(m)
	for again := e.hasFits[m.Entry()]; again; {
		before := len(e.unrolled)
		e.run()
		if unproven == nil {
			unproven = e.unproven
		} else if e.steps < maxSteps { // a proof from either run is enough
			unproven = slices.DeleteFunc(unproven, func(in *ir.Instr) bool { return !slices.Contains(e.unproven, in) })
		}
		again = len(unproven) > 0 && len(e.unrolled) > before
	}
	return unproven
}

const (
	maxIterations = 1 << 12 // of one loop that is unrolled
	maxSteps      = 1 << 21 // in one run
)

// An executor runs a module symbolically.
type executor struct {
	m        *ir.Module
	hasFits  map[*ir.Func]bool
	rank     map[*ir.Var]int
	unrolled map[*ir.Instr]bool             // the loops whose iterations are run one by one
	changes  map[*ir.Instr]map[*ir.Var]bool // what each of the others has been seen to change

	// These last for one run.
	steps    int
	unproven []*ir.Instr
	failures int // of an OpFits, counting each time
	symbols  int
	named    map[string]*symbol // by the operation that gives it
	values   map[*ir.Instr]symbolic
	refs     map[*ir.Var]*ir.Var  // what each Ref parameter stands for
	arrivals map[jumps.Exit]*path // the paths that have jumped, joined; a return's has no target
}

func newExecutor(m *ir.Module) *executor {
	e := &executor{m: m, hasFits: map[*ir.Func]bool{}, rank: map[*ir.Var]int{}, unrolled: map[*ir.Instr]bool{}, changes: map[*ir.Instr]map[*ir.Var]bool{}}
	for _, f := range m.Funcs {
		for in := range f.Body.All() {
			if in.Op == ir.OpFits || in.Op == ir.OpCall && e.hasFits[in.Callee] {
				e.hasFits[f] = true
			}
			if in.Var != nil && e.rank[in.Var] == 0 {
				e.rank[in.Var] = len(e.rank) + 1
			}
		}
	}
	return e
}

func (e *executor) run() {
	e.steps, e.unproven = 0, nil
	e.named, e.values, e.refs, e.arrivals = map[string]*symbol{}, map[*ir.Instr]symbolic{}, map[*ir.Var]*ir.Var{}, map[jumps.Exit]*path{}
	e.block(e.m.Entry().Body, &path{constraints{narrowed: map[*symbol]ranges.Interval{}}, map[*ir.Var][]stored{}})
	if e.steps < maxSteps {
		return
	}
	for in := range e.m.All() {
		if in.Op == ir.OpFits {
			e.markUnproven(in)
		}
	}
}

func (e *executor) markUnproven(in *ir.Instr) {
	if e.failures++; !slices.Contains(e.unproven, in) {
		e.unproven = append(e.unproven, in)
	}
}

// block runs b, and returns the path that falls off its end, or nil.
func (e *executor) block(b *ir.Block, p *path) *path {
	for _, in := range b.Instrs {
		if e.steps++; p == nil || p.impossible || e.steps >= maxSteps {
			return nil
		}
		p = e.instr(in, p)
	}
	if p != nil && p.impossible {
		return nil
	}
	return p
}

// returned holds a function's result, from its returns to its call.
var returned = &ir.Var{Space: ir.Local}

func (e *executor) instr(in *ir.Instr, p *path) *path {
	switch in.Op {
	case ir.OpIf:
		cond, otherwise := e.number(in.Args[0]), p.clone()
		p.assume(cond.plus(-1))
		otherwise.assume(cond.negated())
		return e.join(e.block(in.Blocks[0], p), e.block(in.Blocks[1], otherwise))
	case ir.OpScope:
		return e.join(e.block(in.Blocks[0], p), e.arrived(ir.OpBreak, in))
	case ir.OpLoop:
		e.loop(in, p)
		return e.arrived(ir.OpBreak, in)
	case ir.OpReturn, ir.OpBreak, ir.OpContinue:
		if len(in.Args) > 0 {
			p.store(returned, nil, e.value(in.Args[0]))
		}
		e.arrivals[jumps.ExitOf(in)] = e.join(e.arrivals[jumps.ExitOf(in)], p)
		return nil
	case ir.OpKill:
		return nil
	case ir.OpCall:
		return e.call(in, p)
	case ir.OpAssume:
		x := e.number(in.Args[0])
		p.assume(x)
		p.assume(e.number(in.Args[1]).minus(x))
	case ir.OpFits:
		e.fits(in, p)
	case ir.OpStore:
		if in.Var.IsPrivate() {
			p.store(e.variable(in.Var), e.numbers(in.Path()), e.value(in.Stored()))
		}
	default:
		if in.Type != nil {
			e.values[in] = e.compute(in, p)
		}
	}
	return p
}

func (e *executor) fits(in *ir.Instr, p *path) {
	spare := e.number(in.Args[2]).minus(e.number(in.Args[0])).minus(e.number(in.Args[1]))
	if p.proves(spare) {
		return
	}
	e.markUnproven(in)
	for _, loop := range loopsOf(spare) {
		e.unrolled[loop] = true
	}
}

// arrived returns, and forgets, the paths that have taken a jump.
func (e *executor) arrived(op ir.Op, target *ir.Instr) *path {
	p := e.arrivals[jumps.Exit{Op: op, Target: target}]
	delete(e.arrivals, jumps.Exit{Op: op, Target: target})
	return p
}

func (e *executor) loop(loop *ir.Instr, p *path) {
	iterate := func(p *path) *path { return e.join(e.block(loop.Blocks[0], p), e.arrived(ir.OpContinue, loop)) }
	failures := e.failures
	for n := 0; e.unrolled[loop] && p != nil && n < maxIterations && (n == 0 || e.failures == failures); n++ {
		p = iterate(p)
	}
	if e.changes[loop] == nil {
		e.changes[loop] = map[*ir.Var]bool{}
	}
	for changes, grew := e.changes[loop], p != nil; grew; {
		head := e.havoc(p, changes, loop)
		end := iterate(head.clone())
		grew = false
		for v := range head.memory {
			if end != nil && !changes[v] && !end.keeps(head, v) {
				changes[v], grew = true, true
			}
		}
	}
}

func (e *executor) call(in *ir.Instr, p *path) *path {
	f := in.Callee
	givesCount := in.Type != nil && (ranges.Tracks(in.Type) || in.Type.Synthetic)
	if !e.hasFits[f] && (!givesCount || e.steps > maxSteps/2) {
		for v := range in.Vars() {
			delete(p.memory, e.variable(v))
		}
		e.values[in] = e.unknown(in.Type)
		return p
	}
	for i, param := range f.Params {
		if param.Op == ir.OpRef {
			e.refs[param.Var] = e.variable(in.Args[i].Var)
		} else {
			e.values[param] = e.value(in.Args[i])
		}
	}
	outer := e.arrived(ir.OpReturn, nil)
	p = e.join(e.block(f.Body, p), e.arrived(ir.OpReturn, nil))
	e.arrivals[jumps.Return] = outer
	if p == nil {
		return nil
	}
	if in.Type != nil {
		e.values[in] = e.load(p, returned, nil, in.Type)
	}
	delete(p.memory, returned)
	for _, v := range f.Locals {
		delete(p.memory, v)
	}
	return p
}

func (e *executor) variable(v *ir.Var) *ir.Var {
	if v.Space == ir.Ref {
		return e.refs[v]
	}
	return v
}
