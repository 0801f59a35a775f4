package lower

import (
	"math"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// floatExtremum emits the builtin min or max of two floats. Go gives a NaN if either is one, and puts -0
// below 0. A GPU's instruction does neither, and drivers turn x < y ? x : y into that instruction.
func floatExtremum(b *ir.Builder, isMax bool, x, y *ir.Instr) *ir.Instr {
	if x.IsConst() {
		x, y = y, x
	}
	if x.Type == ir.Float && y.IsConst() {
		if loses := losesTo(b, isMax, x, float32(y.Float64())); loses != nil {
			return b.Select(loses, y, x)
		}
	}
	words, sign := ir.Uint, b.Uint(floatSign)
	if x.Type == ir.Double {
		words = twoWords
		sign = b.Construct(words, b.Uint(0), sign)
	}
	// If neither wins they are equal, or one is a NaN, and so then is the union of their bits.
	xBits, yBits := b.Bitcast(words, x), b.Bitcast(words, y)
	tie, beats := b.Binary(ir.OpOr, xBits, yBits), ir.OpLt
	if isMax {
		tie, beats = b.Binary(ir.OpXor, tie, b.Binary(ir.OpAnd, b.Binary(ir.OpXor, xBits, yBits), sign)), ir.OpGt
	}
	return b.Select(b.Binary(beats, x, y), x, b.Select(b.Binary(beats, y, x), y, b.Bitcast(x.Type, tie)))
}

// losesTo returns whether the constant c is chosen over x, or nil if that takes more than one comparison.
// It never compares x with c itself, which a driver would recognize.
func losesTo(b *ir.Builder, isMax bool, x *ir.Instr, c float32) *ir.Instr {
	const infinity = 0xff << 23
	switch isZero, size := math.Float32bits(c) == 0, math.Abs(float64(c)); {
	case isZero && isMax: // from -0 to -Inf
		return b.Binary(ir.OpLe, b.Bitcast(ir.Int, x), b.Const(ir.Int, floatSign|infinity))
	case isZero: // from 0 to +Inf
		return b.Binary(ir.OpLe, b.Unsigned(x), b.Uint(infinity))
	case !(0x1p-126 < size && size < math.MaxFloat32):
		return nil
	case isMax:
		return b.Binary(ir.OpLe, x, b.Real(ir.Float, float64(math.Nextafter32(c, -math.MaxFloat32))))
	}
	return b.Binary(ir.OpGe, x, b.Real(ir.Float, float64(math.Nextafter32(c, math.MaxFloat32))))
}
