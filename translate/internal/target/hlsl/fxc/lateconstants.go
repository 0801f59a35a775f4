package fxc

import (
	"fmt"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/undo"
)

// An operand is an instruction's argument, by its place.
type operand struct {
	user  *ir.Instr
	index int
}

// lateConstants returns the conditions and indices that FXC may find constant late.
func lateConstants(m *ir.Module) map[operand]bool {
	s := &constantSearch{effects: m.Effects(), counters: steppedParams(m), late: map[operand]bool{}, calls: map[callContext][]knownBits{}}
	s.call(m.Entry(), nil)
	return s.late
}

// steppedParams returns the parameters that a function or its callees add to, as a stack's methods do to its height.
func steppedParams(m *ir.Module) map[*ir.Var]bool {
	stepped := map[*ir.Var]bool{}
	for in := range m.All() {
		for v := range in.Vars() {
			if v.Space == ir.Ref && steps(in, v, stepped) {
				stepped[v] = true
			}
		}
	}
	return stepped
}

// steps reports whether in adds to v or scales it, or passes it for one of the stepped parameters.
func steps(in *ir.Instr, v *ir.Var, stepped map[*ir.Var]bool) bool {
	if in.Op == ir.OpCall {
		i := slices.Index(in.Args, v.Ref())
		return i >= 0 && stepped[in.Callee.Params[i].Var]
	}
	if in.Op != ir.OpStore || len(in.Path()) > 0 {
		return false
	}
	x := in.Stored()
	return x.IsPure() && len(x.Args) == 2 && x.Op != ir.OpAnd && x.Op != ir.OpOr && x.Args[0].Op == ir.OpLoad && x.Args[0].Var == v
}

type constantSearch struct {
	effects  ir.Effects
	counters map[*ir.Var]bool
	late     map[operand]bool
	calls    map[callContext][]knownBits
}

type callContext struct {
	f    *ir.Func
	args string
}

// call returns the known bits of each argument after a call of f, and then those of the result.
func (s *constantSearch) call(f *ir.Func, args []knownBits) []knownBits {
	context := callContext{f, fmt.Sprint(args)}
	if after, ok := s.calls[context]; ok {
		return after
	}
	w := &constantWalk{constantSearch: s, values: ir.NewSide[knownBits](f)}
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			w.vars.Set(p.Var, holding(args[i]))
		} else {
			w.values.Set(p, args[i])
		}
	}
	w.block(f.Body, false)
	after := append(slices.Clone(args), w.result.knownBits)
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			after[i] = w.vars.Get(p.Var).knownBits
		}
	}
	s.calls[context] = after
	return after
}

// A content is what a variable holds.
type content struct {
	knownBits
	literal *ir.Instr // if it is a constant
	set     bool
}

func holding(g knownBits) content { return content{knownBits: g, set: true} }

// or returns the content of a variable that may hold either a or b.
func (a content) or(b content) content {
	switch {
	case !a.set:
		return b
	case a.varies() || b.varies():
		return holding(knownBits{a.varying | b.varying, a.varies() && a.late || b.varies() && b.late})
	case a.literal != nil && b.literal != nil && a.literal.Bits != b.literal.Bits:
		return holding(knownBits{varying: uint32(a.literal.Bits ^ b.literal.Bits)})
	}
	return holding(lateConstant)
}

// A constantWalk follows one call of a function, in the order of its text.
type constantWalk struct {
	*constantSearch
	values *ir.Side[knownBits]
	vars   undo.Map[*ir.Var, content]
	result content
}

func (w *constantWalk) of(x *ir.Instr) knownBits {
	if x.Op == ir.OpRef {
		return w.vars.Get(x.Var).knownBits
	}
	return w.values.Get(x)
}

func (w *constantWalk) contentOf(x *ir.Instr) content {
	if x.IsConst() {
		return content{literal: x, set: true}
	}
	return holding(w.of(x))
}

