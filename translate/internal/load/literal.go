package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// literal follows r into a composite literal, as the element with that key, or else that index.
func (t *tracer) literal(lit node, key ast.Expr, index int, in *call, r *ref) {
	switch typ := t.literalType(lit); typ.Node.(type) {
	case *ast.ArrayType, *ast.MapType:
		t.flow(lit, in, t.holder(r))
		return
	case *ast.StructType:
		if t.intoStruct(lit, typ, key, index, r, func(w *ref) { t.flow(lit, in, w) }) {
			return
		}
	}
	t.lost(lit)
}

// intoStruct follows r into the field of the struct type that has that key, or else that index, if it
// can. An embedded field is used without being named, so then it is the struct that goes on, to whole.
func (t *tracer) intoStruct(at, typ node, key ast.Expr, index int, r *ref, whole func(*ref)) bool {
	list := typ.Node.(*ast.StructType).Fields
	var names []string
	for _, f := range list.List {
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
	case fieldNames(list)[index] != nil && slices.Contains(t.viewsAnd(at.unit), t.viewOf(typ.unit)):
		t.field(at, names[index], true, r)
		return true
	case fieldNames(list)[index] == nil && len(t.wrappers) < maxWrappers:
		whole(t.wrapper(typ.unit, names[index], r))
		return true
	}
	return false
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
