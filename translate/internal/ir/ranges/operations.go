package ranges

import (
	"math"
	"math/bits"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// mayWrap is inside no type's interval.
var mayWrap = Interval{math.MinInt64, math.MaxInt64}

// Unwrapped returns the interval of an operation as if integers had no limit. Where it does not fit the type, it says nothing.
func Unwrapped(in *ir.Instr, x, y Interval) Interval {
	if r := unwrapped(in, x.normal(), y.normal()); r != mayWrap {
		return r.normal()
	}
	return mayWrap
}

func unwrapped(in *ir.Instr, x, y Interval) Interval {
	switch in.Op {
	case ir.OpBitcast, ir.OpConvert:
		if row := in.Args[0].Intrinsic; in.Type == ir.Int && (row == intrinsic.HighestBit || row == intrinsic.LowestBit) {
			return Interval{-1, 31}
		}
		if x.Inside(Carried(in.Args[0].Type, in.Type)) {
			return x
		}
	case ir.OpAdd:
		return sum(x, y)
	case ir.OpSub:
		if y.IsFinite() {
			return sum(x, Interval{-y.Hi, -y.Lo})
		}
	case ir.OpNeg:
		if x.IsFinite() {
			return Interval{-x.Hi, -x.Lo}
		}
	case ir.OpMul:
		return product(x, y)
	case ir.OpDiv:
		return quotient(x, y)
	case ir.OpRem:
		largest := max(y.Hi, -y.Lo, 1) - 1
		return Interval{max(min(x.Lo, 0), -largest), min(max(x.Hi, 0), largest)}
	case ir.OpShl:
		if y.Hi < min(int64(in.Type.Width), 52) {
			return product(x, Interval{1 << y.Lo, 1 << y.Hi})
		}
	case ir.OpShr:
		return shifted(in.Type, x, y)
	case ir.OpNot:
		if in.Type == ir.Bool {
			return Interval{1 - x.Hi, 1 - x.Lo}
		}
		if in.Type.IsSigned() {
			return Interval{-1 - x.Hi, -1 - x.Lo}
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return bitwise(in, x, y)
	case ir.OpIntrinsic:
		switch in.Intrinsic {
		case intrinsic.SMin, intrinsic.UMin:
			return Interval{min(x.Lo, y.Lo), min(x.Hi, y.Hi)}
		case intrinsic.SMax, intrinsic.UMax:
			return Interval{max(x.Lo, y.Lo), max(x.Hi, y.Hi)}
		case intrinsic.BitCount:
			return Interval{0, 32}
		}
	}
	return mayWrap
}

// corners returns the interval of f, which is monotonic in each operand.
func corners(x, y Interval, f func(x, y int64) int64) Interval {
	a, b, c, d := f(x.Lo, y.Lo), f(x.Lo, y.Hi), f(x.Hi, y.Lo), f(x.Hi, y.Hi)
	return Interval{min(a, b, c, d), max(a, b, c, d)}
}

func (a Interval) magnitude() int64 { return max(-a.Lo, a.Hi) }

// sum may wrap if an end that has no bound can move outward.
func sum(x, y Interval) Interval {
	if max(x.Hi, y.Hi) > maxFinite && min(x.Hi, y.Hi) > 0 || min(x.Lo, y.Lo) < -maxFinite && max(x.Lo, y.Lo) < 0 {
		return mayWrap
	}
	return Interval{x.Lo + y.Lo, x.Hi + y.Hi}
}

func product(x, y Interval) Interval {
	high, low := bits.Mul64(uint64(x.magnitude()), uint64(y.magnitude()))
	if !x.IsFinite() || !y.IsFinite() || high != 0 || low > math.MaxInt64 {
		return mayWrap
	}
	return corners(x, y, func(x, y int64) int64 { return x * y })
}

func quotient(x, y Interval) Interval {
	switch {
	case y.Lo >= 0:
		q := corners(x, y, func(x, y int64) int64 { return x / max(y, 1) })
		return q.unboundedLike(x)
	case x.IsFinite():
		return Interval{-x.magnitude(), x.magnitude()}
	}
	return mayWrap
}

// unboundedLike returns a with no bound on each side where x has none.
func (a Interval) unboundedLike(x Interval) Interval {
	if x.Lo < -maxFinite {
		a.Lo = x.Lo
	}
	if x.Hi > maxFinite {
		a.Hi = x.Hi
	}
	return a
}

func shifted(t *ir.Type, x, count Interval) Interval {
	r := corners(x, count, func(x, n int64) int64 { return x >> n }).unboundedLike(x)
	switch {
	case x.IsFinite() || count.Lo == 0:
		return r
	case t.IsSigned():
		return r.Meet(Interval{math.MinInt64 >> count.Lo, math.MaxInt64 >> count.Lo}.normal())
	}
	return r.Meet(Interval{0, math.MaxInt64 >> (count.Lo - 1)}.normal())
}

func bitwise(in *ir.Instr, x, y Interval) Interval {
	both := x.Join(y)
	all := int64(1)<<bits.Len64(uint64(max(both.Hi, -1-both.Lo))) - 1
	switch {
	case in.Op == ir.OpAnd && in.Type == ir.Bool:
		return Interval{x.Lo & y.Lo, x.Hi & y.Hi}
	case in.Op == ir.OpAnd && both.Lo >= 0:
		return Interval{0, min(x.Hi, y.Hi)}
	case in.Op == ir.OpAnd && x.Lo >= 0:
		return Interval{0, x.Hi}
	case in.Op == ir.OpAnd && y.Lo >= 0:
		return Interval{0, y.Hi}
	case both.Lo < 0:
		return Interval{-1 - all, all}
	case in.Op == ir.OpOr:
		return Interval{max(x.Lo, y.Lo), all}
	}
	return Interval{0, all}
}
