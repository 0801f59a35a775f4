package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/load"
)

// maxChain is how many calls a diagnostic shows, half from each end.
const maxChain = 20

// Diagnose reports a message about pos, which was reached through site. If pos
// is in a library, the position given is that of the user's call into it.
func Diagnose(fset *token.FileSet, pos token.Pos, site *ir.Site, message string) diag.Diagnostic {
	d := diag.Diagnostic{Pos: fset.Position(pos), Message: message}
	if entered := libraryEntry(site); entered != nil {
		d = diag.Diagnostic{Pos: fset.Position(entered.Pos), Message: "in " + entered.Callee + ": " + message}
	}
	for s := site; s != nil; s = s.Outer {
		call := diag.Call{Pos: fset.Position(s.Pos), Func: "entry point " + s.Callee}
		if s.Outer != nil {
			call.Func = s.Outer.Callee + " calls " + s.Callee
		}
		d.Chain = append(d.Chain, call)
	}
	slices.Reverse(d.Chain)
	if n := len(d.Chain); n > maxChain {
		d.Chain = slices.Replace(d.Chain, maxChain/2, n-maxChain/2, diag.Call{Func: fmt.Sprintf("... %d more calls", n-maxChain)})
	}
	return d
}

// libraryEntry returns the user's call that led into the library code at site, or nil if that is the user's own.
func libraryEntry(site *ir.Site) (entered *ir.Site) {
	for ; site != nil && site.Library; site = site.Outer {
		entered = site
	}
	return entered
}

// errorf refuses the current instruction. Lowering goes on, to find more.
func (l *lowerer) errorf(format string, args ...any) {
	if entered := libraryEntry(l.b.Site); entered != nil {
		if entered.Refused {
			return // one reason is enough for code that the user cannot change
		}
		entered.Refused = true
	}
	l.errs = append(l.errs, Diagnose(l.prog.Fset, l.b.Pos, l.b.Site, fmt.Sprintf(format, args...)))
}

// refuse is errorf for an instruction that should have given a value of type t.
func (l *lowerer) refuse(t types.Type, format string, args ...any) value {
	l.errorf(format, args...)
	return l.unknown(t)
}

// A fatal panic ends lowering after an error that would only repeat.
type fatal struct{}

func (l *lowerer) fatalf(format string, args ...any) {
	l.errs = append(l.errs, Diagnose(l.prog.Fset, l.b.Pos, l.b.Site, fmt.Sprintf(format, args...)))
	panic(fatal{})
}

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

func shortPosition(p token.Position) string {
	return fmt.Sprintf("%s:%d", filepath.Base(p.Filename), p.Line)
}
