package gofile

import (
	"go/types"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"github.com/shadergen/shadergen/internal/gputype"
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
		if canSpell(t) {
			return jen.Id(w.predeclared(types.Typ[t.Kind()].Name()))
		} else if t.Kind() != types.UnsafePointer && !w.declared(t.Name()) {
			return jen.Id(t.Name())
		}
	case *types.Pointer:
		return jen.Op("*").Add(w.typ(t.Elem()))
	case *types.Slice:
		return jen.Index().Add(w.typ(t.Elem()))
	case *types.Array:
		return jen.Index(jen.Lit(int(t.Len()))).Add(w.typ(t.Elem()))
	case *types.Struct:
		if !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !w.visible(f) }) {
			return w.structType(t, true, func(in *types.Struct, i int) *jen.Statement {
				if isHostOnly(in, i) { // its type may not have been loaded
					return w.unnameable(in)
				}
				return w.typ(in.Field(i).Type())
			})
		}
	case namedType:
		if w.visible(t.Obj()) {
			return w.named(t, w.typ)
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

// canSpell reports whether package generated has a name for t.
func canSpell(t *types.Basic) bool {
	_, isScalar := gputype.Scalar(t)
	return isScalar || t.Kind() == types.String
}

func (w *writer) named(t namedType, spellArg func(types.Type) *jen.Statement) *jen.Statement {
	code := jen.Id(t.Obj().Name())
	if pkg := t.Obj().Pkg(); pkg != nil && pkg.Path() != w.pkg.Path() {
		code = w.imported(pkg.Path(), pkg.Name(), t.Obj().Name())
	}
	var args []jen.Code
	for arg := range t.TypeArgs().Types() {
		args = append(args, spellArg(arg))
	}
	return code.Types(args...)
}

func (w *writer) structType(t *types.Struct, withTags bool, spellField func(in *types.Struct, i int) *jen.Statement) *jen.Statement {
	var fields []jen.Code
	for i := range t.NumFields() {
		f, field := t.Field(i), spellField(t, i)
		if !f.Embedded() {
			field = jen.Id(f.Name()).Add(field)
		}
		switch tag := t.Tag(i); {
		case tag == "" || !withTags:
		case strconv.CanBackquote(tag):
			field.Id("`" + tag + "`")
		default:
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
