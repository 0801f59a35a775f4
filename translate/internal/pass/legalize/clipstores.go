package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ClipStores stores clip distances one at a time. They are vectors in HLSL and a
// C array in Metal, so neither can be assigned an array. SPIR-V may become either.
var ClipStores = pass.Pass{Name: "clip-stores", Run: func(m *ir.Module) {
	m.Rewrite(m.Entry(), func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpStore || in.Var.Builtin != ir.ClipDistance || in.Stored().Type.IsScalar() {
			return b.Append(in)
		}
		for i := range in.Var.Type.Len {
			b.Store(in.Var, b.Extract(in.Stored(), i), b.Int(i))
		}
		return nil
	})
}}
