package pass

import (
	"math"
	"math/bits"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// An interval holds the values that an integer or a bool may have, both ends included.
type interval struct{ lo, hi int64 }

func isTracked(t *ir.Type) bool { return t == ir.Int || t == ir.Uint || t == ir.Bool }

func everything(t *ir.Type) interval {
	switch t {
	case ir.Int:
		return interval{math.MinInt32, math.MaxInt32}
	case ir.Bool:
		return interval{0, 1}
	}
	return interval{0, math.MaxUint32}
}

func (a interval) join(b interval) interval { return interval{min(a.lo, b.lo), max(a.hi, b.hi)} }
func (a interval) inside(b interval) bool   { return b.lo <= a.lo && a.hi <= b.hi }
func (a interval) has(x int64) bool         { return a.lo <= x && x <= a.hi }

// meet narrows a by b. If nothing is left the code cannot run, and a serves as well as any.
func (a interval) meet(b interval) interval {
	if c := (interval{max(a.lo, b.lo), min(a.hi, b.hi)}); c.lo <= c.hi {
		return c
	}
	return a
}

// natural holds the numbers that have the same bits as an int and as a uint.
var natural = interval{0, math.MaxInt32}

// corners returns the interval of f, which is monotonic in each operand.
func corners(x, y interval, f func(x, y int64) int64) interval {
	a, b, c, d := f(x.lo, y.lo), f(x.lo, y.hi), f(x.hi, y.lo), f(x.hi, y.hi)
	return interval{min(a, b, c, d), max(a, b, c, d)}
}

// unwrapped returns the interval of an operation as if integers had no limit. Where it does not fit the type, it says nothing.
func unwrapped(in *ir.Instr, x, y interval) interval {
	tooWide := interval{math.MinInt64, math.MaxInt64}
	switch in.Op {
	case ir.OpBitcast:
		return x
	case ir.OpAdd:
		return interval{x.lo + y.lo, x.hi + y.hi}
	case ir.OpSub:
		return interval{x.lo - y.hi, x.hi - y.lo}
	case ir.OpNeg:
		return interval{-x.hi, -x.lo}
	case ir.OpMul:
		if x.hi <= math.MaxInt32 || y.hi <= math.MaxInt32 {
			return corners(x, y, func(x, y int64) int64 { return x * y })
		}
	case ir.OpDiv:
		if y.lo >= 0 {
			return corners(x, y, func(x, y int64) int64 { return x / max(y, 1) })
		}
	case ir.OpRem:
		largest := max(y.hi, -y.lo, 1) - 1
		return interval{max(min(x.lo, 0), -largest), min(max(x.hi, 0), largest)}
	case ir.OpShl:
		if y.hi < 32 {
			return corners(x, y, func(x, y int64) int64 { return x << y })
		}
	case ir.OpShr:
		return corners(x, y, func(x, y int64) int64 { return x >> y })
	case ir.OpNot:
		if in.Type == ir.Bool {
			return interval{1 - x.hi, 1 - x.lo}
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return bitwise(in, x, y, tooWide)
	case ir.OpIntrinsic:
		switch in.Intrinsic {
		case intrinsic.SMin, intrinsic.UMin:
			return interval{min(x.lo, y.lo), min(x.hi, y.hi)}
		case intrinsic.SMax, intrinsic.UMax:
			return interval{max(x.lo, y.lo), max(x.hi, y.hi)}
		case intrinsic.BitCount:
			return interval{0, 32}
		}
	}
	return tooWide
}

func bitwise(in *ir.Instr, x, y, otherwise interval) interval {
	switch {
	case in.Op == ir.OpAnd && in.Type == ir.Bool:
		return interval{x.lo & y.lo, x.hi & y.hi}
	case in.Op == ir.OpAnd && x.lo >= 0 && y.lo >= 0:
		return interval{0, min(x.hi, y.hi)}
	case in.Op == ir.OpAnd && x.lo >= 0:
		return interval{0, x.hi}
	case in.Op == ir.OpAnd && y.lo >= 0:
		return interval{0, y.hi}
	case in.Op == ir.OpAnd || x.lo < 0 || y.lo < 0:
		return otherwise
	}
	all := int64(1)<<bits.Len64(uint64(x.hi|y.hi)) - 1
	if in.Op == ir.OpOr {
		return interval{max(x.lo, y.lo), all}
	}
	return interval{0, all}
}

// lengthInterval returns how many elements the buffer v may have. No API binds more than 4 GiB.
func lengthInterval(v *ir.Var) interval {
	return interval{0, min(math.MaxUint32/int64(v.Layout.Elem.Size), math.MaxInt32)}
}

var narrowKinds = map[shader.Kind]interval{
	shader.Int8: {math.MinInt8, math.MaxInt8}, shader.Uint8: {0, math.MaxUint8},
	shader.Int16: {math.MinInt16, math.MaxInt16}, shader.Uint16: {0, math.MaxUint16},
}

// storedInterval returns what the integer at path in a buffer or a built-in input may be.
func storedInterval(m *ir.Module, v *ir.Var, path []int, t *ir.Type) interval {
	size := m.Info.WorkgroupSize
	switch {
	case v.Space == ir.Input && v.Builtin == ir.LocalID:
		return interval{0, int64(size[path[0]]) - 1}
	case v.Space == ir.Input && v.Builtin == ir.LocalIndex:
		return interval{0, int64(size[0]*size[1]*size[2]) - 1}
	case v.Space == ir.Input && (v.Builtin == ir.GlobalID || v.Builtin == ir.GroupCount):
		return natural // docs/language.md asks this of a dispatch
	case v.Space == ir.Input && v.Builtin == ir.GroupID:
		return interval{0, math.MaxInt32 / int64(size[path[0]])}
	case v.Layout == nil:
		return everything(t)
	}
	layout := v.Layout
	for _, i := range path {
		if layout.Kind == shader.Struct {
			layout = layout.Members[i].Type
		} else if layout.Elem != nil {
			layout = layout.Elem
		}
	}
	if narrow, ok := narrowKinds[layout.Kind]; ok {
		return narrow
	}
	return everything(t)
}

// constantInterval returns the interval of the scalars in c that a path may lead to.
func constantInterval(c *ir.Instr, path []*ir.Instr) interval {
	switch {
	case c.IsZero() || len(path) == 0:
		return interval{c.Int64(), c.Int64()}
	case c.Type.Kind == ir.KindStruct || c.Type.Kind == ir.KindVector:
		return constantInterval(c.Args[path[0].Bits], path[1:])
	}
	all := constantInterval(c.Args[0], path[1:])
	for _, member := range c.Args[1:] {
		all = all.join(constantInterval(member, path[1:]))
	}
	return all
}
