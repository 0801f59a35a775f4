package gofile

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"

	"github.com/dave/jennifer/jen"
)

// A pattern spells a type for an assertion. A type parameter stands for each part that the
// file cannot name, and for the type of a host-only field, which is free to change.
type pattern struct {
	*writer
	params   []jen.Code
	untagged bool
}

// spell sees through aliases, as they may come to stand for other types.
func (s *pattern) spell(t types.Type) *jen.Statement {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		if canSpell(t) {
			return s.typ(t)
		}
	case *types.Pointer:
		return jen.Op("*").Add(s.spell(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(s.spell(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(s.spell(t.Elem()))
	case *types.Named:
		if s.nameable(t.Obj()) {
			return s.instance(t)
		}
	case *types.Struct:
		if s.canWriteOut(t) {
			return s.structType(t, !s.untagged, s.field)
		}
	}
	return s.param()
}

// instance spells a type by its name. Tags always count in its type arguments.
func (s *pattern) instance(t namedType) *jen.Statement {
	defer func(was bool) { s.untagged = was }(s.untagged)
	s.untagged = false
	return s.named(t, s.spell)
}

func (s *pattern) field(in *types.Struct, i int) *jen.Statement {
	switch f := in.Field(i); {
	case f.Embedded(): // its name is that of its type, as written
		name, isPointer := embedded(f)
		if isPointer {
			return jen.Op("*").Add(s.instance(name))
		}
		return s.instance(name)
	case isHostOnly(in, i):
		return s.param()
	default:
		return s.spell(f.Type())
	}
}

func (s *pattern) param() *jen.Statement {
	name := s.localName(fmt.Sprint("T", len(s.params)))
	s.params = append(s.params, jen.Id(name))
	return jen.Id(name)
}

// embedded returns the type that names an embedded field, or nil if that is predeclared.
func embedded(f *types.Var) (name namedType, isPointer bool) {
	t := f.Type()
	if p, ok := t.(*types.Pointer); ok {
		t, isPointer = p.Elem(), true
	}
	name, _ = t.(namedType)
	return name, isPointer
}

// canWriteOut reports whether the file can spell a struct type with the fields of s.
func (w *writer) canWriteOut(s *types.Struct) bool {
	for f := range s.Fields() {
		if name, _ := embedded(f); !w.visible(f) || f.Embedded() && (name == nil || !w.nameable(name.Obj())) {
			return false
		}
	}
	return true
}

// nameable reports whether the file can name a type, with an import if need be.
func (w *writer) nameable(obj *types.TypeName) bool {
	if obj.Pkg() == nil {
		return !w.declared(obj.Name())
	}
	path := "/" + obj.Pkg().Path() + "/"
	if i := strings.LastIndex(path, "/internal/"); i >= 0 && obj.Pkg().Path() != w.pkg.Path() {
		return obj.Exported() && i > 0 && strings.HasPrefix("/"+strings.TrimSuffix(w.pkg.Path(), "_test")+"/", path[:i+1])
	}
	return w.visible(obj)
}

func isHostOnly(s *types.Struct, i int) bool {
	return strings.Trim(reflect.StructTag(s.Tag(i)).Get("shader"), " ,") == "-"
}

// isShared reports whether the type of a field concerns the GPU.
func isShared(s *types.Struct, i int) bool { return s.Field(i).Name() != "_" && !isHostOnly(s, i) }
