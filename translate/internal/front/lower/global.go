package lower

import (
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/front/mutation"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/interp"
)

// global returns the address of a package variable. Its initializer is lowered
// like any function and run in the interpreter; what that leaves in memory becomes constant tables.
func (l *lowerer) global(g *ssa.Global) value {
	c, done := l.globals[g]
	if !done {
		c = l.initialize(g)
		l.globals[g] = c
	}
	if c == nil {
		return value{}
	}
	l.reportOverflow(l.overflows[c])
	return value{alts: []alt{l.addressOf(c, nil)}}
}

// initialize returns the frozen cell of g, or nil after an error.
func (l *lowerer) initialize(g *ssa.Global) *cell {
	name := g.Name()
	if g.Pkg.Pkg != l.entry.Pkg {
		name = g.Pkg.Pkg.Name() + "." + name
	}
	if writes := l.prog.Writes(g, l.entry.Pkg); len(writes) > 0 {
		l.refuseVariable(name, writes)
		return nil
	}
	init, index := l.prog.Initializer(g)
	all := func(v value) value { return v }
	switch t := elemType(g.Type()); {
	case init == nil || init.Signature.Results().Len() == 1:
		return l.runInitializer(g, name, t, init, all)
	case l.info(t).form == plain:
		return l.runInitializer(g, name, t, init, func(v value) value { return v.members[index] })
	}
	// The variables of "var p, q = f()" may point to the same memory, so f must run once for all.
	if l.shared[init] == nil {
		l.shared[init] = l.runInitializer(g, name, init.Signature.Results(), init, all)
	}
	if l.shared[init] == nil {
		return nil
	}
	return l.shared[init].members[index]
}

// refuseVariable reports a write of a package variable, or failing that, an escape.
func (l *lowerer) refuseVariable(name string, writes []mutation.Write) {
	w := writes[max(0, slices.IndexFunc(writes, func(w mutation.Write) bool { return !w.Escapes }))]
	remedy := "give it its value where it is declared, from a function rather than in init"
	if w.Escapes {
		remedy = "hand that code a copy if it only reads"
	}
	l.errorf("package variable %s can change: it %s at %s, and a shader sees only its initial value; make it a field of the resources, or %s",
		name, w.How, l.shortPosition(w.Pos), remedy)
}

// runInitializer returns a frozen cell of type t that holds what keep takes of init's result. A nil init gives zero.
func (l *lowerer) runInitializer(g *ssa.Global, name string, t types.Type, init *ssa.Function, keep func(value) value) (c *cell) {
	saved, reported, work := l.state, len(l.errs), l.work
	l.b.Site = &ir.Site{Pos: l.b.Pos, Callee: "the initializer of " + name, Outer: l.b.Site, Library: init != nil && l.isLibrary(init)}
	l.heap = heap{}
	var contents map[*ir.Var]ir.Value
	var err error
	var finished *ir.Var
	var overflow *ir.Instr
	for again := true; again; again = err == nil && l.outgrown(l.unit.arenas, contents) {
		fn := &ir.Func{Name: g.Name()}
		l.work = work
		l.build(fn, initUnit, func(a *activation) {
			l.frame = &frame{activation: a}
			c = l.cellFor(g, t, g.Name())
			l.zeroCell(c)
			for _, arena := range l.unit.arenas {
				l.zeroCell(arena.rows)
			}
			if init != nil && l.callable(init, nil) {
				l.storeCell(c, nil, keep(l.inline(l.head(headKey{kind: funcHead, fn: init}), a, nil)))
			}
			finished = fn.NewLocal("", ir.Bool)
			l.b.Store(finished, l.m.Bool(true))
		})
		if len(l.errs) > reported {
			l.state = saved
			return nil
		}
		contents, overflow, err = l.evaluate(fn)
	}
	arenas := l.unit.arenas
	if l.state = saved; err == nil && contents[finished][0] == 0 {
		err = errPanics
	}
	if err == nil {
		f := freezer{compactor: l.newCompactor(c, arenas, contents), name: name, label: g.Name(), seen: map[*cell]bool{}}
		f.cell(c)
		err = f.err
	}
	if err != nil {
		l.errorf("cannot work out the initial value of %s: %v; compute it on the host and pass it in a buffer", name, err)
		return nil
	}
	for _, a := range arenas {
		a.rows.arena = nil
	}
	for _, variable := range append([]*cell{c}, c.members...) {
		l.overflows[variable] = overflow
	}
	return c
}

var errPanics = errors.New("it panics")

func checkSize(v *ir.Var, most int) error {
	if n := v.Type.NumScalars(); n > most {
		return fmt.Errorf("it needs an array or struct of %d numbers, and the most is %d", n, most)
	}
	return nil
}

func (l *lowerer) evaluate(fn *ir.Func) (locals map[*ir.Var]ir.Value, overflow *ir.Instr, err error) {
	for _, f := range append([]*ir.Func{fn}, l.m.Funcs...) {
		for _, v := range f.Locals {
			most := maxTable
			if o := l.origins[v]; o != nil && o.arena != nil {
				most = maxHeap
			}
			if err := checkSize(v, most); err != nil {
				return nil, nil, err
			}
		}
	}
	defer l.sealText()()
	return interp.Evaluate(l.m, fn, maxInitSteps)
}

// A freezer turns the variables that an initializer leaves reachable into tables.
type freezer struct {
	*compactor
	name, label string
	seen        map[*cell]bool
	err         error
}

func (f *freezer) origin(o *origin) {
	if !o.global {
		o.name, o.global = f.name, true
		o.frozen = "a package variable is constant in a shader; make it a field of the resources, tagged shader:\"readwrite\""
	}
}

func (f *freezer) variable(v *ir.Var) {
	if v == nil || v.Space != ir.Local {
		return
	}
	f.origin(f.origins[v])
	if f.compactor.variable(v); f.err == nil {
		f.err = checkSize(v, maxTable)
	}
	v.Space, v.Init = ir.Table, f.m.Zero(v.Type)
	if bits := f.contents[v]; bits != nil {
		v.Init = f.m.Unflatten(v.Type, bits)
	}
	if !strings.HasPrefix(v.Name, f.label) {
		v.Name = join(f.label, v.Name)
	}
	f.m.Globals = append(f.m.Globals, v)
}

func (f *freezer) cell(c *cell) {
	if c == nil || f.seen[c] {
		return
	}
	f.seen[c] = true
	f.origin(c.origin)
	f.settle(c)
	f.compactor.cell(c)
	f.variable(c.leaf)
	f.variable(c.tag)
	for _, m := range c.members {
		f.cell(m)
	}
	for _, a := range c.alts {
		if f.originOf(a.head) != nil {
			f.variable(a.root().v)
			f.cell(a.root().cell)
		}
		for _, part := range a.parts {
			f.cell(part)
		}
	}
}

// shortPosition names a file from the entry point's folder, if that is shorter.
func (l *lowerer) shortPosition(p token.Position) token.Position {
	if rel, err := filepath.Rel(filepath.Dir(l.entry.File), p.Filename); err == nil && len(rel) < len(p.Filename) {
		p.Filename = rel
	}
	return p
}
