package lower

import "github.com/shadergen/shadergen/translate/internal/ir"

// A complex64 is a vector of two floats. The IR has no vectors of doubles, so a complex128 is a struct.

// makeComplex returns the complex number of type t that has the given parts, which may be floats of either size.
func (l *lowerer) makeComplex(t *ir.Type, re, im *ir.Instr) *ir.Instr {
	return l.b.Construct(t, l.b.Convert(t.Member(0), re), l.b.Convert(t.Member(1), im))
}

// complexBinary emits +, -, * or /.
func (l *lowerer) complexBinary(op ir.Op, x, y *ir.Instr) *ir.Instr {
	wide := x.Type == l.complex128
	if name := map[ir.Op]string{ir.OpMul: "ComplexMul", ir.OpDiv: "ComplexDiv"}[op]; name != "" {
		if wide {
			name += "128"
		}
		return l.support(name, x, y)
	}
	if !wide {
		return l.b.Binary(op, x, y)
	}
	part := func(i int) *ir.Instr { return l.b.Binary(op, l.b.Extract(x, i), l.b.Extract(y, i)) }
	return l.b.Construct(x.Type, part(0), part(1))
}
