package lower

import "github.com/shadergen/shadergen/translate/internal/ir"

// A unit is an IR function that is being built.
type unit struct {
	kind      unitKind
	stale     bool      // a cell gained an alternative after it was read
	undefined []*ir.Var // which may be read and ignored before they are stored, as the parts of alternatives are
	kept      []*kept   // of all its loops
	arenas    []*arena  // of an initializer
}

// A unitKind says what the function is for: the entry point, a helper, or the initializer of a package variable.
type unitKind int

const (
	entryUnit unitKind = iota
	calleeUnit
	initUnit
)

// build fills in a function by calling body until its cells and pools stop growing.
func (l *lowerer) build(fn *ir.Func, kind unitKind, body func(*activation)) {
	l.loopScope, l.b.Module, l.b.Func = nil, l.m, fn
	a := &activation{}
	for resizes := 0; ; resizes++ {
		l.unit, fn.Locals = &unit{kind: kind, stale: true}, nil
		for l.unit.stale {
			l.unit.stale, fn.Body = false, &ir.Block{}
			l.b.Block = fn.Body
			if l.epoch++; kind != calleeUnit && l.speculating() {
				clear(l.runaway)
			}
			body(a)
		}
		l.b.Block = nil // what is refused from here on has no place in the code
		if !l.resizePools(resizes >= maxResizes) {
			break
		}
		a.reset()
	}
	code := fn.Body.Instrs
	fn.Body.Instrs, l.b.Block = nil, fn.Body
	for _, v := range l.unit.undefined {
		l.b.Store(v, l.m.Zero(v.Type))
	}
	fn.Body.Instrs = append(fn.Body.Instrs, code...)
	l.m.Rescope(fn)
}

// An inlining panic abandons the IR function that is being built.
type inlining struct{ allCallers bool }

// mustBeInlined gives up on the current IR function, if there is a caller whose constants may help.
func (l *lowerer) mustBeInlined() {
	if l.unit.kind == calleeUnit {
		panic(inlining{})
	}
}

// mustBeInEntry gives up on every IR function between here and the entry point.
func (l *lowerer) mustBeInEntry() {
	if l.unit.kind == calleeUnit {
		panic(inlining{allCallers: true})
	}
}
