package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Simplify cleans up after a pass that has added code. It keeps every guard and every branch that is not constant.
var Simplify = Pass{"simplify", func(m *ir.Module) {
	Run(m, Forward, DeadCode)
	for _, f := range m.Funcs {
		f.Settled = f.Fingerprint()
	}
}}

// Optimize runs the optimizations until they stop changing the module. Each makes work for the others:
// forwarding finds constants, which remove branches, which lets more be forwarded.
var Optimize = Pass{"optimize", func(m *ir.Module) {
	ranges := Ranges()
	for range maxRounds {
		before := map[*ir.Func]uint64{}
		for _, f := range unsettled(m) {
			before[f] = f.Fingerprint()
		}
		if len(before) == 0 {
			return
		}
		Run(m, Branches, Forward, DeadCode, Parameters, SplitStructs, ranges)
		for _, f := range m.Funcs {
			if now := f.Fingerprint(); now == before[f] {
				f.Settled = now
			}
		}
	}
	Run(m, Simplify)
}}

// unsettled returns the functions that have changed since there was last nothing to do in them.
func unsettled(m *ir.Module) []*ir.Func {
	return slices.DeleteFunc(slices.Clone(m.Funcs), func(f *ir.Func) bool { return f.Settled == f.Fingerprint() })
}

const maxRounds = 10

// Guards lists the passes that give an optimized module Go's meaning on any
// target. Their order matters: zeroing adds indices that need no check but
// must be seen to, and Optimize may move arithmetic out from under the branch
// that made it safe, so arithmetic is guarded last.
func Guards(unchecked bool) []Pass {
	return []Pass{Discards, Refilled, ZeroWorkgroup, Bounds(unchecked), Optimize, Powers, Arithmetic(unchecked), Simplify, GatherLoads}
}
