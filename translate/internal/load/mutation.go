package load

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

type mutationKey struct {
	global *ssa.Global
	shader *types.Package
}

// A change is a place where a variable can change.
type change struct {
	where token.Position
	how   string
}

// Mutation reports whether any code in the package of g or in shaderPkg, whose
// tests count, can change g or what it points to. If so, how completes the
// sentence "the variable ...", as in "is assigned to".
func (p *Program) Mutation(g *ssa.Global, shaderPkg *types.Package) (where token.Position, how string, ok bool) {
	p.reading.Lock()
	defer p.reading.Unlock()
	key := mutationKey{g, shaderPkg}
	c, known := p.changes[key]
	if !known {
		c = cmp.Or(p.findChange(g, p.units[shaderPkg]), p.siblingChange(g, p.units[shaderPkg]))
		p.changes[key] = c
	}
	if c == nil {
		return token.Position{}, "", false
	}
	return c.where, c.how, true
}

// A tracer follows the memory of one variable through the syntax of its packages.
// It takes no account of the order of statements, nor of types other than the
// variable's own: a field or a method of an unknown type stands for all of its name.
type tracer struct {
	*reader
	prog    *Program
	views   []view
	dynamic []types.Type      // that the interfaces in the variable can hold
	full    map[ast.Node]bool // the mentions of the variable, if it is a slice with no room to append in

	queue    []step
	next     int          // the step that is being followed
	done     map[any]bool // each kind of work has a type of key
	refs     map[string]*ref
	calls    map[callKey]*call
	wrappers []*unit // that declare the type of each
	change   *change
}

// A step says that an expression, within a call, leads to the variable's memory.
type step struct {
	node
	in  *call // nil outside any call that the tracer has followed
	ref *ref
}

func (p *Program) findChange(g *ssa.Global, shader *unit) *change {
	own := p.units[g.Pkg.Pkg]
	t := &tracer{reader: &p.reader, prog: p, full: map[ast.Node]bool{}, done: map[any]bool{}, refs: map[string]*ref{}, calls: map[callKey]*call{}}
	if shader != nil {
		t.views = append(t.views, view{shader, true})
	}
	if own != shader {
		t.views = append(t.views, view{unit: own})
	}
	typ := g.Object().Type()
	if contains(typ, func(t types.Type) bool { return types.IsInterface(t) || isFunc(t) }) {
		var funcs []*ssa.Function
		if t.dynamic, funcs = p.dynamicTypes(g); contains(typ, isFunc) {
			if write := capturedWrite(funcs); write != nil {
				return &change{p.Fset.Position(write.Pos()), "holds a closure that assigns to a captured variable"}
			}
		}
	}
	if _, isSlice := typ.Underlying().(*types.Slice); isSlice && isLiteral(t.lookup(t.viewOf(own), g.Name())) {
		for _, e := range t.mentions(own, g.Name()) {
			t.full[e.Node] = true
		}
	}
	t.global(own, g.Name(), t.ref(typ, true, 0))
	for ; t.next < len(t.queue) && t.change == nil; t.next++ {
		t.use(t.queue[t.next])
	}
	return t.change
}

// siblingChange looks at the other variables of "var p, q = f()", which may lead to the same memory as g.
func (p *Program) siblingChange(g *ssa.Global, shader *unit) *change {
	shares := func(g *ssa.Global) bool {
		return contains(g.Object().Type(), func(t types.Type) bool { return isReference(t) || isFunc(t) })
	}
	init, _ := p.Initializer(g)
	if init == nil || !shares(g) {
		return nil
	}
	for _, id := range p.decls[g.Object()].names {
		other := g.Pkg.Var(id.Name)
		if other == nil || other == g || !shares(other) {
			continue
		}
		if its, _ := p.Initializer(other); its == init {
			if c := p.findChange(other, shader); c != nil {
				return &change{c.where, "may share memory with " + id.Name + ", which " + c.how}
			}
		}
	}
	return nil
}

