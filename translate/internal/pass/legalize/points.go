package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// OnePixelPoints removes the size and the coordinate of points, which Direct3D
// and WebGPU lack. A size that may be more than 1 is refused for them.
var OnePixelPoints = pass.Pass{Name: "one-pixel-points", Run: func(m *ir.Module) {
	ofPoints := func(v *ir.Var) bool { return v != nil && (v.Builtin == ir.PointSize || v.Builtin == ir.PointCoord) }
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		switch {
		case !ofPoints(in.Var):
			return b.Append(in)
		case in.Op == ir.OpLoad:
			return b.Real(in.Type, 0.5)
		}
		return nil
	})
	m.Globals = slices.DeleteFunc(m.Globals, ofPoints)
}}
