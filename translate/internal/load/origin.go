package load

import (
	"go/ast"
	"go/token"
	"slices"
)

// The tracer follows a reference forward. Two questions look the other way: which
// functions a variable may hold, and what else shares the slice that a reference is put in.

// An originSearch follows a slice, pointer or function back to where it was made.
type originSearch struct {
	*tracer
	seen    map[step]bool
	through func(variable node, in *call) // or a field, on the way
	found   func(origin node, in *call)   // a range statement stands for its body; the Node is nil if the trail is lost
}

// fill records that the array, slice or map e comes to hold r.
func (t *tracer) fill(e node, in *call, r *ref) {
	holder := t.holder(r)
	if holder == nil {
		return
	}
	through := func(variable node, in *call) { t.store(variable, in, holder) }
	originSearch{t, map[step]bool{}, through, func(origin node, _ *call) {
		if !origin.isFresh() {
			t.lost(e)
		}
	}}.from(e, in)
}

// storeThrough records that what the pointer e leads to comes to hold r.
func (t *tracer) storeThrough(e node, in *call, r *ref) {
	through := func(variable node, in *call) { t.store(variable, in, t.address(r)) }
	originSearch{t, map[step]bool{}, through, func(origin node, in *call) {
		if address, ok := origin.Node.(*ast.UnaryExpr); ok && address.Op == token.AND {
			if t.first(targetOf{step{origin, in, r}}) {
				t.store(node{origin.text, address.X}, in, r)
			}
		} else if !origin.isFresh() {
			t.lost(e)
		}
	}}.from(e, in)
}

type targetOf struct{ step }

// isFresh reports whether e is an expression that shares no room with any other.
func (e node) isFresh() bool {
	switch x := e.Node.(type) {
	case *ast.CompositeLit:
		return true
	case *ast.SliceExpr:
		return hasNoRoom(x)
	case *ast.CallExpr:
		return e.isPredeclared(x.Fun, "make") || e.isPredeclared(x.Fun, "new")
	case *ast.Ident:
		return e.isPredeclared(x, "nil")
	}
	return false
}

func hasNoRoom(e *ast.SliceExpr) bool {
	limit, ok := e.Max.(*ast.BasicLit)
	return ok && limit.Value == "0"
}

func (t *text) isPredeclared(e ast.Expr, name string) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == name && t.locals[id] == nil && t.unit.index().names[name] == nil
}

func (s originSearch) from(e node, in *call) {
	if s.seen[step{node: e, in: in}] {
		return
	}
	s.seen[step{node: e, in: in}] = true
	inner := func(x ast.Expr) { s.from(node{e.text, x}, in) }
	switch x := e.Node.(type) {
	case *ast.ParenExpr:
		inner(x.X)
		return
	case *ast.SliceExpr:
		if !hasNoRoom(x) {
			inner(x.X)
			return
		}
	case *ast.CallExpr:
		switch fn := s.declaration(node{e.text, generic(x.Fun)}); {
		case len(x.Args) > 0 && (e.isPredeclared(x.Fun, "append") || is[*ast.ArrayType](generic(x.Fun)) || is[*ast.TypeSpec](fn.Node)):
			inner(x.Args[0])
			return
		case isTraceable(fn):
			s.results(fn, s.callFrom(step{node: e, in: in}, fn))
			return
		}
	case *ast.Ident:
		if def := (node{e.text, e.locals[x]}); e.locals[x] != nil {
			s.through(e, in)
			s.variable(def, def.localUses(), in)
			return
		}
		if d := s.lookup(s.viewOf(e.unit), x.Name); is[*ast.ValueSpec](d.Node) {
			names := d.Node.(*ast.ValueSpec).Names
			def := names[slices.IndexFunc(names, func(id *ast.Ident) bool { return id.Name == x.Name })]
			s.through(e, in)
			s.variable(node{d.text, def}, s.mentions(e.unit, x.Name), nil)
			return
		}
	case *ast.SelectorExpr:
		if e.importedAs(x.X) == "" && len(s.methodsIn(e, x.Sel.Name, false)) == 0 {
			s.through(e, in)
			s.fields(e, x.Sel.Name)
			return
		}
	}
	s.found(e, in)
}

