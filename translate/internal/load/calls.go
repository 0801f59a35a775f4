package load

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// readers matches the functions, as "path.Name", and the methods, as ".Name",
// that are known only to read their arguments. They use reflection, or belong to
// packages that only tests import, so the tracer cannot see that for itself.
var readers = regexp.MustCompile(`^(` + strings.Join([]string{
	`(fmt|log|log/slog|)\.(Print|Sprint|Fprint|Error|Fatal|Panic|Log|Skip|Info|Warn|Debug)(f|ln)?`,
	`errors\.Is`,
	`internal/bytealg\.(Index|Count|Compare)\w*`,
	`reflect\.(DeepEqual|TypeOf)`,
	`unsafe\.(Sizeof|Alignof|Offsetof)`,
	`(bytes|slices)\.(Equal|Compare|Contains|Index|IsSorted)`,
	`encoding/(binary\.(Write|Append|Encode|Size)|json\.Marshal(Indent)?)`,
	`\.Encode`,
	`github\.com/google/go-cmp/cmp\.(Diff|Equal)`,
	`github\.com/stretchr/testify/(assert|require)\.\w+`,
	`github\.com/shadergen/shadergen/runtime/shader\.Vertices`,
}, "|") + `)$`)

// writesFirst matches the readers whose first argument is where their output goes.
var writesFirst = regexp.MustCompile(`^(Fprint|Write|Append|Encode)`)

// function returns the innermost function declaration or literal around n.
func (n node) function() node {
	for n = n.up(); n.Node != nil && signature(n.Node) == nil; {
		n = n.up()
	}
	return n
}

func signature(n ast.Node) *ast.FuncType {
	switch n := n.(type) {
	case *ast.FuncDecl:
		return n.Type
	case *ast.FuncLit:
		return n.Type
	}
	return nil
}

// called returns the call of the function that n denotes. Its Node is nil if n is not called.
func (n node) called() node {
	for p := n.up(); ; p = p.up() {
		switch e := p.Node.(type) {
		case *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr:
			continue
		case *ast.CallExpr:
			if generic(e.Fun) == n.Node {
				return p
			}
		}
		return node{}
	}
}

// declaration returns the function or type that a name, qualified or not, denotes.
func (t *tracer) declaration(name node) node {
	switch e := name.Node.(type) {
	case *ast.SelectorExpr:
		if dep := name.unit.imports(name.importedAs(e.X)); dep != nil {
			return t.lookup(view{unit: dep}, e.Sel.Name)
		}
	case *ast.Ident:
		if def := name.locals[e]; def != nil {
			if spec := (node{name.text, def}).up(); is[*ast.TypeSpec](spec.Node) {
				return spec
			}
			return node{}
		}
		d := t.lookup(t.viewOf(name.unit), e.Name)
		for _, dep := range name.dotImports() {
			d = cmp.Or(d, t.lookup(view{unit: dep}, e.Name))
		}
		return d
	}
	return node{}
}

// argument follows r, which is argument i of the call site.
func (t *tracer) argument(site node, i int, in *call, r *ref) {
	expr := site.Node.(*ast.CallExpr)
	fun := node{site.text, generic(expr.Fun)}
	callees := []node{t.declaration(fun)}
	switch f := fun.Node.(type) {
	case *ast.FuncLit:
		callees[0] = fun
	case *ast.ArrayType, *ast.InterfaceType:
		t.convert(site, in, r)
		return
	case *ast.StarExpr: // a pointer type, or else a pointer to a function
		if _, ok := f.X.(*ast.ArrayType); ok {
			t.convert(site, in, r)
			return
		}
		callees[0] = t.declaration(node{site.text, generic(f.X)})
	case *ast.Ident:
		if callees[0].Node == nil && site.locals[f] == nil && types.Universe.Lookup(f.Name) != nil {
			t.builtin(site, f.Name, i, in, r)
			return
		}
		if callees[0].Node == nil && site.locals[f] != nil {
			t.callValue(fun, site, i, in, r)
			return
		}
	case *ast.SelectorExpr:
		path := site.importedAs(f.X)
		if path == "" {
			callees = t.methodsNamed(fun)
			if len(callees) == 1 && callees[0].Node == nil {
				t.callValue(fun, site, i, in, r)
				return
			}
			if _, isType := t.declaration(node{site.text, generic(unstar(f.X))}).Node.(*ast.TypeSpec); isType {
				i-- // a method expression takes the receiver first
			}
		}
		isWriter := i == 0 && writesFirst.MatchString(f.Sel.Name) && (f.Sel.Name != "Encode" || len(expr.Args) > 1)
		if readers.MatchString(path+"."+f.Sel.Name) && !isWriter && (path != "" || len(callees) == 0) {
			return
		}
	}
	t.enterAll(callees, site, i, in, r)
}

// callValue follows r into parameter i of each function that the variable or field fun may hold.
func (t *tracer) callValue(fun, site node, i int, in *call, r *ref) {
	originSearch{t, map[step]bool{}, func(node, *call) {}, func(fn node, outer *call) {
		switch e := fn.Node.(type) {
		case *ast.RangeStmt:
			if i < 2 {
				t.store(node{fn.text, []ast.Expr{e.Key, e.Value}[i]}, outer, r)
			}
			return
		case *ast.Ident, *ast.SelectorExpr:
			if fn.isFresh() {
				return
			}
			fn = t.declaration(fn)
		}
		t.enterAll([]node{fn}, site, i, in, r)
	}}.from(fun, in)
}

func unstar(e ast.Expr) ast.Expr {
	if star, ok := ast.Unparen(e).(*ast.StarExpr); ok {
		return star.X
	}
	return e
}

