package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Swizzles writes float4(v.x, v.y, v.z, 1) as float4(v, 1). It runs last,
// because the optimizer follows single components best.
var Swizzles = Pass{"swizzles", func(m *ir.Module) {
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
		dropUnused(f)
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

// dropUnused removes the pure values and loads that nothing uses. Unlike the
// optimizer's passes, it works on switches and on loops with two blocks.
func dropUnused(f *ir.Func) {
	const unused, used = 0, 1 // as a Note
	for in := range f.Body.All() {
		in.Note = unused
	}
	var sweep func(*ir.Block)
	sweep = func(block *ir.Block) {
		kept := len(block.Instrs)
		for _, in := range slices.Backward(block.Instrs) {
			if in.Note == unused && (in.IsPure() || in.Op == ir.OpLoad) {
				continue
			}
			for _, inner := range in.Blocks {
				sweep(inner)
			}
			for _, a := range in.Args {
				a.Note = used
			}
			kept--
			block.Instrs[kept] = in
		}
		block.Instrs = block.Instrs[kept:]
	}
	sweep(f.Body)
}
