package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// HiddenConstants mixes the hidden zero into each condition and index that FXC might find constant only late.
//
// FXC settles the shape of loops, jumps and arrays early, and goes on finding constants after that.
// A branch or an index that it then decides can make it abort, give a false error (X3531, X4000,
// X4007, "flattened side effect"), or take an element for unchanged that a loop does change.
func HiddenConstants(zero *ir.Var) pass.Pass {
	return pass.Pass{Name: "hidden-constants", Needs: ir.SwitchesFormed, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
		late := lateConstants(m)
		if len(late) == 0 {
			return
		}
		var conditions uint32
		m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			for i, x := range in.Args {
				switch {
				case !late[operand{in, i}]:
				case x.Type == ir.Bool:
					// Each condition gets its own constant. Otherwise FXC would decide one within the branch of another.
					conditions++
					in.Args[i] = b.Binary(ir.OpEq, x, b.Binary(ir.OpLt, hiddenZero(b, zero), b.Uint(conditions)))
				default:
					in.Args[i] = hidden(b, x, zero)
				}
			}
			return b.Append(in)
		})
	}}
}
