package fxc

import (
	"math"
	"math/bits"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// A guess is at what FXC can find out about a value. It decides what is worth hiding, and never a result.
// The zero guess is of a value that FXC finds constant as it inlines, if at all.
type guess struct {
	varying uint32 // the bits that it cannot know
	late    bool   // it may find them all out, but only as it optimizes
}

var (
	unknowable = guess{varying: math.MaxUint32}
	foundLate  = guess{late: true}
)

func (g guess) varies() bool { return g.varying != 0 }

// guessAt returns the guess at a value from those at its operands.
func guessAt(in *ir.Instr, of func(*ir.Instr) guess) guess {
	if in.Op == ir.OpLength || !in.IsPure() && (in.Op != ir.OpLoad || in.Var.Space != ir.Table && in.Var.Space != ir.Spec) {
		return unknowable
	}
	var all guess
	early := false // some operand is a constant that only FXC sees
	for _, x := range in.Args {
		g := of(x)
		all = guess{all.varying | g.varying, all.late || g.late}
		early = early || g == guess{} && !x.IsConst()
	}
	switch {
	case !all.varies(), in.Op == ir.OpBitcast:
		return all
	case in.Op == ir.OpConstruct && in.Type.IsInteger() && slices.ContainsFunc(in.Args, (*ir.Instr).IsConst):
		return foundLate // one lane can decide a comparison
	case in.Op == ir.OpConstruct && early && !all.late:
		return guess{}
	case canAbsorb(in) && (all.late || early), cancels(in):
		return foundLate
	case len(in.Args) != 2 || !in.Args[0].Type.IsInteger():
		return unknowable
	}
	if c, ok := in.Args[1].Splatted(); ok {
		all.varying = varyingWith(in, all.varying, uint32(c))
	} else if in.Op != ir.OpAnd && in.Op != ir.OpOr && in.Op != ir.OpXor {
		return unknowable
	}
	return guess{all.varying, all.varying == 0}
}

// varyingWith returns the bits that vary in the result of in, if those of x do, and its second operand is c.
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
		return 0 // a guess cannot say that a bit is set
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
