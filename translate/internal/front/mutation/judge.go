package mutation

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A subject is a variable whose writes are wanted.
type subject struct {
	*demands
	decl  token.Pos
	known map[token.Pos]bool // the variables and functions that were traced for its sake
	wants bool               // something has been demanded since it was last judged
}

func (s *subject) trace(decl token.Pos) {
	if !s.known[decl] {
		s.known[decl], s.traced[decl], s.wants = true, true, true
		s.src.AddUsers(decl)
	}
}

// demand brings in the origin of o, and reports whether it has one.
func (s *subject) demand(o *object) bool {
	if o.origin.isCall {
		s.entered[o.origin], s.wants = true, true
		if callee, ok := o.fn.Object().(*types.Func); ok && !isReader(callee) && !isOpaque(callee) {
			s.src.AddBody(o.fn.Pos())
		}
	} else if o.origin.decl.IsValid() {
		s.trace(o.origin.decl)
	}
	return o.origin != origin{}
}

// judge returns the writes that g shows, and whether g has all the code that matters.
func (s *subject) judge(g *graph) (writes []Write, settled bool) {
	s.wants = false
	for decl := range s.known {
		writes = append(writes, g.Hidden[decl]...)
	}
	own, leading := s.memory(g)
	for _, e := range g.effects {
		for edge := range e.value {
			o := edge.to.object
			// An initializer may fill in what it has allocated.
			if e.leak == nil && own[o] && (o.init == nil || o.init != e.init) || e.leak != nil && leading[o] && !s.demand(e.leak) {
				writes = append(writes, e.report())
				break
			}
		}
	}
	return writes, !s.wants
}

// memory returns the objects that make up the variable's value, and all from which code can get to one of those.
func (s *subject) memory(g *graph) (own, leading map[*object]bool) {
	own, leading = map[*object]bool{}, map[*object]bool{}
	var lead func(o *object)
	lead = func(o *object) {
		if leading[o] {
			return
		}
		if leading[o] = true; o.kind == variable {
			s.demand(o)
		}
		for _, holder := range o.holders {
			lead(holder)
		}
	}
	if root := g.globals[s.decl]; root != nil {
		for o := range pointerTo(root).reach() {
			if o.kind == variable {
				own[o] = true
				lead(o)
			} else if o.kind == unknown {
				s.demand(o)
			}
		}
	}
	// Whoever can call a function that hands the variable out can get to it.
	methods := map[string]bool{}
	for _, fn := range g.Funcs {
		if s.known[fn.Pos()] && fn.Signature.Recv() != nil {
			methods[fn.Name()] = true
		}
	}
	for _, o := range g.objects {
		if o.kind == closure && (s.known[o.origin.decl] || isAbstract(o.fn) && methods[o.fn.Object().Name()]) {
			lead(o)
		}
	}
	return own, leading
}

// isAbstract reports whether fn is a method value or method expression of an interface.
func isAbstract(fn *ssa.Function) bool {
	m, ok := fn.Object().(*types.Func)
	return ok && m.Signature().Recv() != nil && types.IsInterface(m.Signature().Recv().Type())
}

// report describes e. What happens in the standard library is put at the call that leads there.
func (e effect) report() Write {
	at, how := e.place, e.how
	for at.caller.frame != nil && (e.Standard[packageOf(at.fn)] || isWrapper(at.fn)) {
		if fn, ok := at.fn.Object().(*types.Func); ok && !isWrapper(at.fn) {
			how = strings.TrimSuffix(e.how, ",") + ", within " + describe(fn) + ","
		}
		at = at.caller
	}
	pos := at.instr.Pos()
	if store, ok := at.instr.(*ssa.Store); ok && !pos.IsValid() {
		pos = store.Addr.Pos()
	}
	if !pos.IsValid() {
		pos = at.fn.Pos()
	}
	return Write{Pos: e.Prog.Fset.Position(pos), How: how, Escapes: e.leak != nil, root: e.root.Pos()}
}
