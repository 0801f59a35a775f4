package msl

import (
	"slices"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// samplePosition gives a sample's place from the pixel's top left corner.
var samplePosition = &intrinsic.Intrinsic{Name: "samplePosition", MSL: intrinsic.Spelling{Expr: "get_sample_position($0)"}}

// ownSample gives a shader that runs for each sample that sample's position and bit of the mask.
// Metal gives it the pixel's centre and the whole mask.
var ownSample = pass.Pass{Name: "own-sample", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	if !runsPerSample(m) {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpLoad || in.Var.Space != ir.Input {
			return b.Append(in)
		}
		index := func() *ir.Instr { return b.Load(m.BuiltinInput(ir.SampleIndex)) }
		switch in.Var.Builtin {
		case ir.SampleMask:
			return b.Binary(ir.OpAnd, b.Append(pass.UnnamedCopy(in)), b.ExactOp(ir.OpShl, ir.Uint, b.Uint(1), index()))
		case ir.FragCoord:
			whole := b.Load(in.Var)
			corner := b.Apply(intrinsic.Floor, ir.Vector(ir.Float, 2), b.Swizzle(whole, 0, 1))
			within := b.Append(&ir.Instr{Op: ir.OpIntrinsic, Intrinsic: samplePosition, Type: corner.Type, Args: []*ir.Instr{index()}})
			coord := b.Construct(whole.Type, b.Binary(ir.OpAdd, corner, within), b.Swizzle(whole, 2, 3))
			if len(in.Args) > 0 {
				return b.Extract(coord, int(in.Args[0].Bits))
			}
			return coord
		}
		return b.Append(in)
	})
}}

func runsPerSample(m *ir.Module) bool {
	return slices.Contains(m.Info.Features, shader.FeatureSampleRateShading) ||
		slices.ContainsFunc(m.Globals, func(v *ir.Var) bool { return v.Builtin == ir.SampleIndex })
}