func isLiteral(declaration node) bool {
	spec, ok := declaration.Node.(*ast.ValueSpec)
	return ok && len(spec.Values) == 1 && is[*ast.CompositeLit](spec.Values[0])
}

// changed records a change. One within a third package is put at the call that leads there.
func (t *tracer) changed(at node, format string, args ...any) {
	if t.change != nil {
		return
	}
	how, site := fmt.Sprintf(format, args...), step{node: at, in: t.queue[t.next].in}
	isThird := func(u *unit) bool { return len(t.viewsAnd(u)) > len(t.views) }
	for range len(t.calls) { // they may lead round in a circle
		if isThird(site.unit) && site.in != nil && len(site.in.sites) > 0 {
			site = site.in.sites[0]
		}
	}
	if call, ok := site.Node.(*ast.CallExpr); ok && isThird(at.unit) && !isThird(site.unit) {
		at, how = site.node, how+", within "+types.ExprString(call.Fun)+","
	}
	t.change = &change{t.fset.Position(at.Node.Pos()), how}
}

// first reports whether the work that key stands for has not been started before.
func (t *tracer) first(key any) bool {
	done := t.done[key]
	t.done[key] = true
	return !done
}

// flow records that the expression e leads to the variable as r does.
func (t *tracer) flow(e node, in *call, r *ref) {
	if s := (step{e, in, r}); r != nil && t.first(s) {
		if r.outer > maxOuter {
			t.changed(e, "is referred to through too many pointers to follow")
		}
		t.queue = append(t.queue, s)
	}
}

// mentions returns the expressions that name a package-level declaration of u.
func (t *tracer) mentions(u *unit, name string) (found []node) {
	views := t.viewsAnd(u)
	for _, v := range views {
		for _, text := range t.textsWith(v, name) {
			for _, b := range text.broken {
				if bytes.Contains(b.text, []byte(name)) && t.change == nil {
					t.change = &change{b.err.Pos, "may be changed by code that has a " + b.err.Message}
				}
			}
		}
	}
	for _, id := range t.idents(name, views...) {
		if sel, ok := id.up().Node.(*ast.SelectorExpr); ok && sel.Sel == id.Node {
			if id.importedAs(sel.X) == u.PkgPath {
				found = append(found, id.up())
			}
		} else if id.locals[id.Node.(*ast.Ident)] == nil && (id.unit == u || slices.Contains(id.dotImports(), u) && token.IsExported(name)) {
			found = append(found, id)
		}
	}
	return found
}

// selections returns the expressions that select a field or method of that name, in u or the variable's packages.
func (t *tracer) selections(name string, u *unit) (found []node) {
	for _, id := range t.idents(name, t.viewsAnd(u)...) {
		if sel, ok := id.up().Node.(*ast.SelectorExpr); ok && sel.Sel == id.Node && id.importedAs(sel.X) == "" {
			found = append(found, id.up())
		}
	}
	return found
}

func (t *tracer) viewsAnd(u *unit) []view {
	if slices.ContainsFunc(t.views, func(v view) bool { return v.unit == u }) {
		return t.views
	}
	return append(slices.Clip(t.views), view{unit: u})
}

func (t *tracer) viewOf(u *unit) view {
	views := t.viewsAnd(u)
	return views[slices.IndexFunc(views, func(v view) bool { return v.unit == u })]
}

// importedAs returns the path of the package that e names, or "".
func (t *text) importedAs(e ast.Expr) string {
	if id, ok := e.(*ast.Ident); ok && t.locals[id] == nil {
		if spec := t.unit.importNamed(t.File, id.Name); spec != nil {
			return importPath(spec)
		}
	}
	return ""
}

func (t *text) dotImports() (units []*unit) {
	for _, spec := range t.Imports {
		if dep := t.unit.imports(importPath(spec)); dep != nil && spec.Name != nil && spec.Name.Name == "." {
			units = append(units, dep)
		}
	}
	return units
}

