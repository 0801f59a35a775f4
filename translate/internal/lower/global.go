package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/interp"
	"github.com/shadergen/shadergen/translate/internal/ir"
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
	return value{alts: []alt{l.addressOf(c, nil)}}
}

// initialize returns the frozen cell of g, or nil after an error.
func (l *lowerer) initialize(g *ssa.Global) *cell {
	name := g.Name()
	if g.Pkg.Pkg != l.entry.Pkg {
		name = g.Pkg.Pkg.Name() + "." + name
	}
	if where, how, changes := l.prog.Mutation(g, l.entry.Pkg); changes {
		l.errorf("package variable %s can change: it %s at %s, and a shader sees only its initial value; "+
			"make it a field of the resources, or give it its value where it is declared, from a function if need be", name, how, shortPosition(where))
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

// runInitializer returns a frozen cell of type t that holds what keep takes of init's result. A nil init gives zero.
func (l *lowerer) runInitializer(g *ssa.Global, name string, t types.Type, init *ssa.Function, keep func(value) value) (c *cell) {
	saved, errors := l.state, len(l.errs)

	fn := &ir.Func{Name: g.Name()}
	l.b.Site = &ir.Site{Pos: l.b.Pos, Callee: "the initializer of " + name, Outer: l.b.Site, Library: init != nil && l.isLibrary(init)}
	l.build(fn, initUnit, func(a *activation) {
		l.frame = &frame{activation: a}
		c = l.cellFor(g, t, g.Name())
		l.zeroCell(c)
		if init != nil && l.callable(init, nil) {
			l.storeCell(c, nil, keep(l.inline(l.head(headKey{kind: funcHead, fn: init}), a, nil)))
		}
	})
	if l.state = saved; len(l.errs) > errors {
		return nil
	}
	contents, err := l.evaluate(fn)
	if err != nil {
		l.errorf("cannot work out the initial value of %s: %v; compute it on the host and pass it in a buffer", name, err)
		return nil
	}
	f := freezer{l, contents, name, g.Name(), map[*cell]bool{}}
	f.cell(c)
	return c
}

func (l *lowerer) evaluate(fn *ir.Func) (map[*ir.Var]ir.Value, error) {
	for _, f := range append([]*ir.Func{fn}, l.m.Funcs...) {
		for _, v := range f.Locals {
			if n := v.Type.NumScalars(); n > maxTable {
				return nil, fmt.Errorf("it needs an array or struct of %d numbers, and the most is %d", n, maxTable)
			}
		}
	}
	defer l.sealText()()
	return interp.Evaluate(l.m, fn, maxInitSteps)
}

// A freezer turns the variables that an initializer leaves reachable into tables.
type freezer struct {
	*lowerer
	contents    map[*ir.Var]ir.Value
	name, label string
	seen        map[*cell]bool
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

func shortPosition(p token.Position) string {
	return fmt.Sprintf("%s:%d", filepath.Base(p.Filename), p.Line)
}