// methodsNamed returns the methods that the selection at may be.
// If it may also be a field, which can hold any function, the list holds an empty node.
func (t *tracer) methodsNamed(at node) []node {
	if m := t.spelledMethod(at); m.Node != nil {
		return []node{m}
	}
	name := at.Node.(*ast.SelectorExpr).Sel.Name
	found := t.methodsIn(at, name, false)
	if len(found) == 0 && !readers.MatchString("."+name) {
		found = t.methodsIn(at, name, true)
	}
	for _, id := range t.idents(name, t.viewsAnd(at.unit)...) {
		if f, _ := id.structField(); f != nil {
			return append(found, node{})
		}
	}
	return found
}

// methodsIn returns the methods of that name in the packages that are loaded, or that
// the code at may name. Those of the standard library count only if std is set, or at is in them.
func (t *tracer) methodsIn(at node, name string, std bool) []node {
	views := t.viewsAnd(at.unit)
	others := slices.AppendSeq(slices.Clone(t.wrappers), maps.Values(t.prog.units))
	for _, spec := range at.Imports {
		others = append(others, at.unit.imports(importPath(spec)))
	}
	others = slices.DeleteFunc(others, func(u *unit) bool {
		return u == nil || u.Module == nil && !std && !slices.Contains(t.wrappers, u) || slices.ContainsFunc(views, func(v view) bool { return v.unit == u })
	})
	slices.SortFunc(others, func(a, b *unit) int { return strings.Compare(a.ID, b.ID) })
	for _, u := range slices.Compact(others) {
		views = append(slices.Clip(views), view{unit: u})
	}
	return t.methods(name, views...)
}

func (t *tracer) builtin(site node, name string, i int, in *call, r *ref) {
	switch name {
	case "len", "cap", "print", "println", "panic", "min", "max", "string":
	case "clear", "delete", "close", "copy", "append":
		expr := site.Node.(*ast.CallExpr)
		copies := name == "append" && t.isFull(node{site.text, ast.Unparen(expr.Args[0])})
		if i == 0 && copies && (len(expr.Args) == 1 || expr.Ellipsis.IsValid()) {
			t.flow(site, in, r) // if nothing is added
		}
		if i == 0 && r.outer == 0 && !copies {
			t.changed(site, "is written to by %s", name)
		}
		if i == 0 || name == "copy" || expr.Ellipsis.IsValid() {
			r = t.element(r)
		}
		if name == "append" {
			t.flow(site, in, t.holder(r))
		}
		if i > 0 && name != "delete" && !copies {
			t.fill(node{site.text, expr.Args[0]}, in, r)
		}
	case "new":
		t.flow(site, in, t.address(r))
	default:
		t.flow(site, in, r) // a conversion to any or error
	}
}

// isFull reports whether the slice e is known to have no room to append in.
func (t *tracer) isFull(e node) bool {
	s, ok := e.Node.(*ast.SliceExpr)
	if !ok || !s.Slice3 {
		return t.full[e.Node]
	}
	for n := range ast.Preorder(s) {
		if call, ok := n.(*ast.CallExpr); ok && !e.isPredeclared(call.Fun, "len") || is[*ast.UnaryExpr](n) {
			return false // the bounds may differ though they are spelled alike
		}
	}
	return types.ExprString(s.High) == types.ExprString(s.Max)
}

// convert follows r through a conversion, after which the methods of its type mean nothing.
func (t *tracer) convert(site node, in *call, r *ref) {
	typ := r.typ.Underlying()
	if p, ok := typ.(*types.Pointer); ok {
		typ = types.NewPointer(p.Elem().Underlying())
	}
	t.flow(site, in, t.ref(typ, false, r.outer))
}

// enterAll follows r into parameter i of each callee; -1 is the receiver.
func (t *tracer) enterAll(callees []node, site node, i int, in *call, r *ref) {
	if r == nil {
		return
	}
	if len(callees) == 0 {
		callees = []node{{}}
	}
	for _, fn := range callees {
		switch {
		case is[*ast.TypeSpec](fn.Node):
			t.convert(site, in, r)
		case !isTraceable(fn):
			t.changed(site, "is shared with %s, which could write to it", types.ExprString(site.Node.(*ast.CallExpr).Fun))
		default:
			t.enter(fn, site, i, in, r)
		}
	}
}

func (t *tracer) enter(fn, site node, i int, in *call, r *ref) {
	sig := signature(fn.Node)
	names := fieldNames(sig.Params)
	if i < 0 {
		names, i = fieldNames(fn.Node.(*ast.FuncDecl).Recv), 0
	} else if last := len(names) - 1; i >= last && isVariadic(sig) && !site.Node.(*ast.CallExpr).Ellipsis.IsValid() {
		i, r = last, t.holder(r)
	}
	if i >= len(names) || names[i] == nil {
		return
	}
	c, isNew := t.call(callKey{fn: fn.Node, by: names[i], ref: r})
	if isNew {
		t.local(node{fn.text, names[i]}, c, r)
	}
	c.add(step{node: site, in: in})
}

// result follows r, which is result number index of fn, to the callers.
func (t *tracer) result(fn node, index int, in *call, r *ref) {
	type returned struct {
		step
		index int
	}
	if !t.first(returned{step{fn, in, r}, index}) {
		return
	}
	t.eachSite(fn, in, func(site step) {
		if len(fieldNames(signature(fn.Node).Results)) > 1 {
			t.consume(site.node, index, site.in, r)
		} else if is[*ast.CallExpr](site.Node) {
			t.flow(site.node, site.in, r)
		}
	})
}
