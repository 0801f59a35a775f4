package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DropAssertions removes each Fits and Assume, once capacity.Overflows has read them. It leaves for Narrow those about 64-bit integers.
var DropAssertions = pass.Pass{Name: "drop-assertions", Leaves: ir.AppendsProven, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		dropAssertions(f.Body)
	}
}}

func dropAssertions(b *ir.Block) {
	b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool {
		for _, inner := range in.Blocks {
			dropAssertions(inner)
		}
		return in.Op == ir.OpFits || in.Op == ir.OpAssume && !in.Args[0].Type.IsWide()
	})
}
