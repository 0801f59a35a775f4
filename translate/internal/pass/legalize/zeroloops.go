package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ZeroLoops clears large arrays with a loop. FXC expands one assignment into a
// store for each scalar, and then takes many seconds over them.
var ZeroLoops = pass.Pass{Name: "zero-loops", Needs: ir.InBounds, Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpStore && in.Stored().IsZero() && in.Stored().Type.IsLarge() {
			zeroByLoops(b, in.Var, in.Path())
			return nil
		}
		return b.Append(in)
	})
}}

func zeroByLoops(b *ir.Builder, v *ir.Var, path []*ir.Instr) {
	member := func(i *ir.Instr) { zeroByLoops(b, v, append(slices.Clip(path), i)) }
	switch t := v.Type.At(path); {
	case !t.IsLarge():
		pass.InRange(b.Store(v, b.Zero(t), path...))
	case t.Kind == ir.KindArray:
		b.For(b.Int(0), b.Int(t.Len), b.Int(1), member)
	default:
		for i := range t.Fields {
			member(b.Int(i))
		}
	}
}
