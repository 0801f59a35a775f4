package lower

import (
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/diag"
)

// callable refuses a call that has no body or might never end.
func (l *lowerer) callable(fn *ssa.Function, args []value) bool {
	pkg := packageOf(fn)
	switch {
	case pkg != nil && pkg.Path() == "sort" && strings.HasPrefix(fn.Name(), "Slice"):
		l.errorf("%s needs reflection, which a GPU does not have; use slices.Sort, slices.SortStableFunc or slices.IsSortedFunc", l.funcName(fn))
		return false
	case pkg != nil && (pkg.Path() == "reflect" || pkg.Path() == "internal/reflectlite"):
		l.errorf("reflection needs type information at run time, which a GPU does not have; use a type switch or a generic function")
		return false
	case pkg != nil && slices.Contains([]string{"fmt", "log", "os", "sync", "runtime"}, pkg.Path()):
		l.errorf("%s needs the Go runtime and an operating system, which a GPU does not have; call it from the host", l.funcName(fn))
		return false
	case fn.Blocks == nil:
		l.refuseBodiless(fn)
		return false
	case l.frame.depth >= maxCallDepth:
		l.fatalf("calls are nested more than %d deep", maxCallDepth)
	}
	// A function may come back to itself for another value of an interface or
	// a closure, as a shape that holds shapes does: that ends when the value does.
	entries := 0
	for f := l.frame; f != nil && l.shapeOf(fn).frames > 0; f = f.caller {
		if f.fn != fn {
			continue
		}
		if entries++; pkg != nil && pkg.Path() == "math" && strings.EqualFold(fn.Name(), "pow") {
			// It calls itself for a base of -Inf, with a base of -0, so never twice.
			if entries == 2 {
				return false
			}
			continue
		}
		if l.runaway[fn] || entries >= maxReentry || l.signature(f.args, nil) == l.signature(args, nil) {
			if !l.runaway[fn] {
				l.errorf("%s calls itself, and a GPU has no call stack; write the recursion as a loop, with an array for a stack if it needs one", l.funcName(fn))
			}
			l.runaway[fn] = true
			return false
		}
	}
	return true
}

func (l *lowerer) refuseBodiless(fn *ssa.Function) {
	errs := l.prog.Errors(fn)
	if len(errs) == 0 {
		l.errorf("%s has no body in Go (it is in assembly or part of the runtime), so it cannot be compiled; use a function written in Go", l.funcName(fn))
		return
	}
	if l.isLibrary(fn) {
		l.errorf("%s cannot be compiled for a GPU: %s", l.funcName(fn), errs[0].Message)
		return
	}
	chain := Diagnose(l.prog.Fset, token.NoPos, l.site(fn), "").Chain
	for _, e := range errs {
		l.errs = append(l.errs, diag.Diagnostic{Pos: e.Pos, Message: e.Message, Chain: chain})
	}
}
