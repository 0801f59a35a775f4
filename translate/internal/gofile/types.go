package gofile

import (
	"go/types"
	"reflect"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/shadergen/shadergen/translate/internal/diag"
)

func (w *writer) typeOrNone(t types.Type) *jen.Statement {
	if t == nil {
		return w.qual(shaderPath, "None")
	}
	return w.typ(t)
}

// visible reports whether the generated file may name obj.
func (w *writer) visible(obj types.Object) bool {
	return obj.Exported() || obj.Pkg() == nil || obj.Pkg().Path() == w.pkg.Path()
}

// typ spells a type of an entry point's signature.
func (w *writer) typ(t types.Type) *jen.Statement {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() != types.UnsafePointer {
			return jen.Id(t.Name())
		}
	case *types.Pointer:
		return jen.Op("*").Add(w.typ(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(w.typ(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(w.typ(t.Elem()))
	case *types.Struct:
		return w.structType(t)
	case namedType:
		if w.visible(t.Obj()) {
			return w.named(t)
		}
	}
	return w.unnameable(t)
}

// A namedType is a defined type or an alias.
type namedType interface {
	types.Type
	Obj() *types.TypeName
	TypeArgs() *types.TypeList
}

func (w *writer) named(t namedType) *jen.Statement {
	code := jen.Id(t.Obj().Name())
	if pkg := t.Obj().Pkg(); pkg != nil && pkg.Path() != w.pkg.Path() {
		code = w.imported(pkg.Path(), pkg.Name(), t.Obj().Name())
	}
	var args []jen.Code
	for arg := range t.TypeArgs().Types() {
		args = append(args, w.typ(arg))
	}
	return code.Types(args...)
}

func (w *writer) structType(t *types.Struct) *jen.Statement {
	var fields []jen.Code
	for i := range t.NumFields() {
		f := t.Field(i)
		// A host-only field's type may not have been loaded.
		if !w.visible(f) || reflect.StructTag(t.Tag(i)).Get("shader") == "-" {
			return w.unnameable(t)
		}
		field := w.typ(f.Type())
		if !f.Embedded() {
			field = jen.Id(f.Name()).Add(field)
		}
		if tag := t.Tag(i); strconv.CanBackquote(tag) && tag != "" {
			field.Id("`" + tag + "`")
		} else if tag != "" {
			field.Lit(tag)
		}
		fields = append(fields, field)
	}
	return jen.Struct(fields...)
}

func (w *writer) unnameable(t types.Type) *jen.Statement {
	w.errs = append(w.errs, diag.Errorf(w.current.Pos, "generated code cannot spell the type %s, which the signature of %s needs; give it a name that package %s can use",
		types.TypeString(t, (*types.Package).Name), w.current.Name, w.pkg.Name()))
	return jen.Id("_")
}
