package legalize

import (
	"math"
	"math/bits"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// SignedOperations does with ints each operation whose result depends on its operands being unsigned, for a target that
// has only ints. What is left on uints gives the same bits on ints, so the back end can declare them so.
// Operands that are known to be below 2^31 take the plain instruction.
var SignedOperations = pass.Pass{Name: "signed-operations", Needs: ir.ExactArithmetic, Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	survey, small := ranges.NewSurvey(m), map[*ir.Instr]bool{}
	for in := range m.All() {
		if takesUnsigned(in) && fitsInt(survey, in) {
			small[in] = true
		}
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpConvert && isUnsigned(in.Type) {
			return b.Bitcast(in.Type, floatToWord(b, in.Args[0]))
		}
		if !takesUnsigned(in) || in.Op <= ir.OpMul && !small[in] {
			return b.Append(in)
		}
		s, y := signer{b, in.Args[0].Type.WithKind(ir.KindInt)}, in.Args[len(in.Args)-1]
		x := b.Bitcast(s.t, in.Args[0])
		if in.Op != ir.OpShr {
			y = b.Bitcast(s.t, y)
		}
		if small[in] {
			return b.Bitcast(in.Type, s.plain(in, x, y))
		}
		return b.Bitcast(in.Type, s.emulate(in, x, y))
	})
}}

func isUnsigned(t *ir.Type) bool { return t.Scalar() == ir.Uint }

// takesUnsigned reports whether in is an operation on uints that means something else on ints, or could overflow them.
func takesUnsigned(in *ir.Instr) bool {
	switch in.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpDiv, ir.OpRem, ir.OpShr, ir.OpLt, ir.OpLe, ir.OpGt, ir.OpGe, ir.OpConvert:
		return isUnsigned(in.Args[0].Type)
	}
	return in.Intrinsic == intrinsic.UMin || in.Intrinsic == intrinsic.UMax
}

// fitsInt reports whether the operands of in fit an int, and so does a sum or a product of them.
func fitsInt(survey *ranges.Survey, in *ir.Instr) bool {
	var most [2]int64
	for i, a := range in.Args {
		if most[i] = upperBound(a); a.Type == ir.Uint {
			most[i] = min(most[i], max(survey.OfOperand(in, i).Hi, 0))
		}
	}
	switch x, y := most[0], most[1]; {
	case max(x, y) > math.MaxInt32:
		return false
	case in.Op == ir.OpAdd:
		return x+y <= math.MaxInt32
	case in.Op == ir.OpMul:
		return x*y <= math.MaxInt32
	}
	return true
}

// upperBound returns what no component of x exceeds. It serves for vectors, which a survey does not follow.
func upperBound(x *ir.Instr) int64 {
	switch {
	case x.IsConst():
		return int64(slices.Max(ir.Flatten(nil, x)))
	case x.Op == ir.OpAnd && x.Args[1].IsConst():
		return upperBound(x.Args[1])
	case x.Op == ir.OpShr && x.Args[1].IsConst():
		return math.MaxUint32 >> slices.Min(ir.Flatten(nil, x.Args[1]))
	}
	return math.MaxUint32
}

// A signer works on the bits of uints, which it holds in t: an int or a vector of them.
type signer struct {
	*ir.Builder
	t *ir.Type
}

const signBit = 1 << 31

func (s signer) plain(in, x, y *ir.Instr) *ir.Instr {
	switch {
	case in.Intrinsic == intrinsic.UMin:
		return s.Min(x, y)
	case in.Intrinsic == intrinsic.UMax:
		return s.Max(x, y)
	case in.Op == ir.OpConvert:
		return s.Convert(in.Type, x)
	case in.Op.IsComparison():
		return s.Binary(in.Op, x, y)
	}
	return s.ExactOp(in.Op, s.t, x, y)
}

func (s signer) emulate(in, x, y *ir.Instr) *ir.Instr {
	switch c, _ := y.Splatted(); {
	case in.Op == ir.OpIntrinsic:
		return s.flip(s.plain(in, s.flip(x), s.flip(y)))
	case in.Op.IsComparison():
		return s.Binary(in.Op, s.flip(x), s.flip(y))
	case in.Op == ir.OpShr:
		return s.shiftRight(x, y)
	case in.Op == ir.OpConvert: // each half is exact, so only the sum rounds
		high, low := s.Convert(in.Type, s.shiftRight(x, s.count(16))), s.Convert(in.Type, s.Binary(ir.OpAnd, x, s.Const(s.t, 0xffff)))
		return s.Binary(ir.OpAdd, s.Binary(ir.OpMul, high, s.Real(in.Type, 1<<16)), low)
	case bits.OnesCount64(c) == 1 && in.Op == ir.OpDiv:
		return s.shiftRight(x, s.count(bits.TrailingZeros64(c)))
	case bits.OnesCount64(c) == 1:
		return s.Binary(ir.OpAnd, x, s.Const(s.t, c-1))
	case in.Op == ir.OpDiv:
		return s.quotient(x, y)
	}
	return s.Binary(ir.OpSub, x, s.Binary(ir.OpMul, s.quotient(x, y), y))
}

// flip returns the int that has the place among ints which x has among uints.
func (s signer) flip(x *ir.Instr) *ir.Instr { return s.Binary(ir.OpXor, x, s.Const(s.t, signBit)) }

func (s signer) count(n int) *ir.Instr { return s.Const(s.t.WithKind(ir.KindUint), uint64(n)) }

// shiftRight clears the copies of the sign that an int's shift brings in.
func (s signer) shiftRight(x, n *ir.Instr) *ir.Instr {
	copies := s.ExactOp(ir.OpShl, s.t, s.ExactOp(ir.OpShr, s.t, s.Const(s.t, signBit), n), s.count(1))
	return s.Binary(ir.OpAnd, s.ExactOp(ir.OpShr, s.t, x, n), s.Not(copies))
}

// quotient doubles the quotient of half of x, which is then at most 1 short. A divisor of 2^31 or more goes into x at most once.
func (s signer) quotient(x, y *ir.Instr) *ir.Instr {
	half := s.Binary(ir.OpAnd, s.shiftRight(x, s.count(1)), s.Not(s.ExactOp(ir.OpShr, s.t, y, s.count(31))))
	q := s.ExactOp(ir.OpShl, s.t, s.ExactOp(ir.OpDiv, s.t, half, y), s.count(1))
	isShort := s.Binary(ir.OpGe, s.flip(s.Binary(ir.OpSub, x, s.Binary(ir.OpMul, q, y))), s.flip(y))
	return s.Binary(ir.OpOr, q, s.Select(isShort, s.Const(s.t, 1), s.Zero(s.t)))
}

// floatToWord converts x, which is within the range of a uint.
func floatToWord(b *ir.Builder, x *ir.Instr) *ir.Instr {
	t, limit := x.Type.WithKind(ir.KindInt), b.Real(x.Type, signBit)
	isLarge := b.Binary(ir.OpGe, x, limit)
	low := b.ExactOp(ir.OpConvert, t, b.Select(isLarge, b.Binary(ir.OpSub, x, limit), x))
	return b.Binary(ir.OpOr, low, b.Select(isLarge, b.Const(t, signBit), b.Zero(t)))
}
