package load

import "go/ast"

// Code that no shader reaches is not type-checked, so the tracer knows only the types that it spells out.

// spelledType returns the type with which the local variable e is declared, or to which e converts. Its Node is nil if there is none.
func (t *tracer) spelledType(e node) node {
	if call, ok := e.Node.(*ast.CallExpr); ok && is[*ast.TypeSpec](t.declaration(node{e.text, generic(unstar(call.Fun))}).Node) {
		return node{e.text, ast.Unparen(call.Fun)}
	}
	id, ok := e.Node.(*ast.Ident)
	if !ok || e.locals[id] == nil {
		return node{}
	}
	switch p := e.parent[e.locals[id]].(type) {
	case *ast.ValueSpec:
		return node{e.text, p.Type}
	case *ast.Field:
		return node{e.text, p.Type}
	case *ast.AssignStmt:
		if lit, ok := p.Rhs[0].(*ast.CompositeLit); ok && len(p.Lhs) == 1 {
			return node{e.text, lit.Type}
		}
	}
	return node{}
}

// spelledMethod returns the method that sel denotes, if the type of its receiver is spelled out and declares it.
func (t *tracer) spelledMethod(sel node) node {
	e := sel.Node.(*ast.SelectorExpr)
	typ := t.spelledType(node{sel.text, e.X})
	name, ok := typ.Node.(ast.Expr)
	if !ok {
		return node{}
	}
	d := t.declaration(node{typ.text, generic(unstar(name))})
	if spec, ok := d.Node.(*ast.TypeSpec); ok && is[*ast.File](d.up().up().Node) {
		return t.methodOf(d.unit, spec.Name.Name, e.Sel.Name)
	}
	return node{}
}

// literalType returns the underlying type of a composite literal, as far as the syntax spells it out.
func (t *tracer) literalType(lit node) node {
	if typ := lit.Node.(*ast.CompositeLit).Type; typ != nil {
		return t.underlying(node{lit.text, typ})
	}
	outer := lit.up()
	pair, isPair := outer.Node.(*ast.KeyValueExpr)
	if isPair {
		outer = outer.up()
	}
	if !is[*ast.CompositeLit](outer.Node) {
		return node{}
	}
	typ := t.literalType(outer)
	switch e := typ.Node.(type) {
	case *ast.ArrayType:
		typ.Node = e.Elt
	case *ast.MapType:
		if typ.Node = e.Value; isPair && pair.Key == lit.Node {
			typ.Node = e.Key
		}
	default:
		return node{}
	}
	typ = t.underlying(typ)
	if pointer, ok := typ.Node.(*ast.StarExpr); ok { // the literal leaves out &T
		return t.underlying(node{typ.text, pointer.X})
	}
	return typ
}

// underlying follows the names of types to the one that is spelled out, or predeclared.
func (t *tracer) underlying(typ node) node {
	for range maxOuter { // a longer chain of names is given up on
		e, ok := typ.Node.(ast.Expr)
		if !ok {
			break
		}
		typ.Node = generic(e)
		d := t.declaration(typ)
		spec, ok := d.Node.(*ast.TypeSpec)
		if !ok {
			return typ
		}
		typ = node{d.text, spec.Type}
	}
	return node{}
}
