package tidy

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Swizzles writes float4(v.x, v.y, v.z, 1) as float4(v, 1). It runs last,
// because the optimizer follows single components best.
var Swizzles = pass.Pass{Name: "swizzles", Needs: ir.SimpleJumps, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if in.Op != ir.OpConstruct || in.Type.Kind != ir.KindVector {
				return b.Append(in)
			}
			if in.Args = joinComponents(b, in.Args); len(in.Args) == 1 {
				return in.Args[0]
			}
			return b.Append(in)
		})
		pass.DropUnused(f)
	}
}}

// joinComponents replaces each run of one vector's components with one value.
func joinComponents(b *ir.Builder, args []*ir.Instr) (joined []*ir.Instr) {
	for len(args) > 0 {
		var lanes []int
		for _, a := range args {
			if a.Op != ir.OpExtract || a.Args[0].Type.Kind != ir.KindVector || a.Args[0] != args[0].Args[0] {
				break
			}
			lanes = append(lanes, int(a.Bits))
		}
		part := args[0]
		if len(lanes) > 1 {
			if part = part.Args[0]; !slices.Equal(lanes, []int{0, 1, 2, 3}[:part.Type.Len]) {
				part = b.Swizzle(part, lanes...)
			}
		}
		joined, args = append(joined, part), args[max(len(lanes), 1):]
	}
	return joined
}
