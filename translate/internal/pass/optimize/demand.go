package optimize

import (
	"math/bits"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// demand holds how many of the low bits of each integer can change what the shader does.
// Of a value that fits in a word no more than 32 are demanded, since the rest follow from those.
type demand struct {
	*ranges.Survey
	ofValue map[*ir.Instr]int
	ofCell  map[*ranges.Cell]int
	copies  map[*ranges.Cell][]operand // what is put in each cell of 64 bits
}

type operand struct {
	user  *ir.Instr
	index int
}

const allBits = 64

func findDemand(m *ir.Module, s *ranges.Survey) *demand {
	d := &demand{s, map[*ir.Instr]int{}, map[*ranges.Cell]int{}, map[*ranges.Cell][]operand{}}
	var roots []operand
	for in := range m.All() {
		for i, a := range in.Args {
			switch cell := s.Sink(in, i); {
			case !isInteger(a.Type) || in.Op == ir.OpAssume || passesOnDemand(in, i):
			case cell != nil && a.Type.IsWide() && !cell.IsPinned():
				d.copies[cell] = append(d.copies[cell], operand{in, i})
			default:
				roots = append(roots, operand{in, i})
			}
		}
	}
	for _, root := range roots {
		d.need(root, allBits)
	}
	return d
}

func isInteger(t *ir.Type) bool { return t != nil && t.IsScalar() && t.IsInteger() }

func fitsWord(x ranges.Interval) bool {
	return x.Inside(ranges.Full(ir.Int)) || x.Inside(ranges.Full(ir.Uint))
}

// passesOnDemand reports whether the low bits of in depend only on the low bits of its operand i.
func passesOnDemand(in *ir.Instr, i int) bool {
	if !isInteger(in.Type) {
		return false
	}
	switch in.Op {
	case ir.OpAdd, ir.OpSub, ir.OpMul, ir.OpNeg:
		return !in.Exact // which has to hold of the bits that are not demanded too
	case ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpNot, ir.OpSelect, ir.OpBitcast, ir.OpConvert:
		return true
	}
	return i == 0 && (in.Op == ir.OpShl || in.Op == ir.OpShr && in.Args[1].IsConst())
}

// need demands the low n bits of an operand.
func (d *demand) need(op operand, n int) {
	x := op.user.Args[op.index]
	if n = min(n, x.Type.Width); fitsWord(d.OfOperand(op.user, op.index)) {
		n = min(n, 32)
	}
	if x.IsConst() || n <= d.ofValue[x] {
		return
	}
	d.ofValue[x] = n
	if cell := d.Source(x); cell != nil && n > d.ofCell[cell] {
		d.ofCell[cell] = n
		for _, source := range d.copies[cell] {
			d.need(source, n)
		}
	}
	for i, a := range x.Args {
		if isInteger(a.Type) && passesOnDemand(x, i) {
			d.need(operand{x, i}, operandBits(x, i, n))
		}
	}
}

// operandBits returns how many low bits of operand i give the low n bits of in.
func operandBits(in *ir.Instr, i, n int) int {
	if len(in.Args) != 2 || !in.Args[1-i].IsConst() {
		return n
	}
	switch c := in.Args[1-i].Bits; in.Op {
	case ir.OpAnd:
		return min(n, bits.Len64(c))
	case ir.OpShl:
		return n - int(min(c, allBits))
	case ir.OpShr:
		return n + int(min(c, allBits))
	}
	return n
}