func (s originSearch) results(fn node, in *call) {
	if !slices.Equal(fieldNames(signature(fn.Node).Results), []*ast.Ident{nil}) {
		s.found(node{}, nil)
		return
	}
	for n := range ast.Preorder(fn.Node) {
		if ret, ok := n.(*ast.ReturnStmt); ok && len(ret.Results) == 1 && (node{fn.text, ret}).function() == fn {
			s.from(node{fn.text, ret.Results[0]}, in)
		}
	}
}

// variable follows all that is assigned to the variable that def declares.
func (s originSearch) variable(def node, uses []node, in *call) {
	if s.isArray(s.spelledType(def)) {
		return // it is its own room
	}
	switch p := def.up().Node.(type) {
	case *ast.ValueSpec:
		if len(p.Values) > 0 {
			s.assigned(def, p.Values, slices.Index(p.Names, def.Node.(*ast.Ident)), len(p.Names), in)
		}
	case *ast.Field:
		if def.resultIndex() < 0 {
			s.parameter(def, in)
		} else {
			s.found(node{}, nil)
		}
	case *ast.AssignStmt:
		s.assignments([]node{def}, in)
	default:
		s.found(node{}, nil)
	}
	s.assignments(uses, in)
}

func (t *tracer) isArray(typ node) bool {
	array, ok := t.underlying(typ).Node.(*ast.ArrayType)
	return ok && array.Len != nil
}

// assignments follows what is assigned to any of uses.
func (s originSearch) assignments(uses []node, in *call) {
	for _, use := range uses {
		for is[*ast.ParenExpr](use.up().Node) {
			use = use.up()
		}
		known := true
		switch p := use.up().Node.(type) {
		case *ast.AssignStmt:
			if i := slices.Index(p.Lhs, use.Node.(ast.Expr)); i >= 0 {
				s.assigned(use, p.Rhs, i, len(p.Lhs), in)
			}
		case *ast.RangeStmt:
			known = p.X == use.Node
		case *ast.UnaryExpr:
			known = p.Op != token.AND
		case *ast.SelectorExpr: // a method may take its address
			known = !slices.ContainsFunc(s.methodsIn(use, p.Sel.Name, true), hasPointerReceiver)
		}
		if !known {
			s.found(node{}, nil)
		}
	}
}

// assigned follows value i of an assignment to n variables.
func (s originSearch) assigned(at node, values []ast.Expr, i, n int, in *call) {
	if len(values) == n {
		s.from(node{at.text, values[i]}, in)
	} else {
		s.found(node{}, nil)
	}
}

func (s originSearch) parameter(def node, in *call) {
	fn := def.function()
	i := slices.Index(fieldNames(signature(fn.Node).Params), def.Node.(*ast.Ident))
	s.eachSite(fn, in, func(site step) {
		switch expr, isCall := site.Node.(*ast.CallExpr); {
		case !isCall && i == 0:
			s.found(site.node, site.in)
		case isCall && matches(expr, fn) && i >= 0:
			s.from(node{site.text, expr.Args[i]}, site.in)
		default:
			s.found(node{}, nil)
		}
	})
}

// fields follows all that is put in any field of that name.
func (s originSearch) fields(at node, name string) {
	var decls []node
	for _, id := range s.idents(name, s.viewsAnd(at.unit)...) {
		if f, _ := id.structField(); f != nil {
			decls = append(decls, node{id.text, f.Type})
		}
	}
	if len(decls) == 0 {
		s.found(node{}, nil)
	}
	if !slices.ContainsFunc(decls, func(typ node) bool { return !s.isArray(typ) }) {
		return
	}
	s.assignments(s.selections(name, at.unit), nil)
	for _, v := range s.viewsAnd(at.unit) {
		for _, text := range s.textsWith(v, "package") { // a literal need name neither the field nor its type
			for n := range ast.Preorder(text.File) {
				if lit, ok := n.(*ast.CompositeLit); ok {
					s.elements(node{text, lit}, name)
				}
			}
		}
	}
}

// elements follows what a composite literal puts in the field of that name.
func (s originSearch) elements(lit node, name string) {
	var names []*ast.Ident
	if typ, ok := s.literalType(lit).Node.(*ast.StructType); ok {
		names = fieldNames(typ.Fields)
	}
	for i, e := range lit.Node.(*ast.CompositeLit).Elts {
		var field *ast.Ident
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			field, _ = pair.Key.(*ast.Ident)
			e = pair.Value
		} else if i < len(names) {
			field = names[i]
		}
		if field != nil && field.Name == name {
			s.from(node{lit.text, e}, nil)
		}
	}
}
