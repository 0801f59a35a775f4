package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// literal follows r into a composite literal, as the element with that key, or else that index.
func (t *tracer) literal(lit node, key ast.Expr, index int, in *call, r *ref) {
	typ := t.literalType(lit)
	switch spelled := typ.Node.(type) {
	case *ast.ArrayType, *ast.MapType:
		t.flow(lit, in, t.holder(r))
		return
	case *ast.StructType:
		var names []string
		for _, f := range spelled.Fields.List {
			for _, id := range f.Names {
				names = append(names, id.Name)
			}
			if f.Names == nil {
				names = append(names, baseName(f.Type))
			}
		}
		if key != nil {
			index = slices.Index(names, baseName(key))
		}
		switch {
		case index < 0 || index >= len(names):
		case fieldNames(spelled.Fields)[index] != nil && slices.Contains(t.viewsAnd(lit.unit), t.viewOf(typ.unit)):
			t.field(lit, names[index], true, r)
			return
		case fieldNames(spelled.Fields)[index] == nil && len(t.wrappers) < maxWrappers:
			t.flow(lit, in, t.wrapper(typ.unit, names[index], r))
			return
		}
	}
	t.lost(lit)
}

// maxWrappers ends the tracing of a value that a loop embeds in itself.
const maxWrappers = 256

// wrapper is a struct of u of which the tracer knows only that it embeds r, under that name.
func (t *tracer) wrapper(u *unit, name string, r *ref) *ref {
	before := len(t.refs)
	w := t.ref(types.NewStruct([]*types.Var{types.NewField(token.NoPos, nil, name, r.typ, true)}, []string{name}), false, 0)
	if len(t.refs) > before {
		t.wrappers = append(t.wrappers, u)
	}
	return w
}

func isWrapper(t types.Type) bool {
	s, ok := t.(*types.Struct)
	return ok && s.NumFields() == 1 && s.Field(0).Pkg() == nil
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
