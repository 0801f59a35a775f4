package gofile

import (
	"fmt"
	"go/types"
	"io"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/internal/sizes"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/typesys"
)

// The GPU has the layout of a 64-bit host. A 32-bit host differs in aligning 64-bit numbers.
var (
	sizes64 = sizes.Host64
	sizes32 = sizes.Host32
)

// An asserter writes statements that compile only while types keep their layout.
// It reaches each type through fields, as naming it might need another import.
type asserter struct {
	*writer
	seen      typeSet
	body      []string
	uses64Bit bool
}

// A typeSet holds types by their spelling, as shaders of different batches do not share them.
type typeSet map[string]bool

// add reports whether t is new.
func (s typeSet) add(t types.Type) bool {
	key := types.TypeString(types.Unalias(t), nil)
	isNew := !s[key]
	s[key] = true
	return isNew
}

// assertions declares a function that is never called, in the manner of stringer's.
func (w *writer) assertions(shaders []Shader) {
	a := &asserter{writer: w, seen: typeSet{}}
	var blocks []jen.Code
	roots := typeSet{}
	root := func(t types.Type, assert func(expr string)) {
		if _, _, isVector := gputype.Vector(t); isVector || !roots.add(t) {
			return
		}
		a.body = nil
		if assert(w.localName("v")); len(a.body) > 0 {
			blocks = append(blocks, jen.Block(jen.Var().Add(w.local("v"), w.typ(t)), jen.Id(w.hold(bulk{text: strings.Join(a.body, "\n\t\t")}))))
		}
	}
	data := func(t types.Type) { root(t, func(v string) { a.data(v, t, true) }) }
	for _, w.current = range shaders {
		iface := w.current.Interface
		for _, p := range iface.Params {
			switch p.Role {
			case typesys.RoleResources:
				root(types.NewPointer(iface.Resources), func(v string) { a.resources(v, iface) })
			case typesys.RoleVertexBuffer, typesys.RoleInput:
				data(p.Var.Type())
			}
		}
		if iface.Result != nil {
			data(iface.Result)
		}
	}
	if len(blocks) == 0 {
		return
	}
	// jennifer imports what it has rendered, and it does not see the assertions.
	_ = w.qual("unsafe", "Pointer").RenderWithFile(io.Discard, w.file) // a name is always Go
	head := []jen.Code{jen.Var().Add(w.local("stale")).Index(jen.Lit(1)).Struct()}
	if a.uses64Bit {
		head = append(head, jen.Const().Add(w.local("on64")).Op("=").Add(w.qual("unsafe", "Sizeof")).Call(jen.Uintptr().Call(jen.Lit(0))).Op("/").Lit(8))
	}
	w.file.Line().Comment("A compile error here means that a type's layout has changed: run go generate.")
	w.file.Func().Id("_").Params().Block(append(head, blocks...)...)
}

// resources asserts the layouts of the buffers and push constants of the resources v.
func (a *asserter) resources(v string, iface *typesys.Interface) {
	var paths []shader.Path
	for _, b := range iface.Module.Bindings {
		if b.Type != nil && b.Path != nil { // the log of -debug is no field
			paths = append(paths, b.Path)
		}
	}
	for _, f := range iface.Module.Push.Fields {
		paths = append(paths, f.Path)
	}
	for _, path := range paths {
		expr, t, visible, isPointer := v, iface.Resources, true, false
		for _, i := range path {
			f := t.Underlying().(*types.Struct).Field(i)
			expr, t, visible = expr+"."+f.Name(), f.Type(), visible && a.visible(f)
			var p *types.Pointer
			if p, isPointer = t.Underlying().(*types.Pointer); isPointer {
				t = p.Elem()
			}
		}
		if isPointer {
			expr = "(*" + expr + ")"
		}
		if s, ok := t.Underlying().(*types.Slice); ok {
			expr, t = expr+"[0]", s.Elem()
		}
		if visible {
			a.data(expr, t, true)
		}
	}
}

// data asserts the layout of expr, which has type t, and also its size if that is not yet done.
func (a *asserter) data(expr string, t types.Type, size bool) {
	if size {
		a.body = append(a.body, "_ = "+a.equal("Sizeof", expr, sizes64.Sizeof(t), sizes32.Sizeof(t)))
	}
	_, _, isVector := gputype.Vector(t)
	_, _, isMatrix := gputype.Matrix(t)
	if isVector || isMatrix || !a.seen.add(t) {
		return
	}
	switch u := t.Underlying().(type) {
	case *types.Array:
		if u.Len() > 0 {
			a.data(expr+"[0]", u.Elem(), true)
		}
	case *types.Struct:
		fields := slices.Collect(u.Fields())
		offsets64, offsets32 := sizes64.Offsetsof(fields), sizes32.Offsetsof(fields)
		for i, f := range fields {
			if f.Name() == "_" || !a.visible(f) {
				continue
			}
			field := expr + "." + f.Name()
			a.body = append(a.body, "_, _ = "+a.equal("Offsetof", field, offsets64[i], offsets32[i])+
				", "+a.equal("Sizeof", field, sizes64.Sizeof(f.Type()), sizes32.Sizeof(f.Type())))
			a.data(field, f.Type(), false)
		}
	}
}

// equal returns an expression that compiles only if unsafe.fn(expr) is want.
// Where a 32-bit host would give something else, it holds on 64-bit hosts only.
func (a *asserter) equal(fn, expr string, want, on32 int64) string {
	call, stale := a.importName("unsafe", "unsafe")+"."+fn+"("+expr+")", a.localName("stale")
	if want == on32 {
		return fmt.Sprintf("%s[%s-%d]", stale, call, want)
	}
	a.uses64Bit = true
	return fmt.Sprintf("%s[(%s^%d)*%s]", stale, call, want, a.localName("on64"))
}
