package msl

import (
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// atCenter is how an interpolant gives the value that a plain varying has.
var atCenter = &intrinsic.Intrinsic{
	Name: "interpolateAtCenter", Class: intrinsic.Interpolant, MSL: intrinsic.Spelling{Expr: "$V.interpolate_at_center()"},
}

// pullModel finds the varyings that the code evaluates at a place of its own. Metal
// declares those as interpolants, which have no plain value, so each load becomes an
// evaluation too. A flat varying cannot be one, but is the same everywhere.
func pullModel(interpolants map[*ir.Var]bool) pass.Pass {
	return pass.Pass{Name: "pull-model", Run: func(m *ir.Module) {
		for in := range m.All() {
			if in.Op == ir.OpIntrinsic && in.Var != nil && in.Var.IO.Interpolation != shader.Flat {
				interpolants[in.Var] = true
			}
		}
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			switch {
			case in.Op == ir.OpIntrinsic && in.Var != nil && !interpolants[in.Var]:
				return b.Load(in.Var)
			case in.Op != ir.OpLoad || !interpolants[in.Var]:
				return b.Append(in)
			}
			value := &ir.Instr{Op: ir.OpIntrinsic, Type: in.Var.Type, Var: in.Var, Intrinsic: atCenter}
			switch in.Var.IO.Sampling {
			case shader.AtCentroid:
				value.Intrinsic = intrinsic.AtCentroid
			case shader.AtSample:
				value.Intrinsic, value.Args = intrinsic.AtSample, []*ir.Instr{b.Load(m.BuiltinInput(ir.SampleIndex))}
			}
			if b.Append(value); len(in.Args) > 0 {
				return b.Extract(value, int(in.Args[0].Bits))
			}
			return value
		})
	}}
}
