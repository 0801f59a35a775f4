package load

import (
	"go/ast"
	"slices"
)

// A call is a set of runs of one function: those with a reference in one parameter, those
// from one place, or all. What it returns goes back only to its own sites.
type call struct {
	fn       ast.Node
	sites    []step // calls, and range statements
	watchers []func(site step)
}

// A callKey holds whatever picks out the runs.
type callKey struct {
	fn, by ast.Node // by is the parameter, or the place
	ref    *ref
	in     *call // of the function around a literal
}

func (t *tracer) call(key callKey) (c *call, isNew bool) {
	if isNew = t.calls[key] == nil; isNew {
		t.calls[key] = &call{fn: key.fn}
	}
	return t.calls[key], isNew
}

// callFrom returns the runs of fn that site starts.
func (t *tracer) callFrom(site step, fn node) *call {
	c, _ := t.call(callKey{fn: fn.Node, by: site.Node})
	c.add(site)
	return c
}

func (c *call) add(site step) {
	if !slices.Contains(c.sites, site) {
		c.sites = append(c.sites, site)
		for _, visit := range c.watchers {
			visit(site)
		}
	}
}

// eachSite visits the places that run fn, as seen from within in, including those that are found later.
func (t *tracer) eachSite(fn node, in *call, visit func(site step)) {
	if in == nil || in.fn != fn.Node {
		in = t.everyRun(fn, in)
	}
	in.watchers = append(in.watchers, visit)
	for _, site := range in.sites {
		visit(site)
	}
}

// everyRun returns all runs of fn, or for a literal those of the closures that in makes.
func (t *tracer) everyRun(fn node, in *call) *call {
	outer := fn.function()
	for in != nil && outer.Node != nil && outer.Node != in.fn {
		outer = outer.function()
	}
	if outer.Node == nil {
		in = nil
	}
	c, isNew := t.call(callKey{fn: fn.Node, in: in})
	if !isNew {
		return c
	}
	uses := []node{fn}
	if decl, ok := fn.Node.(*ast.FuncDecl); ok && decl.Recv == nil {
		uses = t.mentions(fn.unit, decl.Name.Name)
	} else if ok {
		uses = t.selections(decl.Name.Name, fn.unit)
	}
	for _, use := range uses {
		t.findSites(c, use, in)
	}
	return c
}

// findSites follows c's function, which is the value of e, to where it is run. It reports any other use.
func (t *tracer) findSites(c *call, e node, in *call) {
	if !t.first(siteSearch{c, step{node: e, in: in}}) {
		return
	}
	if site := e.called(); site.Node != nil {
		c.add(step{node: site, in: in})
		return
	}
	var holder node // a local variable
	switch parent := e.up(); p := parent.Node.(type) {
	case *ast.RangeStmt:
		c.add(step{node: parent, in: in})
		return
	case *ast.ReturnStmt:
		if maker := e.function(); slices.Equal(fieldNames(signature(maker.Node).Results), []*ast.Ident{nil}) {
			t.eachSite(maker, in, func(site step) { t.findSites(c, site.node, site.in) })
			return
		}
	case *ast.AssignStmt:
		i := slices.Index(p.Rhs, e.Node.(ast.Expr))
		if i < 0 {
			return
		}
		if id, ok := p.Lhs[i].(*ast.Ident); ok && e.locals[id] != nil {
			holder = node{e.text, e.locals[id]}
		}
	case *ast.CallExpr:
		if fn := t.declaration(node{e.text, generic(p.Fun)}); isTraceable(fn) && matches(p, fn) {
			if param := fieldNames(signature(fn.Node).Params)[slices.Index(p.Args, e.Node.(ast.Expr))]; param != nil {
				holder, in = node{fn.text, param}, t.callFrom(step{node: parent, in: in}, fn)
			}
		}
	}
	if holder.Node == nil || holder.resultIndex() >= 0 {
		t.changed(e, "is shared by a function value, whose callers could write to it")
		return
	}
	for _, use := range holder.localUses() {
		t.findSites(c, use, in)
	}
}

type siteSearch struct {
	*call
	step
}

// matches reports whether each argument of site is the parameter of fn in the same place.
func matches(site *ast.CallExpr, fn node) bool {
	sig := signature(fn.Node)
	return len(site.Args) == len(fieldNames(sig.Params)) && (!isVariadic(sig) || site.Ellipsis.IsValid())
}

func isVariadic(sig *ast.FuncType) bool {
	params := fields(sig.Params)
	return len(params) > 0 && is[*ast.Ellipsis](params[len(params)-1].Type)
}

func is[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

// isTraceable reports whether fn is a function whose body shows all that it does.
func isTraceable(fn node) bool {
	if decl, ok := fn.Node.(*ast.FuncDecl); ok {
		return decl.Body != nil && !fn.unit.isHostOnly()
	}
	return is[*ast.FuncLit](fn.Node)
}
