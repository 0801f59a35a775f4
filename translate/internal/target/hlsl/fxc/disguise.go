package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// This file has two ways to keep FXC from reasoning about a value. Neither costs anything once a driver has optimized it.

// maxDisguised is the most scalars of a value that are disguised one by one.
const maxDisguised = 16

// disguised returns ~~x, so that FXC does not see where x came from. The back end keeps it from removing the complements.
func disguised(b *ir.Builder, x *ir.Instr) *ir.Instr {
	return mapBits(b, x, func(word *ir.Instr) *ir.Instr {
		for range 2 {
			word = b.Append(&ir.Instr{Op: ir.OpNot, Type: word.Type, Args: []*ir.Instr{word}})
		}
		return word
	})
}

// hiddenZero loads zero, a table of one uint, which the back end gives its value in a way that FXC cannot follow.
func hiddenZero(b *ir.Builder, zero *ir.Var) *ir.Instr {
	if !slices.Contains(b.Globals, zero) {
		b.Globals = append(b.Globals, zero)
	}
	return b.Append(&ir.Instr{Op: ir.OpLoad, Type: ir.Uint, Var: zero}) // Load would fold it
}

// hidden returns x ^ zero, so that FXC knows none of its bits.
func hidden(b *ir.Builder, x *ir.Instr, zero *ir.Var) *ir.Instr {
	return mapBits(b, x, func(word *ir.Instr) *ir.Instr {
		mask := b.Bitcast(word.Type.Scalar(), hiddenZero(b, zero))
		if !word.Type.IsScalar() {
			mask = b.Op(ir.OpSplat, word.Type, mask)
		}
		return b.Binary(ir.OpXor, word, mask)
	})
}

// mapBits returns a value like x, whose words f makes from those of x. It leaves doubles alone.
func mapBits(b *ir.Builder, x *ir.Instr, f func(word *ir.Instr) *ir.Instr) *ir.Instr {
	switch t := x.Type; {
	case !t.IsNumeric():
		members := make([]*ir.Instr, t.NumMembers())
		for i := range members {
			members[i] = mapBits(b, b.Extract(x, i), f)
		}
		return b.Construct(t, members...)
	case t.Scalar() == ir.Double:
		return x
	case t.Scalar() == ir.Bool:
		words := t.WithScalar(ir.Uint)
		return b.Binary(ir.OpNe, f(b.Select(x, b.Const(words, 1), b.Zero(words))), b.Zero(words))
	case t.IsInteger():
		return f(x)
	default:
		return b.Bitcast(t, f(b.Unsigned(x)))
	}
}
