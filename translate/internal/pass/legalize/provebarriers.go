package legalize

import (
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/uniformity"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// UniformLoads maps each load that must be WGSL's workgroupUniformLoad to the two barriers that this includes.
type UniformLoads map[*ir.Instr][]*ir.Instr

// ProveBarriers makes WGSL's uniformity analysis accept each barrier that
// uniformity.DivergentBarriers accepted. A branch that is uniform in fact, but not by WGSL's rules, takes its
// condition from the first invocation, through workgroup memory. The pass fills
// in loads. It runs after FlatContinues, and after all that moves or merges values.
func ProveBarriers(loads UniformLoads) pass.Pass {
	return pass.Pass{Name: "prove-barriers", Needs: ir.Reloaded, Run: func(m *ir.Module) {
		branches, fenced := uniformity.StrictRepairs(m)
		maps.Copy(loads, fenced)
		if len(branches) > 0 {
			broadcastConditions(m, branches, loads)
		}
	}}
}

func broadcastConditions(m *ir.Module, branches map[*ir.Instr]bool, loads UniformLoads) {
	helpers := map[*ir.Type]*ir.Func{}
	var added []*ir.Func
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if branches[in] {
			t := in.Args[0].Type
			if helpers[t] == nil {
				helpers[t] = broadcaster(m, t, loads)
				added = append(added, helpers[t])
			}
			in.Args[0] = b.Append(&ir.Instr{Op: ir.OpCall, Type: t, Callee: helpers[t], Args: slices.Clone(in.Args)})
		}
		return b.Append(in)
	})
	m.Funcs = append(added, m.Funcs...)
}

// broadcaster returns a function that gives every invocation the first one's argument.
func broadcaster(m *ir.Module, t *ir.Type, loads UniformLoads) *ir.Func {
	shared := &ir.Var{Name: "agreed_" + t.String(), Type: t, Space: ir.Workgroup}
	m.Globals = append(m.Globals, shared)
	x := &ir.Instr{Op: ir.OpParam, Type: t, Name: "value"}
	f := &ir.Func{Name: "uniform_" + t.String(), Params: []*ir.Instr{x}, Result: t, Body: new(ir.Block)}
	b := ir.NewBuilder(m, f)
	b.If(b.Binary(ir.OpEq, b.Load(m.BuiltinInput(ir.LocalIndex)), b.Uint(0)), func() { b.Store(shared, x) }, nil)
	before, load, after := b.Append(&ir.Instr{Op: ir.OpBarrier}), b.Load(shared), b.Append(&ir.Instr{Op: ir.OpBarrier})
	loads[load] = []*ir.Instr{before, after}
	b.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{load}})
	return f
}
