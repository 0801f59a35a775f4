package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// SameIndices disguises the index of a store to a local array, where a loop has read
// that element and then decided whether to go on. Within another loop, Mesa 22 loses the stores of
//
//	for (j = i; j > 0; j--) { x = a[j]; y = a[j-1]; if (x >= y) break; a[j] = y; a[j-1] = x; }
//
// and so sorts nothing, from SPIR-V, from GLSL, and from HLSL by way of Wine. It keeps
// them once the store's index is clamped, which changes no valid one.
var SameIndices = pass.Pass{Name: "same-indices", Needs: ir.InBounds, Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	risky := map[*ir.Instr]bool{}
	for loop := range m.All() {
		if loop.Op != ir.OpLoop {
			continue
		}
		type element struct {
			v     *ir.Var
			index *ir.Instr
		}
		readAt, branches := map[element]int{}, 1 // by how many branches had come before
		for in := range loop.Blocks[0].All() {
			if in.Op == ir.OpIf {
				branches++
			}
			if in.Op != ir.OpLoad && in.Op != ir.OpStore || !in.Var.IsPrivate() {
				continue
			}
			for _, index := range slices.DeleteFunc(slices.Clone(in.Path()), (*ir.Instr).IsConst) {
				switch e := (element{in.Var, index}); {
				case in.Op == ir.OpLoad && readAt[e] == 0:
					readAt[e] = branches
				case in.Op == ir.OpStore && readAt[e] != 0 && readAt[e] < branches:
					risky[in] = true
				}
			}
		}
	}
	if len(risky) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if risky[in] {
			t := in.Var.Type
			for i, index := range in.Path() {
				if !index.IsConst() {
					in.Args[i] = b.Min(b.Unsigned(index), b.Uint(uint32(t.NumMembers()-1)))
				}
				t = t.Member(int(index.Bits))
			}
		}
		return b.Append(in)
	})
}}