// block visits b. Within a convergent loop, which holds a barrier or a derivative, no condition may be hidden: FXC must see that it is uniform.
func (w *constantWalk) block(b *ir.Block, convergent bool) {
	for _, in := range b.Instrs {
		if in.Var != nil && (in.Var.IsPrivate() || in.Var.Space == ir.Table) {
			for i := range in.Path() {
				w.note(in, i)
			}
		}
		switch {
		case len(in.Blocks) > 0:
			w.construct(in, convergent)
		case in.Op == ir.OpCall:
			w.follow(in)
		case in.Op == ir.OpReturn && len(in.Args) > 0:
			w.result = w.result.or(w.contentOf(in.Args[0]))
		case in.Op == ir.OpStore && in.Var.IsPrivate():
			w.store(in)
		case in.Op == ir.OpLoad && in.Var.IsPrivate():
			w.values.Set(in, w.load(in))
		case in.Type != nil:
			w.values.Set(in, transfer(in, w.of))
		}
	}
}

func (w *constantWalk) note(user *ir.Instr, index int) {
	if w.of(user.Args[index]) == lateConstant {
		w.late[operand{user, index}] = true
	}
}

func (w *constantWalk) construct(in *ir.Instr, convergent bool) {
	holdsConvergent := false
	for x := range in.All() {
		holdsConvergent = holdsConvergent || w.effects.IsConvergent(x)
		if in.Op == ir.OpLoop && (x.Op == ir.OpStore || x.Op == ir.OpCall) {
			w.carry(x)
		}
	}
	if len(in.Args) > 0 && !convergent && !holdsConvergent {
		w.note(in, 0)
	}
	for _, inner := range in.Blocks {
		start := w.vars.Mark()
		w.block(inner, convergent || holdsConvergent && in.Op == ir.OpLoop)
		jump := inner.Jump()
		w.merge(w.vars.Since(start), jump != nil && jump.Op == ir.OpReturn)
	}
}

// merge joins the state after a block with the state before it, since the block may not run. If it returns, its changes to locals are dropped.
func (w *constantWalk) merge(changes []undo.Assignment[*ir.Var, content], returns bool) {
	merged := map[*ir.Var]bool{}
	for _, change := range changes {
		switch v := change.Key; {
		case merged[v]:
		case returns && v.Space == ir.Local:
			w.vars.Set(v, change.Old)
		default:
			w.vars.Set(v, change.Old.or(w.vars.Get(v)))
		}
		merged[change.Key] = true
	}
}

// carry widens, at the head of a loop, the variables that in may have changed in an earlier iteration.
func (w *constantWalk) carry(in *ir.Instr) {
	w.effects.Accesses(in, func(v *ir.Var, write bool) {
		if !write || !w.vars.Get(v).set {
			return
		}
		next := holding(lateConstant)
		if steps(in, v, w.counters) {
			next = holding(allVarying)
		} else if in.Op == ir.OpStore && len(in.Path()) == 0 && in.Stored().IsConst() {
			next = w.contentOf(in.Stored())
		}
		w.vars.Set(v, w.vars.Get(v).or(next))
	})
}

func (w *constantWalk) follow(call *ir.Instr) {
	args := make([]knownBits, len(call.Args))
	for i, a := range call.Args {
		args[i] = w.of(a)
	}
	after := w.call(call.Callee, args)
	for i, a := range call.Args {
		if a.Op == ir.OpRef && w.effects[call.Callee].Writes[call.Callee.Params[i].Var] {
			w.vars.Set(a.Var, holding(after[i]))
		}
	}
	w.values.Set(call, after[len(args)])
}

// store keeps one knownBits for all of a variable's members. If only some of them vary, it is late as well.
func (w *constantWalk) store(in *ir.Instr) {
	stored, old := w.contentOf(in.Stored()), w.vars.Get(in.Var)
	switch {
	case len(in.Path()) == 0:
	case !old.set || stored.varies() && w.indexVaries(in):
		stored.literal = nil
	default:
		stored = holding(knownBits{stored.varying | old.varying, !stored.varies() || !old.varies() || old.late})
	}
	w.vars.Set(in.Var, stored)
}

func (w *constantWalk) load(in *ir.Instr) knownBits {
	switch g := w.vars.Get(in.Var).knownBits; {
	case g.varies() && w.indexVaries(in):
		return knownBits{varying: g.varying}
	case g.late || !g.varies() && !ir.AllConst(in.Path()): // the elements may all be alike
		return lateConstant
	default:
		return g
	}
}

func (w *constantWalk) indexVaries(access *ir.Instr) bool {
	return slices.ContainsFunc(access.Path(), func(x *ir.Instr) bool { return w.of(x).varies() })
}
