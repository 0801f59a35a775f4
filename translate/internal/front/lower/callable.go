package lower

import (
	"go/token"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// callable refuses a call that has no body or might never end.
func (l *lowerer) callable(fn *ssa.Function, args []value) bool {
	pkg := packageOf(fn)
	switch why := l.hostOnly(fn); {
	case why != "":
		l.errorf("%s", why)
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
		endless := entries >= l.Depth
		if !l.speculating() {
			endless = entries >= maxReentry || l.signature(f.args, nil) == l.signature(args, nil)
		}
		if endless || l.runaway[fn] {
			l.refuseRecursion(fn)
			return false
		}
	}
	return true
}

func (l *lowerer) refuseRecursion(fn *ssa.Function) {
	if l.speculating() || !l.runaway[fn] {
		l.report(&ir.Instr{Op: ir.OpRefused, Exact: true, Pos: l.b.Pos, Site: l.b.Site, Name: l.funcName(fn) +
			" calls itself, and a GPU has no call stack; bound its depth with constants, as in if depth == 4 { return }, " +
			"or write the recursion as a loop, with an array for a stack if it needs one"})
	}
	l.runaway[fn] = !l.Full
}

// hostOnly returns why a function of the standard library cannot run on a GPU, or "".
// Most would be refused anyway, but for a reason deep within that tells the user nothing.
func (l *lowerer) hostOnly(fn *ssa.Function) string {
	pkg := packageOf(fn)
	if pkg == nil {
		return ""
	}
	switch pkg.Path() {
	case "fmt", "log", "os", "sync", "runtime":
		return l.funcName(fn) + " needs the Go runtime and an operating system, which a GPU does not have; call it from the host"
	case "reflect", "internal/reflectlite":
		return "reflection needs type information at run time, which a GPU does not have; use a type switch or a generic function"
	case "sort":
		if strings.HasPrefix(fn.Name(), "Slice") {
			return l.funcName(fn) + " needs reflection, which a GPU does not have; use slices.Sort, slices.SortStableFunc or slices.IsSortedFunc"
		}
	case "errors":
		if name := localName(fn, "."); name == "Is" || name == "As" {
			return l.funcName(fn) + " needs reflection, which a GPU does not have; compare errors with ==, or use a type assertion"
		}
	case "slices":
		if localName(fn, ".") == "Replace" {
			return l.funcName(fn) + " compares addresses, which a shader does not have; use slices.Delete and slices.Insert, or copy"
		}
	case "internal/abi":
		// The Go compiler replaces it, and its body only panics.
		if localName(fn, ".") == "EscapeNonString" {
			return "hashing a value by its type needs the Go runtime, which a GPU does not have; hash its fields, as with hash/fnv"
		}
	case "iter":
		if strings.HasPrefix(fn.Name(), "Pull") {
			return l.funcName(fn) + " needs a goroutine, which a GPU does not have; range over the iterator instead"
		}
	case "math/rand", "math/rand/v2":
		if name := localName(fn, "."); name == "globalRand" || name == "runtime_rand" {
			return "the generator that the whole program shares is on the host; give each invocation its own, as in rand.New(rand.NewPCG(seed, index)) of math/rand/v2"
		}
	}
	return ""
}

func (l *lowerer) refuseBodiless(fn *ssa.Function) {
	errs := l.prog.Errors(fn)
	if len(errs) == 0 {
		l.errorf("%s has no body in Go (it is in assembly, or the runtime or //go:linkname supplies it), so it cannot be compiled; use a function written in Go", l.funcName(fn))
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
