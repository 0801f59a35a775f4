package hlsl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// snapshots reads member by member each struct or array whose variable may change afterwards. DXC drops
// a whole copy and reads its source instead, overlooking later writes that nothing else reads. After
//
//	S old = s; s = (S)0;
//
// a struct or an array within old is zero too. The pass comes last, as others add such loads.
var snapshots = pass.Pass{Name: "snapshots", Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		risky := overwrittenLoads(f)
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if risky[in] {
				return byMembers(b, in.Var, in.Args)
			}
			return b.Append(in)
		})
	}
}}

// overwrittenLoads returns the loads of aggregates that a write can follow, in f or outside it.
func overwrittenLoads(f *ir.Func) map[*ir.Instr]bool {
	risky, later := map[*ir.Instr]bool{}, map[*ir.Var]bool{}
	noteWrites := func(in *ir.Instr) {
		for v := range in.Vars() {
			later[v] = later[v] || in.Op != ir.OpLoad
		}
	}
	var walk func(*ir.Block)
	walk = func(block *ir.Block) {
		for _, in := range slices.Backward(block.Instrs) {
			if noteWrites(in); in.Op == ir.OpLoop {
				for inner := range in.All() {
					noteWrites(inner)
				}
			}
			for _, inner := range slices.Backward(in.Blocks) {
				walk(inner)
			}
			if in.Op == ir.OpLoad && isAggregate(in.Type) && in.Var.IsMutable() {
				risky[in] = later[in.Var] || in.Var.Space != ir.Local
			}
		}
	}
	walk(f.Body)
	return risky
}

// byMembers returns the part of v at path, and loads only scalars, vectors and matrices from it.
func byMembers(b *ir.Builder, v *ir.Var, path []*ir.Instr) *ir.Instr {
	member := func(i *ir.Instr) *ir.Instr { return byMembers(b, v, append(slices.Clip(path), i)) }
	t := v.Type.At(path)
	switch {
	case !isAggregate(t):
		return pass.InRange(b.Load(v, path...))
	case t.Kind == ir.KindArray && t.Len > maxSpelledElements:
		local := b.Func.NewLocal(v.Name+" copy", t)
		b.For(b.Int(0), b.Int(t.Len), b.Int(1), func(i *ir.Instr) { pass.InRange(b.Store(local, member(i), i)) })
		return b.Load(local)
	}
	members := make([]*ir.Instr, t.NumMembers())
	for i := range members {
		members[i] = member(b.Int(i))
	}
	return b.Append(&ir.Instr{Op: ir.OpConstruct, Type: t, Args: members})
}

// maxSpelledElements is the longest array that is copied without a loop.
const maxSpelledElements = 8
