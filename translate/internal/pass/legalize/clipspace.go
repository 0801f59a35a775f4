package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ClipSpace adapts a position in Direct3D's clip space to an API whose first
// row is at Y = -1, or whose depth runs from -1 to 1.
func ClipSpace(flipY, signedDepth bool) pass.Pass {
	return pass.Pass{Name: "clip-space", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
		m.Rewrite(m.Entry(), func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if in.Op != ir.OpStore || in.Var.Builtin != ir.Position {
				return b.Append(in)
			}
			p := in.Stored()
			y, z, w := b.Extract(p, 1), b.Extract(p, 2), b.Extract(p, 3)
			if flipY {
				y = b.Unary(ir.OpNeg, y)
			}
			if signedDepth {
				z = b.Binary(ir.OpSub, b.Binary(ir.OpMul, z, b.Real(ir.Float, 2)), w)
			}
			return b.Store(in.Var, b.Construct(p.Type, b.Extract(p, 0), y, z, w))
		})
	}}
}
