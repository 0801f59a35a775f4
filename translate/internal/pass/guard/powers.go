package guard

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/rounding"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Powers gives Pow Go's result for a whole exponent. The instruction is exp2(y * log2(x)), which
// has no value for a negative base, or for 0 to the power 0, and is inexact for all others.
var Powers = pass.Pass{Name: "powers", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Intrinsic != intrinsic.Pow {
			return b.Append(in)
		}
		x, y, t := in.Args[0], in.Args[1], in.Type
		if y.IsConst() {
			exponents := lanesOf(m, y)
			if !slices.ContainsFunc(exponents, func(n float64) bool { return n == math.Trunc(n) }) {
				return b.Append(in)
			}
			if _, alike := y.Splatted(); alike && math.Abs(exponents[0]) <= maxMultiplied {
				return multiplied(b, x, int(exponents[0]))
			}
		}
		var power *ir.Instr
		if isNonNegative(m, x) {
			power = b.Apply(intrinsic.Pow, t, x, y)
		} else {
			size, half := b.Apply(intrinsic.Pow, t, b.Apply(intrinsic.Abs, t, x), y), b.Real(t, 0.5)
			isOdd := b.Binary(ir.OpEq, b.Apply(intrinsic.Fract, t, b.Binary(ir.OpMul, y, half)), half)
			power = b.Select(b.Binary(ir.OpAnd, isOdd, b.Binary(ir.OpLt, x, b.Zero(t))), b.Unary(ir.OpNeg, size), size)
		}
		if x.IsConst() && !rounding.HasZero(x) {
			return power
		}
		return b.Select(b.Binary(ir.OpEq, y, b.Zero(t)), b.Real(t, 1), power)
	})
}}

// maxMultiplied is the greatest exponent at which the roundings of repeated squaring stay within Pow's tolerance.
const maxMultiplied = 256

// multiplied returns x to the power n.
func multiplied(b *ir.Builder, x *ir.Instr, n int) *ir.Instr {
	switch {
	case n < 0:
		return b.Binary(ir.OpDiv, b.Real(x.Type, 1), multiplied(b, x, -n))
	case n == 0:
		return b.Real(x.Type, 1)
	case n%2 == 1:
		return b.Binary(ir.OpMul, multiplied(b, x, n-1), x)
	}
	root := multiplied(b, x, n/2)
	return b.Binary(ir.OpMul, root, root)
}

func isNonNegative(m *ir.Module, x *ir.Instr) bool {
	switch {
	case x.IsConst():
		return slices.Min(lanesOf(m, x)) >= 0
	case x.Op == ir.OpSplat:
		return isNonNegative(m, x.Args[0])
	case x.Intrinsic == intrinsic.Max:
		return isNonNegative(m, x.Args[0]) || isNonNegative(m, x.Args[1])
	case x.Intrinsic == intrinsic.Clamp:
		return isNonNegative(m, x.Args[1])
	}
	return x.Intrinsic == intrinsic.Abs
}

// lanesOf returns the components of a constant float or vector of floats.
func lanesOf(m *ir.Module, c *ir.Instr) (lanes []float64) {
	for _, bits := range ir.Flatten(nil, c) {
		lanes = append(lanes, m.Const(ir.Float, bits).Float64())
	}
	return lanes
}
