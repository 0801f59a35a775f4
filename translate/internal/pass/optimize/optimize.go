// Package optimize holds the passes that make a module smaller or faster, and are optional on every target.
package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Simplify cleans up after a pass that has added code. It keeps every guard and every branch that is not constant.
var Simplify = pass.Pass{Name: "simplify", Precedes: ir.RoundingKept | ir.SimpleJumps, Run: func(m *ir.Module) {
	pass.Run(m, Forward, DeadCode)
	for _, f := range m.Funcs {
		f.Settled = f.Fingerprint()
	}
}}

// Passes lists the passes that optimize a module from lowering. Narrow sees further after the first
// few, and the rest see further after Narrow, so it stands between them.
func Passes(m *ir.Module) []pass.Pass {
	if !m.HasType((*ir.Type).IsWide) {
		return []pass.Pass{Narrow, Optimize}
	}
	return []pass.Pass{Branches, Forward, DeadCode, Parameters, SplitStructs, Branches, Forward, DeadCode, Narrow, Optimize}
}

// Optimize runs the optimizations until they stop changing the module. Each makes work for the others:
// forwarding finds constants, which remove branches, which lets more be forwarded.
var Optimize = pass.Pass{Name: "optimize", Needs: ir.Narrowed, Precedes: ir.ExactArithmetic, Run: func(m *ir.Module) {
	ranges := Ranges()
	for range maxRounds {
		before := map[*ir.Func]uint64{}
		for _, f := range unsettled(m) {
			before[f] = f.Fingerprint()
		}
		if len(before) == 0 {
			return
		}
		pass.Run(m, Branches, Forward, DeadCode, Parameters, SplitStructs, ranges)
		for _, f := range m.Funcs {
			if now := f.Fingerprint(); now == before[f] {
				f.Settled = now
			}
		}
	}
	pass.Run(m, Simplify)
}}

// unsettled returns the functions that have changed since there was last nothing to do in them.
func unsettled(m *ir.Module) []*ir.Func {
	return slices.DeleteFunc(slices.Clone(m.Funcs), func(f *ir.Func) bool { return f.Settled == f.Fingerprint() })
}

const maxRounds = 10
