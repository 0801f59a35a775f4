package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// HoistLengths moves each buffer length that a loop needs to the top of its function. A driver may not
// do so itself. In HLSL a length also takes a call and a division, which would keep the loop from printing as a for.
var HoistLengths = pass.Pass{Name: "hoist-lengths", Precedes: ir.Reloaded, KeepsEffects: true, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		var top []*ir.Instr
		hoisted := map[*ir.Instr]bool{}
		varies := func(a *ir.Instr) bool { return !hoisted[a] && !a.IsConst() }
		var visit func(b *ir.Block, inLoop bool)
		visit = func(b *ir.Block, inLoop bool) {
			for _, in := range b.Instrs {
				scales := in.Op == ir.OpBitcast || (in.Op == ir.OpDiv || in.Op == ir.OpShr) && in.Args[1].IsConst()
				if inLoop && (in.Op == ir.OpLength || scales && !slices.ContainsFunc(in.Args, varies)) {
					hoisted[in], top = true, append(top, in)
				}
				for _, inner := range in.Blocks {
					visit(inner, inLoop || in.Op == ir.OpLoop)
				}
			}
			b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return hoisted[in] })
		}
		visit(f.Body, false)
		f.Body.Instrs = append(top, f.Body.Instrs...)
	}
}}
