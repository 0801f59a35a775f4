package fxc

import (
	"math"
	"math/bits"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// A knownBits estimates what FXC's own known-bits analysis can learn about a value. It only decides which values
// to hide from FXC, so an error in it never changes a result. The zero value stands for a constant that FXC finds early, as it inlines.
type knownBits struct {
	varying uint32 // the bits that FXC cannot know
	late    bool   // FXC may find the value constant, but only late in its optimizer
}

var (
	allVarying   = knownBits{varying: math.MaxUint32}
	lateConstant = knownBits{late: true}
)

func (g knownBits) varies() bool { return g.varying != 0 }

// transfer returns the known bits of a value, given those of its operands.
func transfer(in *ir.Instr, of func(*ir.Instr) knownBits) knownBits {
	if in.Op == ir.OpLength || !in.IsPure() && (in.Op != ir.OpLoad || in.Var.Space != ir.Table && in.Var.Space != ir.Spec) {
		return allVarying
	}
	var all knownBits
	early := false // some operand is a constant that only FXC sees
	for _, x := range in.Args {
		g := of(x)
		all = knownBits{all.varying | g.varying, all.late || g.late}
		early = early || g == knownBits{} && !x.IsConst()
	}
	switch {
	case !all.varies(), in.Op == ir.OpBitcast:
		return all
	case in.Op == ir.OpConstruct && in.Type.IsInteger() && slices.ContainsFunc(in.Args, (*ir.Instr).IsConst):
		return lateConstant // one lane can decide a comparison
	case in.Op == ir.OpConstruct && early && !all.late:
		return knownBits{}
	case canAbsorb(in) && (all.late || early), cancels(in):
		return lateConstant
	case len(in.Args) != 2 || !in.Args[0].Type.IsInteger():
		return allVarying
	}
	if c, ok := in.Args[1].Splatted(); ok {
		all.varying = varyingWith(in, all.varying, uint32(c))
	} else if in.Op != ir.OpAnd && in.Op != ir.OpOr && in.Op != ir.OpXor {
		return allVarying
	}
	return knownBits{all.varying, all.varying == 0}
}

// varyingWith returns the bits that vary in the result of in, if x holds those of its first operand and the second is the constant c.
func varyingWith(in *ir.Instr, x, c uint32) uint32 {
	upTo := func(n uint32) uint32 { return 1<<bits.Len32(n) - 1 }
	switch in.Op {
	case ir.OpEq, ir.OpNe:
		if c&^x != 0 {
			return 0
		}
	case ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe:
		if c >= x && x != math.MaxUint32 {
			return 0
		}
	case ir.OpAnd:
		return x & c
	case ir.OpOr:
		return 0 // knownBits cannot record that a bit is set
	case ir.OpShl:
		return x << c
	case ir.OpShr:
		if in.Type.Scalar() == ir.Int {
			return uint32(int32(x) >> c)
		}
		return x >> c
	case ir.OpMul:
		return math.MaxUint32 << (bits.TrailingZeros32(x) + bits.TrailingZeros32(c))
	case ir.OpDiv:
		if in.Type.Scalar() == ir.Uint {
			return upTo(x / max(c, 1))
		}
	case ir.OpRem:
		return upTo(min(x, c-1))
	}
	return math.MaxUint32
}

// canAbsorb reports whether one operand of in can make it constant, or a part of it, whatever the others are.
func canAbsorb(in *ir.Instr) bool {
	switch in.Op {
	case ir.OpSelect, ir.OpConstruct:
		return true
	case ir.OpAnd, ir.OpOr, ir.OpMul, ir.OpDiv, ir.OpRem, ir.OpShl, ir.OpShr:
		return !in.Type.IsFloat()
	}
	return in.Intrinsic == intrinsic.UMin || in.Intrinsic == intrinsic.UMax || in.Intrinsic == intrinsic.SMin || in.Intrinsic == intrinsic.SMax
}

// cancels reports whether in joins an integer with its own complement.
func cancels(in *ir.Instr) bool {
	complements := func(x, y *ir.Instr) bool { return x.Op == ir.OpNot && x.Args[0] == y }
	return len(in.Args) == 2 && (complements(in.Args[0], in.Args[1]) || complements(in.Args[1], in.Args[0]))
}