// global follows r into the package-level variable name of u.
func (t *tracer) global(u *unit, name string, r *ref) {
	for _, e := range t.mentions(u, name) {
		t.flow(e, nil, r)
	}
}

// use looks at what is done with the expression of s.
func (t *tracer) use(s step) {
	parent, e := s.up(), s.Node.(ast.Expr)
	next := func(r *ref) { t.flow(parent, s.in, r) }
	written := func(how string) {
		if s.ref.place {
			t.changed(s.node, "%s", how)
		}
	}
	switch p := parent.Node.(type) {
	case *ast.ParenExpr:
		next(s.ref)
	case *ast.StarExpr:
		if _, ok := s.ref.typ.Underlying().(*types.Slice); ok { // converted to a pointer to an array
			next(t.ref(s.ref.typ, s.ref.outer == 0, s.ref.outer))
		} else {
			next(t.pointee(s.ref))
		}
	case *ast.UnaryExpr:
		if p.Op == token.AND {
			next(t.address(s.ref))
		} else if p.Op == token.ARROW {
			t.changed(parent, "is received from")
		}
	case *ast.SelectorExpr:
		t.selection(s, p.Sel.Name)
	case *ast.IndexExpr:
		if p.X == e {
			next(t.element(s.ref))
		}
	case *ast.SliceExpr:
		if p.X == e && hasNoRoom(p) {
			next(t.holder(t.element(s.ref))) // it has no room, so appending copies
		} else if p.X == e {
			next(t.slice(s.ref))
		}
	case *ast.TypeAssertExpr:
		for _, r := range t.concrete(s.ref) {
			next(r)
		}
	case *ast.IncDecStmt:
		written("is changed by " + p.Tok.String())
	case *ast.RangeStmt:
		if p.X != e {
			written("is assigned to by a range clause")
			break
		}
		if m, ok := s.ref.typ.Underlying().(*types.Map); ok {
			t.store(node{s.text, p.Key}, s.in, t.ref(m.Key(), false, 0))
		}
		t.store(node{s.text, p.Value}, s.in, t.value(t.element(s.ref)))
	case *ast.AssignStmt:
		if slices.Contains(p.Lhs, e) {
			written("is assigned to")
		} else {
			t.consume(s.node, 0, s.in, t.value(s.ref))
		}
	case *ast.ValueSpec, *ast.ReturnStmt, *ast.CallExpr, *ast.CompositeLit, *ast.SendStmt:
		t.consume(s.node, 0, s.in, t.value(s.ref))
	case *ast.KeyValueExpr:
		if p.Value == e {
			t.consume(s.node, 0, s.in, t.value(s.ref))
		}
	}
}

// consume follows the value r, which is result number n of the expression e, to where it is put.
func (t *tracer) consume(e node, n int, in *call, r *ref) {
	if r == nil {
		return
	}
	parent := e.up()
	at := func(list []ast.Expr) int { return slices.Index(list, e.Node.(ast.Expr)) + n }
	switch p := parent.Node.(type) {
	case *ast.ParenExpr:
		t.consume(parent, n, in, r)
	case *ast.AssignStmt:
		if i := at(p.Rhs); i < len(p.Lhs) {
			t.store(node{e.text, p.Lhs[i]}, in, r)
		}
	case *ast.ValueSpec:
		if i := at(p.Values); i >= 0 && i < len(p.Names) {
			t.store(node{e.text, p.Names[i]}, in, r)
		}
	case *ast.ReturnStmt:
		t.result(parent.function(), at(p.Results), in, r)
	case *ast.CallExpr:
		if p.Fun != e.Node {
			t.argument(parent, at(p.Args), in, r)
		}
	case *ast.KeyValueExpr:
		t.literal(parent.up(), p.Key, 0, in, r)
	case *ast.CompositeLit:
		t.literal(parent, nil, at(p.Elts), in, r)
	case *ast.SendStmt:
		t.changed(e, "is sent on a channel, or a pointer to it is")
	}
}
