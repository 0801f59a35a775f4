package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An activation is what a call keeps from one round of lowering to the next.
type activation struct {
	cells map[ssa.Value]*cell
	calls map[callKey]*activation
	laps  map[*node]*lap
	pools map[ssa.Value]int // the size of each variable's, if it has one
}

// reset forgets all but the sizes of the pools.
func (a *activation) reset() {
	a.cells, a.laps = nil, nil
	for _, callee := range a.calls {
		callee.reset()
	}
}

func (a *activation) setPool(site ssa.Value, size int) {
	if a.pools == nil {
		a.pools = map[ssa.Value]int{}
	}
	a.pools[site] = size
}

func (a *activation) lapOf(header *node, outer *lap) *lap {
	if a.laps[header] == nil {
		if a.laps == nil {
			a.laps = map[*node]*lap{}
		}
		a.laps[header] = &lap{outer: outer}
	}
	return a.laps[header]
}

type callKey struct {
	at, deferred ssa.Instruction
	callee       *ssa.Function
}

func (a *activation) call(key callKey) *activation {
	if a.calls[key] == nil {
		if a.calls == nil {
			a.calls = map[callKey]*activation{}
		}
		a.calls[key] = &activation{}
	}
	return a.calls[key]
}

// A frame is one call that is being lowered.
type frame struct {
	*activation
	*shape
	fn     *ssa.Function
	caller *frame
	depth  int
	args   []value // with what it captures
	node   *node

	values   map[ssa.Value]value
	arrays   map[ssa.Value]value // the address of a copy of each that is indexed
	stashes  map[int][]value
	vars     map[phiKey]*ir.Var
	incoming map[*ssa.Phi][]value
	appended map[*ssa.Phi]int64  // how many elements a finished loop has surely added to a slice
	targets  map[*node]*ir.Instr // the construct that a jump to a follower breaks out of
	repeats  map[*node]*ir.Instr // and the loop that a jump to a header continues
	reached  map[*node]bool
	pending  []*deferredCall
	running  ssa.Instruction // the Defer whose call is being lowered

	leave func(result value) // emits a return
}

// firstCopy returns the loop variable that v is a later copy of, if one variable can serve for all.
func (f *frame) firstCopy(v ssa.Value) *ssa.Alloc {
	if first := f.copies[v]; first != nil && f.pools[first] == 0 {
		return first
	}
	return nil
}

// The phis of one Go variable share an IR variable, so that the output has the source's variables.
type phiKey struct {
	declared token.Pos
	name     string
	typ      *ir.Type
}

// run lowers the body of the frame's function.
func (l *lowerer) run(f *frame) {
	if f.irreducible != nil {
		for _, instr := range slices.Backward(f.irreducible.Instrs) {
			l.at(instr.Pos())
		}
		l.errorf("goto enters a loop at more than one place, and a GPU has only structured loops; give the loop one entrance")
		f.leave(l.unknown(resultType(f.fn.Signature)))
		return
	}
	l.declareDefers()
	l.chain(f.entry)
}

// chain emits n and all that comes after it in the current block.
func (l *lowerer) chain(n *node) {
	for n != nil {
		if n.isHeader() {
			n = l.emitLoop(n)
		} else {
			n = l.emitNode(n)
		}
	}
}

// followedBy emits first within a scope for each follower, and returns the node that comes next.
func (l *lowerer) followedBy(followers []*node, first func() *node) *node {
	if len(followers) == 0 {
		return first()
	}
	last := followers[len(followers)-1]
	l.b.Nest(ir.OpScope, func(scope *ir.Instr) {
		if last.continued {
			scope.Name = ir.LoopBody
		}
		l.frame.targets[last] = scope
		l.chain(l.followedBy(followers[:len(followers)-1], first))
	})
	return l.ifReached(last)
}

func (l *lowerer) ifReached(n *node) *node {
	l.epoch++
	if l.frame.reached[n] {
		return n
	}
	return nil
}

func (l *lowerer) emitLoop(header *node) *node {
	f := l.frame
	var next *node // the first follower needs no scope, because a break leads to it
	rest := header.outer
	if len(rest) > 0 {
		next, rest = rest[0], rest[1:]
	}
	return l.followedBy(rest, func() *node {
		l.at(header.loop.start)
		l.b.Nest(ir.OpLoop, func(loop *ir.Instr) {
			f.repeats[header], f.targets[next] = loop, loop
			l.epoch++
			l.lap = f.lapOf(header, l.lap)
			l.beginPass()
			l.chain(l.emitNode(header))
			l.lap = l.lap.outer
		})
		l.checkGrowth(header)
		return l.ifReached(next)
	})
}

