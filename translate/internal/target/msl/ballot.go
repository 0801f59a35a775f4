package msl

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ballotLanes gives each ballot the invocation's lane as a second operand. Under a branch, simd_ballot
// can count invocations that did not take it, so the ballot is an or of each one's own bit.
var ballotLanes = pass.Pass{Name: "ballot-lanes", Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Intrinsic == intrinsic.SubgroupBallot {
			in.Args = append(in.Args, b.Load(m.BuiltinInput(ir.SubgroupLane)))
		}
		return b.Append(in)
	})
}}
