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
	s := &constantSearch{effects: m.Effects(), counters: steppedParams(m), late: map[operand]bool{}, calls: map[callContext][]guess{}}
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
	calls    map[callContext][]guess
}

type callContext struct {
	f    *ir.Func
	args string
}

// call returns the guess at each argument after a call of f, and last at the result.
func (s *constantSearch) call(f *ir.Func, args []guess) []guess {
	context := callContext{f, fmt.Sprint(args)}
	if after, ok := s.calls[context]; ok {
		return after
	}
	w := &constantWalk{constantSearch: s, values: ir.NewSide[guess](f)}
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			w.vars.Set(p.Var, holding(args[i]))
		} else {
			w.values.Set(p, args[i])
		}
	}
	w.block(f.Body, false)
	after := append(slices.Clone(args), w.result.guess)
	for i, p := range f.Params {
		if p.Op == ir.OpRef {
			after[i] = w.vars.Get(p.Var).guess
		}
	}
	s.calls[context] = after
	return after
}

// A content is what a variable holds.
type content struct {
	guess
	literal *ir.Instr // if it is a constant
	set     bool
}

func holding(g guess) content { return content{guess: g, set: true} }

// or returns what a variable holds that may hold either.
func (a content) or(b content) content {
	switch {
	case !a.set:
		return b
	case a.varies() || b.varies():
		return holding(guess{a.varying | b.varying, a.varies() && a.late || b.varies() && b.late})
	case a.literal != nil && b.literal != nil && a.literal.Bits != b.literal.Bits:
		return holding(guess{varying: uint32(a.literal.Bits ^ b.literal.Bits)})
	}
	return holding(foundLate)
}

// A constantWalk follows one call of a function, in the order of its text.
type constantWalk struct {
	*constantSearch
	values *ir.Side[guess]
	vars   undo.Map[*ir.Var, content]
	result content
}

func (w *constantWalk) of(x *ir.Instr) guess {
	if x.Op == ir.OpRef {
		return w.vars.Get(x.Var).guess
	}
	return w.values.Get(x)
}

func (w *constantWalk) contentOf(x *ir.Instr) content {
	if x.IsConst() {
		return content{literal: x, set: true}
	}
	return holding(w.of(x))
}

// block is told whether it is in a loop with a barrier or a derivative, whose exits FXC must be left to see.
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
			w.values.Set(in, guessAt(in, w.of))
		}
	}
}

func (w *constantWalk) note(user *ir.Instr, index int) {
	if w.of(user.Args[index]) == foundLate {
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

// merge allows for a block that made the changes not having run. What follows one that returns sees none of them.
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

// carry allows, at the head of a loop, for what in may have changed on an earlier pass.
func (w *constantWalk) carry(in *ir.Instr) {
	w.effects.Accesses(in, func(v *ir.Var, write bool) {
		if !write || !w.vars.Get(v).set {
			return
		}
		next := holding(foundLate)
		if steps(in, v, w.counters) {
			next = holding(unknowable)
		} else if in.Op == ir.OpStore && len(in.Path()) == 0 && in.Stored().IsConst() {
			next = w.contentOf(in.Stored())
		}
		w.vars.Set(v, w.vars.Get(v).or(next))
	})
}

func (w *constantWalk) follow(call *ir.Instr) {
	args := make([]guess, len(call.Args))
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

// store keeps one guess for all of a variable's members. If only some of them vary, it is late as well.
func (w *constantWalk) store(in *ir.Instr) {
	stored, old := w.contentOf(in.Stored()), w.vars.Get(in.Var)
	switch {
	case len(in.Path()) == 0:
	case !old.set || stored.varies() && w.indexVaries(in):
		stored.literal = nil
	default:
		stored = holding(guess{stored.varying | old.varying, !stored.varies() || !old.varies() || old.late})
	}
	w.vars.Set(in.Var, stored)
}

func (w *constantWalk) load(in *ir.Instr) guess {
	switch g := w.vars.Get(in.Var).guess; {
	case g.varies() && w.indexVaries(in):
		return guess{varying: g.varying}
	case g.late || !g.varies() && !ir.AllConst(in.Path()): // the elements may all be alike
		return foundLate
	default:
		return g
	}
}

func (w *constantWalk) indexVaries(access *ir.Instr) bool {
	return slices.ContainsFunc(access.Path(), func(x *ir.Instr) bool { return w.of(x).varies() })
}
