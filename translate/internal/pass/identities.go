package pass

import (
	"math"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// hideIdentity keeps a driver from simplifying x-x, x/x, x*0 and x+0, which for an infinity, a NaN or -0
// are not what they seem. Mesa does so even to a precise operation, so this is for every target.
func hideIdentity(b *ir.Builder, in *ir.Instr, hazards [3]hazard) {
	for i, h := range hazards {
		switch {
		case h&cancelsOut != 0:
			in.Args[i] = b.Bitcast(in.Type, fencedBits(b, in.Args[i]))
		case h&dropsZero != 0:
			// A constant cannot be fenced, so the other operand gives a zero that is not known to be one.
			x, other := in.Args[i], in.Args[1-min(i, 1)]
			zero := b.Binary(ir.OpXor, floatWords(b, other), fencedBits(b, other))
			if x.IsConst() && x.Type.Kind == ir.KindVector {
				zero = b.Select(b.Binary(ir.OpEq, x, b.Zero(x.Type)), zero, b.Zero(zero.Type))
			}
			in.Args[i] = b.Bitcast(in.Type, b.Binary(ir.OpOr, floatWords(b, x), zero))
		}
	}
}

func floatWords(b *ir.Builder, x *ir.Instr) *ir.Instr {
	if x.Type == ir.Double {
		return b.Bitcast(ir.Vector(ir.Uint, 2), x)
	}
	return b.Unsigned(x)
}

// fencedBits returns the bits of x, by way of a fence.
func fencedBits(b *ir.Builder, x *ir.Instr) *ir.Instr {
	bits := floatWords(b, x)
	if x.Type == ir.Double {
		return b.Min(bits, b.Construct(bits.Type, b.Uint(math.MaxUint32), b.Uint(FenceLimit)))
	}
	return b.Min(bits, b.Const(bits.Type, FenceLimit))
}
