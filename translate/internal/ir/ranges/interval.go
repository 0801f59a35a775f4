// Package ranges is the value range analysis: it finds an interval for each integer, and which integers are less than which.
package ranges

import (
	"math"
	"math/bits"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// An Interval holds the values that an integer or a bool may have, both ends included.
type Interval struct{ Lo, Hi int64 }

// Tracks reports whether values of type t have intervals.
func Tracks(t *ir.Type) bool { return t == ir.Int || t == ir.Uint || t == ir.Bool }

// Full returns the interval of all the values of type t.
func Full(t *ir.Type) Interval {
	switch t {
	case ir.Int:
		return Interval{math.MinInt32, math.MaxInt32}
	case ir.Bool:
		return Interval{0, 1}
	}
	return Interval{0, math.MaxUint32}
}

// Join returns the least interval that holds a and b.
func (a Interval) Join(b Interval) Interval { return Interval{min(a.Lo, b.Lo), max(a.Hi, b.Hi)} }

// Inside reports whether b holds all of a.
func (a Interval) Inside(b Interval) bool { return b.Lo <= a.Lo && a.Hi <= b.Hi }

// Has reports whether a holds x.
func (a Interval) Has(x int64) bool { return a.Lo <= x && x <= a.Hi }

// Meet narrows a by b. If nothing is left the code cannot run, and a serves as well as any.
func (a Interval) Meet(b Interval) Interval {
	if c := (Interval{max(a.Lo, b.Lo), min(a.Hi, b.Hi)}); c.Lo <= c.Hi {
		return c
	}
	return a
}

// nonNegative holds the numbers that have the same bits as an int and as a uint.
var nonNegative = Interval{0, math.MaxInt32}

// corners returns the interval of f, which is monotonic in each operand.
func corners(x, y Interval, f func(x, y int64) int64) Interval {
	a, b, c, d := f(x.Lo, y.Lo), f(x.Lo, y.Hi), f(x.Hi, y.Lo), f(x.Hi, y.Hi)
	return Interval{min(a, b, c, d), max(a, b, c, d)}
}

// Unwrapped returns the interval of an operation as if integers had no limit. Where it does not fit the type, it says nothing.
func Unwrapped(in *ir.Instr, x, y Interval) Interval {
	tooWide := Interval{math.MinInt64, math.MaxInt64}
	switch in.Op {
	case ir.OpBitcast:
		return x
	case ir.OpAdd:
		return Interval{x.Lo + y.Lo, x.Hi + y.Hi}
	case ir.OpSub:
		return Interval{x.Lo - y.Hi, x.Hi - y.Lo}
	case ir.OpNeg:
		return Interval{-x.Hi, -x.Lo}
	case ir.OpMul:
		if x.Hi <= math.MaxInt32 || y.Hi <= math.MaxInt32 {
			return corners(x, y, func(x, y int64) int64 { return x * y })
		}
	case ir.OpDiv:
		if y.Lo >= 0 {
			return corners(x, y, func(x, y int64) int64 { return x / max(y, 1) })
		}
	case ir.OpRem:
		largest := max(y.Hi, -y.Lo, 1) - 1
		return Interval{max(min(x.Lo, 0), -largest), min(max(x.Hi, 0), largest)}
	case ir.OpShl:
		if y.Hi < 32 {
			return corners(x, y, func(x, y int64) int64 { return x << y })
		}
	case ir.OpShr:
		return corners(x, y, func(x, y int64) int64 { return x >> y })
	case ir.OpNot:
		if in.Type == ir.Bool {
			return Interval{1 - x.Hi, 1 - x.Lo}
		}
	case ir.OpAnd, ir.OpOr, ir.OpXor:
		return bitwise(in, x, y, tooWide)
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
	return tooWide
}

func bitwise(in *ir.Instr, x, y, otherwise Interval) Interval {
	switch {
	case in.Op == ir.OpAnd && in.Type == ir.Bool:
		return Interval{x.Lo & y.Lo, x.Hi & y.Hi}
	case in.Op == ir.OpAnd && x.Lo >= 0 && y.Lo >= 0:
		return Interval{0, min(x.Hi, y.Hi)}
	case in.Op == ir.OpAnd && x.Lo >= 0:
		return Interval{0, x.Hi}
	case in.Op == ir.OpAnd && y.Lo >= 0:
		return Interval{0, y.Hi}
	case in.Op == ir.OpAnd || x.Lo < 0 || y.Lo < 0:
		return otherwise
	}
	all := int64(1)<<bits.Len64(uint64(x.Hi|y.Hi)) - 1
	if in.Op == ir.OpOr {
		return Interval{max(x.Lo, y.Lo), all}
	}
	return Interval{0, all}
}

// OfLength returns how many elements the buffer v may have. No API binds more than 4 GiB.
func OfLength(v *ir.Var) Interval {
	return Interval{0, min(math.MaxUint32/int64(v.Layout.Elem.Size), math.MaxInt32)}
}

var narrowKinds = map[shader.Kind]Interval{
	shader.Int8: {math.MinInt8, math.MaxInt8}, shader.Uint8: {0, math.MaxUint8},
	shader.Int16: {math.MinInt16, math.MaxInt16}, shader.Uint16: {0, math.MaxUint16},
}

// OfStored returns what the integer at path in a buffer or a built-in input may be.
func OfStored(m *ir.Module, v *ir.Var, path []int, t *ir.Type) Interval {
	size := m.Info.WorkgroupSize
	switch {
	case v.Space == ir.Input && v.Builtin == ir.LocalID:
		return Interval{0, int64(size[path[0]]) - 1}
	case v.Space == ir.Input && v.Builtin == ir.LocalIndex:
		return Interval{0, int64(size[0]*size[1]*size[2]) - 1}
	case v.Space == ir.Input && (v.Builtin == ir.GlobalID || v.Builtin == ir.GroupCount):
		return nonNegative // docs/language.md asks this of a dispatch
	case v.Space == ir.Input && v.Builtin == ir.GroupID:
		return Interval{0, math.MaxInt32 / int64(size[path[0]])}
	case v.Layout == nil:
		return Full(t)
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
	return Full(t)
}

// OfConstant returns the interval of the scalars in c that a path may lead to.
func OfConstant(c *ir.Instr, path []*ir.Instr) Interval {
	switch {
	case c.IsZero() || len(path) == 0:
		return Interval{c.Int64(), c.Int64()}
	case c.Type.Kind == ir.KindStruct || c.Type.Kind == ir.KindVector:
		return OfConstant(c.Args[path[0].Bits], path[1:])
	}
	all := OfConstant(c.Args[0], path[1:])
	for _, member := range c.Args[1:] {
		all = all.Join(OfConstant(member, path[1:]))
	}
	return all
}
