// Package fxc holds all that exists only to work around faults of FXC, the compiler in d3dcompiler_47.dll:
// passes, each of which opens with the fault that it avoids, and the attributes and pragmas that a Printer spells.
package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/trips"
	"github.com/shadergen/shadergen/translate/internal/target/cfamily"
)

// A Printer spells the workarounds that are text rather than IR.
type Printer struct {
	*cfamily.Printer
	zero         *ir.Var
	trips        map[*ir.Instr]trips.Count
	runs         map[*ir.Instr]uint32
	passesArrays map[*ir.Func]bool
}

// newPrinter returns the Printer that writes through p, and gives p its attributes for branches.
// It takes the variable from newZero, and the trip counts of the module's loops.
func newPrinter(p *cfamily.Printer, zero *ir.Var, counts map[*ir.Instr]trips.Count) *Printer {
	m := p.Module
	w := &Printer{p, zero, counts, storeRuns(m), arrayPassers(m)}
	if p.Prefixes = w.keptBranches(); p.Uses(zero) {
		w.hiddenZero()
	}
	return w
}

// Preamble returns the lines that open the text.
func (w *Printer) Preamble() []string {
	lines := disabledRules(w.Module)
	// FXC warns that the result of any function that returns early is an uninitialized variable.
	if slices.ContainsFunc(w.Module.Funcs, func(f *ir.Func) bool { return f.Result != nil && f.ReturnsEarly() }) {
		lines = append(lines, "#pragma warning(disable : 4000)")
	}
	return lines
}

// KeepsResults is true, since FXC fails on the loops around two calls of a function, if only one call keeps the result.
func (w *Printer) KeepsResults() bool { return true }

// PassesArrays reports whether a call of f must not be nested in another's arguments. FXC gives a function
// one place for each array that it takes or returns, so the inner call would overwrite it.
func (w *Printer) PassesArrays(f *ir.Func) bool { return w.passesArrays[f] }

// arrayPassers returns the functions that take or return an array, or call one that does.
func arrayPassers(m *ir.Module) map[*ir.Func]bool {
	passes := map[*ir.Func]bool{}
	for _, f := range m.Funcs {
		passes[f] = f.Result != nil && f.Result.HoldsArray() || slices.ContainsFunc(f.Params, func(p *ir.Instr) bool {
			return p.Op == ir.OpParam && p.Type.HoldsArray() || p.Op == ir.OpRef && p.Var.Type.HoldsArray()
		})
		for in := range f.Body.All() {
			passes[f] = passes[f] || passes[in.Callee]
		}
	}
	return passes
}
