package lower

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// maxChain is how many calls a diagnostic shows, half from each end.
const maxChain = 20

// Diagnose reports a message about pos, which was reached through site. If pos
// is in a library, the position given is that of the user's call into it.
func Diagnose(fset *token.FileSet, pos token.Pos, site *ir.Site, message string) diag.Diagnostic {
	d := diag.Diagnostic{Pos: fset.Position(pos), Message: message}
	if entered := site.LibraryEntry(); entered != nil {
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

// errorf refuses the current instruction. Lowering goes on, to find more.
func (l *lowerer) errorf(format string, args ...any) {
	l.report(&ir.Instr{Op: ir.OpRefused, Name: fmt.Sprintf(format, args...), Pos: l.b.Pos, Site: l.b.Site})
}

// report makes an error of an OpRefused. When speculating it emits the instruction instead, with all callers' constants in sight.
func (l *lowerer) report(refused *ir.Instr) {
	if l.speculating() && l.unit != nil && l.b.Block != nil {
		l.mustBeInlined()
		l.b.Append(refused)
		return
	}
	if entered := refused.Site.LibraryEntry(); entered != nil {
		if entered.Refused {
			return // one reason is enough for code that the user cannot change
		}
		entered.Refused = true
	}
	l.errs = append(l.errs, Diagnose(l.prog.Fset, refused.Pos, refused.Site, refused.Name))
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

// Fault words a panic of the compiler as a diagnostic.
func Fault(entry string, cause any) string {
	return fmt.Sprintf("internal error while compiling %s: %v; this is a fault in shadergen, please report it with this code", entry, cause)
}
