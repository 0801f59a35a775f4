package glsl

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// undoPerspective stands in for noperspective, which ES lacks. The rasterizer
// interpolates v/w and multiplies that by w; so it is given v*w, and its result is divided.
var undoPerspective = pass.Pass{Name: "undo-perspective", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	isLinear := func(v *ir.Var) bool { return v != nil && v.IO != nil && v.IO.Interpolation == shader.NoPerspective }
	if !slices.ContainsFunc(m.Globals, isLinear) {
		return
	}
	scale := func(b *ir.Builder, x, by *ir.Instr) *ir.Instr {
		if !x.Type.IsScalar() {
			by = b.Op(ir.OpSplat, x.Type, by)
		}
		return b.Binary(ir.OpMul, x, by)
	}
	scaleOutputs := func(b *ir.Builder) {
		for _, v := range m.Globals {
			if v.Space == ir.Output && isLinear(v) {
				position := m.Globals[slices.IndexFunc(m.Globals, func(v *ir.Var) bool { return v.Builtin == ir.Position })]
				b.Store(v, scale(b, b.Load(v), b.Load(position, b.Int(3))))
			}
		}
	}
	entry := m.Entry()
	if entry.Body.FallsThrough() {
		entry.Body.Instrs = append(entry.Body.Instrs, &ir.Instr{Op: ir.OpReturn})
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpLoad && isLinear(in.Var) {
			return scale(b, b.Load(in.Var, in.Args...), b.Load(m.BuiltinInput(ir.FragCoord), b.Int(3)))
		}
		if in.Op == ir.OpReturn && b.Func == entry {
			scaleOutputs(b)
		}
		return b.Append(in)
	})
}}

// flipPointCoord keeps a point's coordinate starting at the picture's top. OpenGL
// starts it at the last row, which is the bottom once positions are flipped.
var flipPointCoord = pass.Pass{Name: "flip-point-coord", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpLoad || in.Var.Builtin != ir.PointCoord {
			return b.Append(in)
		}
		coord := b.Construct(in.Var.Type, b.Load(in.Var, b.Int(0)), b.Binary(ir.OpSub, b.Real(ir.Float, 1), b.Load(in.Var, b.Int(1))))
		if len(in.Args) > 0 {
			return b.Extract(coord, int(in.Args[0].Bits))
		}
		return coord
	})
}}
