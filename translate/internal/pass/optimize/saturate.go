package optimize

import (
	"math"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// An int that was a float has no range, and its low word is costly to get. But it is mostly clamped or tested
// against a size at once, and for that the nearest Int serves as well, which is what a GPU's conversion gives.

// A saturated holds the Int that is nearest to a wide value. Narrow emits it in case it is needed.
type saturated struct {
	exact *ir.Instr
	loose *ir.Instr // is cheaper, but for a value above lastFloat is only known not to be below that
}

// lastFloat is the largest float that an Int holds.
const lastFloat = 1<<31 - 128

// within returns the word of a value that lies in the given range, or nil if s cannot give it.
func (s saturated) within(values ranges.Interval) *ir.Instr {
	switch {
	case !values.Inside(ranges.Full(ir.Int)):
		return nil
	case values.Hi < lastFloat || s.loose != nil && s.loose.Op == ir.OpConvert:
		return s.loose
	}
	return s.exact
}

// saturate returns the nearest Int to in, if that was converted from a float, or is chosen from such values and words.
func (n *narrower) saturate(b *ir.Builder, in *ir.Instr) saturated {
	wins, isExtremum := in.Extremum()
	switch {
	case in.Type != ir.Int64:
		return saturated{}
	case in.Op == ir.OpConvert && in.Args[0].Type.IsFloat():
		f := in.Args[0]
		loose := b.Convert(ir.Int, f)
		return saturated{b.Select(b.Binary(ir.OpGe, f, b.Real(f.Type, 1<<31)), b.Int(math.MaxInt32), loose), loose}
	case !isExtremum && in.Op != ir.OpSelect:
		return saturated{}
	}
	first := len(in.Args) - 2
	parts := [2]saturated{n.saturated[in.Args[first]], n.saturated[in.Args[first+1]]}
	if parts == [2]saturated{} {
		return saturated{}
	}
	for i, part := range parts {
		if part.loose == nil && !n.OfOperand(in, first+i).Inside(ranges.Full(ir.Int)) {
			return saturated{}
		} else if part.loose == nil {
			word := b.Convert(ir.Int, in.Args[first+i])
			parts[i] = saturated{word, word}
		}
	}
	choose := func(x, y *ir.Instr) *ir.Instr {
		if isExtremum {
			return extremum(b, wins, x, y)
		}
		return b.Select(in.Args[0], x, y)
	}
	return saturated{choose(parts[0].exact, parts[1].exact), choose(parts[0].loose, parts[1].loose)}
}

// compareSaturated emits a comparison of a saturated value with a word, or returns nil if that could give another answer.
func (n *narrower) compareSaturated(b *ir.Builder, in *ir.Instr) *ir.Instr {
	for i, op := range []ir.Op{in.Op, in.Op.Swapped()} {
		s, x, y := n.saturated[in.Args[i]], n.OfOperand(in, i), n.OfOperand(in, 1-i)
		// A value beyond an end seems equal to that end.
		tiesLow := x.Lo < math.MinInt32 && y.Lo == math.MinInt32 && op != ir.OpLe && op != ir.OpGt
		tiesHigh := x.Hi > math.MaxInt32 && y.Hi == math.MaxInt32 && op != ir.OpLt && op != ir.OpGe
		if s.loose == nil || !y.Inside(ranges.Full(ir.Int)) || tiesLow || tiesHigh {
			continue
		}
		if y.Hi < lastFloat {
			s.exact = s.loose
		}
		return b.Binary(op, s.exact, n.low(b, in, 1-i, ir.Int))
	}
	return nil
}