// emitNode emits n and what is nested in it, and returns the node that comes next.
func (l *lowerer) emitNode(n *node) *node {
	f := l.frame
	f.node = n
	var end ssa.Instruction
	for _, instr := range n.instrs {
		switch instr.(type) {
		case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Panic:
			end = instr
		default:
			l.lowerInstr(instr)
		}
	}
	return l.followedBy(n.inner, func() *node {
		l.instr = end
		switch end := end.(type) {
		case *ssa.If:
			return l.emitIf(n, l.value(end.Cond).ir)
		case *ssa.Return:
			l.at(end.Pos())
			f.leave(l.results(end.Results))
			return nil
		case *ssa.Panic:
			l.at(end.Pos())
			if l.logging() {
				l.logPanic(end)
			}
			l.endInvocation()
			return nil
		}
		return l.jump(n, n.succs[0])
	})
}

func (l *lowerer) results(values []ssa.Value) value {
	if len(values) == 1 {
		return l.value(values[0])
	}
	return value{members: l.values(values)}
}

// resultType returns a signature's one result, or else the tuple of them.
func resultType(sig *types.Signature) types.Type {
	if sig.Results().Len() == 1 {
		return sig.Results().At(0).Type()
	}
	return sig.Results()
}

func (l *lowerer) emitIf(n *node, cond *ir.Instr) *node {
	nested, rest := n.succs[0], n.succs[1]
	switch {
	case cond.IsZero() || isIteratorCheck(nested):
		return l.jump(n, rest)
	case cond.IsConst() || isIteratorCheck(rest):
		return l.jump(n, nested)
	case n.loop != nil && !n.loop.contains(rest.loop), rest.block.Comment == "if.then", nested.block.Comment == "if.done" && !nested.follower:
		// go/ssa has swapped the arms of "if !c".
		nested, rest, cond = rest, nested, l.b.Not(cond)
	}
	// Each arm ends in a jump, so the second needs no else.
	l.branch(cond, func() { l.chain(l.jump(n, nested)) }, nil)
	return l.jump(n, rest)
}

// isIteratorCheck reports whether n is the panic that Go raises when an iterator
// goes on after its loop has ended. Like an index check, it has no GPU equivalent.
func isIteratorCheck(n *node) bool {
	return n.block.Comment == "yield-invalid" || n.block.Comment == "rangefunc.resume.busy"
}

// jump passes control along an edge. It returns the target if that is to be emitted right here.
func (l *lowerer) jump(from, to *node) *node {
	f := l.frame
	if from.block != to.block || to.order <= from.order {
		edge := slices.Index(to.block.Preds, from.block)
		for phi := range to.phis() {
			l.feed(phi, phi.Edges[edge], to.order <= from.order)
		}
	}
	switch {
	case to.order <= from.order:
		l.b.Jump(ir.OpContinue, f.repeats[to])
	case to.follower:
		f.reached[to] = true
		l.b.Jump(ir.OpBreak, f.targets[to])
	default:
		return to
	}
	l.epoch++
	return nil
}

// feed stores a phi's value on one edge. A phi is loaded at the head of its
// block and used from there, so these stores cannot disturb each other.
func (l *lowerer) feed(phi *ssa.Phi, edge ssa.Value, loopsBack bool) {
	f := l.frame
	if f.firstCopy(phi) != nil {
		return
	}
	v := l.value(edge)
	f.incoming[phi] = append(f.incoming[phi], v)
	if info := l.info(phi.Type()); info.form == plain {
		if info.ir != nil {
			l.b.Store(f.variable(l, phi.Pos(), phi.Comment, info.ir), v.ir)
		}
		return
	}
	c := l.cellFor(phi, phi.Type(), phi.Comment)
	if !loopsBack { // it carries nothing into a later pass
		c.lasts = l.lap
	}
	l.storeCell(c, nil, v)
}

func (f *frame) variable(l *lowerer, declared token.Pos, name string, t *ir.Type) *ir.Var {
	key := phiKey{declared, name, t}
	if f.vars[key] == nil {
		if !token.IsIdentifier(name) {
			name = ""
		}
		f.vars[key] = l.b.Func.NewLocal(name, t)
		f.vars[key].Pos = declared
	}
	return f.vars[key]
}

// cellFor returns the cell that belongs to v in this call.
func (l *lowerer) cellFor(v ssa.Value, t types.Type, name string) *cell {
	a := l.frame.activation
	if a.cells[v] == nil {
		if a.cells == nil {
			a.cells = map[ssa.Value]*cell{}
		}
		a.cells[v] = l.temporary(t, name)
		a.cells[v].owner, a.cells[v].site = a, v
	}
	return a.cells[v]
}

func (l *lowerer) phi(phi *ssa.Phi) value {
	f := l.frame
	if first := f.firstCopy(phi); first != nil {
		c := f.cells[first]
		c.lap, c.merged = l.lap, true
		return f.values[first]
	}
	in, info := f.incoming[phi], l.info(phi.Type())
	differs := func(v value) bool { return info.form != plain || v.ir != in[0].ir }
	switch {
	case !f.node.isHeader() && !slices.ContainsFunc(in[1:], differs):
		return in[0]
	case info.form != plain:
		return l.loadCell(f.cells[phi], nil)
	case info.ir == nil:
		return value{}
	}
	return data(l.b.Load(f.variable(l, phi.Pos(), phi.Comment, info.ir)))
}
