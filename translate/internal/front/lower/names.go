package lower

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/translate/internal/front/load"
)

// typeName writes a type as the shader's package would.
func (l *lowerer) typeName(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if p == l.entry.Pkg {
			return ""
		}
		return p.Name()
	})
}

// packageOf returns the package that declares fn, or what it wraps or instantiates.
func packageOf(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	if obj := fn.Object(); obj != nil {
		return obj.Pkg()
	}
	if fn.Pkg != nil {
		return fn.Pkg.Pkg
	}
	return nil
}

// isLibrary reports whether fn is code that the user does not edit: ours, the standard library's or a dependency's.
func (l *lowerer) isLibrary(fn *ssa.Function) bool {
	pkg := packageOf(fn)
	if pkg == nil || pkg == l.entry.Pkg {
		return false
	}
	root, _, _ := strings.Cut(pkg.Path(), "/")
	ownRoot, _, _ := strings.Cut(l.entry.Pkg.Path(), "/")
	if pkg.Path() == gputype.Path || pkg.Path() == load.SupportPath || root != ownRoot && !strings.Contains(root, ".") {
		return true
	}
	file := l.prog.Fset.File(fn.Pos())
	return file != nil && strings.Contains(file.Name(), "@v")
}

// funcName writes a function's name as its callers in the shader's package would.
func (l *lowerer) funcName(fn *ssa.Function) string {
	if fn.Parent() != nil {
		outer := fn
		for outer.Parent() != nil {
			outer = outer.Parent()
		}
		return "a function literal in " + l.funcName(outer)
	}
	name := localName(fn, ".")
	if pkg := packageOf(fn); pkg != nil && pkg != l.entry.Pkg {
		return pkg.Name() + "." + name
	}
	return name
}

// localName returns a function's name after that of its receiver's type.
func localName(fn *ssa.Function, separator string) string {
	name, _, _ := strings.Cut(fn.Name(), "[")
	if recv := receiverName(fn); recv != "" {
		return recv + separator + name
	}
	return name
}

func receiverName(fn *ssa.Function) string {
	recv := fn.Signature.Recv()
	if recv == nil {
		return ""
	}
	t := types.Unalias(recv.Type())
	if p, ok := t.(*types.Pointer); ok {
		t = types.Unalias(p.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// shortName names a type in generated code: Pair[float32] is Pair_float32.
func shortName(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return t.Name()
	case *types.Pointer:
		return shortName(t.Elem())
	case *types.Named:
		name := t.Obj().Name()
		for arg := range t.TypeArgs().Types() {
			name = strings.TrimSuffix(name+"_"+shortName(arg), "_")
		}
		return name[:min(len(name), 64)]
	}
	return ""
}

func memberName(t types.Type, i int) string {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return u.Field(i).Name()
	case *types.Tuple:
		return u.At(i).Name()
	}
	return ""
}

func partName(h *head, i int) string {
	switch fromEnd := len(h.types) - i; {
	case h.kind == boxHead:
		return shortName(h.types[0])
	case h.step == once:
		return "result"
	case h.kind == funcHead:
		return h.fn.FreeVars[i].Name()
	case h.kind == sliceHead && fromEnd <= 3:
		return [...]string{1: "cap", 2: "len", 3: "start"}[fromEnd]
	}
	return "index"
}

func join(outer, inner string) string {
	if outer == "" || inner == "" {
		return outer + inner
	}
	return outer + "_" + inner
}
