package load

import (
	"go/ast"
	"slices"
)

// store follows r into the variable or field dst.
func (t *tracer) store(dst node, in *call, r *ref) {
	if dst.Node == nil || r == nil {
		return
	}
	switch e := ast.Unparen(dst.Node.(ast.Expr)).(type) {
	case *ast.Ident:
		def := dst.locals[e]
		switch {
		case e.Name == "_":
		case def != nil && (node{dst.text, def}).declaredBy() == nil:
			t.local(node{dst.text, def}, in, r)
		case t.lookup(t.viewOf(dst.unit), e.Name).Node != nil:
			t.global(dst.unit, e.Name, r)
		default:
			t.lost(dst)
		}
	case *ast.SelectorExpr:
		holder := node{dst.text, e.X}
		if typ := t.underlying(t.spelledType(holder)); is[*ast.StructType](typ.Node) && t.intoStruct(dst, typ, e.Sel, 0, r, func(w *ref) { t.store(holder, in, w) }) {
			return
		}
		t.field(dst, e.Sel.Name, false, r)
	case *ast.StarExpr:
		t.storeThrough(node{dst.text, e.X}, in, r)
	case *ast.IndexExpr:
		t.fill(node{dst.text, e.X}, in, r)
	default:
		t.lost(dst)
	}
}

func (t *tracer) lost(at node) {
	t.changed(at, "is shared through a pointer or slice that is stored where it could be written through")
}

// local follows r into the local variable that def declares.
func (t *tracer) local(def node, in *call, r *ref) {
	for _, use := range def.localUses() {
		t.flow(use, in, r)
	}
	if i := def.resultIndex(); i >= 0 {
		t.result(def.function(), i, in, r)
	}
}

func (def node) localUses() (uses []node) {
	for _, use := range def.uses[def.Node.(*ast.Ident)] {
		uses = append(uses, node{def.text, use})
	}
	return uses
}

// resultIndex returns which result of its function def declares, or -1.
func (def node) resultIndex() int {
	if fn := def.function(); fn.Node != nil {
		return slices.Index(fieldNames(signature(fn.Node).Results), def.Node.(*ast.Ident))
	}
	return -1
}

// field follows r into every field of that name. An embedded one is used without being named,
// so the trail is lost unless this one is known to be named. One of another package might be embedded.
func (t *tracer) field(at node, name string, isNamed bool, r *ref) {
	declared := false
	for _, id := range t.idents(name, t.viewsAnd(at.unit)...) {
		f, embedded := id.structField()
		if declared = declared || f != nil; embedded && !isNamed {
			t.lost(at)
		}
	}
	if !declared {
		t.lost(at)
	}
	for _, sel := range t.selections(name, at.unit) {
		t.flow(sel, nil, r)
	}
}

// structField returns the field of a struct type that the identifier id gives its name to.
func (id node) structField() (f *ast.Field, embedded bool) {
	for n := id.up(); n.Node != nil; n = n.up() {
		switch p := n.Node.(type) {
		case *ast.StarExpr, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
			continue
		case *ast.Field:
			name := id.Node.(*ast.Ident)
			embedded = p.Names == nil && baseName(p.Type) == name.Name
			if _, ok := n.up().up().Node.(*ast.StructType); ok && (embedded || slices.Contains(p.Names, name)) {
				return p, embedded
			}
		}
		break
	}
	return nil, false
}

// fieldNames lists parameters, results or fields, with nil for one that has no name.
func fieldNames(list *ast.FieldList) (names []*ast.Ident) {
	for _, f := range fields(list) {
		if names = append(names, f.Names...); f.Names == nil {
			names = append(names, nil)
		}
	}
	return names
}
