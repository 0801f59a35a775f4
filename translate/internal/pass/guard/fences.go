package guard

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/rounding"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Fences keeps Go's rounding on a target that has no precise qualifier. It puts a fence on each operand in which
// package rounding finds a hazard. The back end spells a fence as the lesser of the float's bits and FenceLimit. That changes
// one NaN into another and nothing else, but an optimizer has to keep it, and cannot see through it.
var Fences = pass.Pass{Name: "fences", Precedes: ir.RoundingKept | ir.SimpleJumps, Leaves: ir.RoundingKept, Run: func(m *ir.Module) {
	r := rounding.Analyze(m)
	hideIdentities(m, r)
	made := fences{}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Intrinsic == intrinsic.Rounded {
			return in.Args[0]
		}
		for i, h := range r.Hazards[in] {
			switch {
			case h&rounding.Fuses != 0:
				in.Args[i] = made.around(b, intrinsic.Rounded, in.Args[i])
			case h&rounding.Regroups != 0:
				in.Args[i] = made.around(b, intrinsic.Grouped, in.Args[i])
			}
		}
		return b.Append(in)
	})
	for _, f := range m.Funcs {
		pass.DropUnused(f)
	}
}}

// OpaqueFences is Fences for a target that cannot see a float's bits. Its back end spells a fence as a choice
// that depends on the host, which hides a constant too. So it also serves for identities, and for x != x.
var OpaqueFences = pass.Pass{Name: "opaque-fences", Precedes: ir.RoundingKept | ir.SimpleJumps, Leaves: ir.RoundingKept, Run: func(m *ir.Module) {
	r := rounding.Analyze(m)
	made := fences{}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Intrinsic == intrinsic.Rounded {
			return in.Args[0]
		}
		if isNaNTest(in) {
			in.Args[1] = made.around(b, intrinsic.Rounded, in.Args[1])
			return b.Append(in)
		}
		for i, h := range r.Hazards[in] {
			switch {
			case h&rounding.CancelsOut != 0: // the other kind, so that x-x has two different operands
				in.Args[i] = fence(b, intrinsic.Grouped, in.Args[i])
			case h&rounding.DropsZero != 0:
				in.Args[i] = fence(b, intrinsic.Rounded, in.Args[i])
			case h != 0:
				in.Args[i] = made.around(b, intrinsic.Rounded, in.Args[i])
			}
		}
		return b.Append(in)
	})
	for _, f := range m.Funcs {
		pass.DropUnused(f)
	}
}}

func fence(b *ir.Builder, kind *intrinsic.Intrinsic, x *ir.Instr) *ir.Instr {
	return b.Append(&ir.Instr{Op: ir.OpIntrinsic, Intrinsic: kind, Type: x.Type, Args: []*ir.Instr{x}})
}

// FenceLimit is the greatest bits that a fence lets through.
const FenceLimit = 0xfffffffe

// fences holds the fences that have been made, so that the uses of a value in one block share one.
type fences map[fenceKey]*ir.Instr

type fenceKey struct {
	block *ir.Block
	kind  *intrinsic.Intrinsic
	x     *ir.Instr
}

func (made fences) around(b *ir.Builder, kind *intrinsic.Intrinsic, x *ir.Instr) *ir.Instr {
	switch key := (fenceKey{b.Block, kind, x}); {
	case x.IsConst() || x.Intrinsic == kind:
		return x
	case x.Op == ir.OpSplat:
		return b.Op(ir.OpSplat, x.Type, made.around(b, kind, x.Args[0]))
	case made[key] == nil:
		made[key] = fence(b, kind, x)
		fallthrough
	default:
		return made[key]
	}
}
