package lower

import (
	"go/constant"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

func (l *lowerer) constant(c *ssa.Const) value {
	if c.Value == nil {
		return l.zero(c.Type())
	}
	t := l.irType(c.Type())
	float := func(t *ir.Type, v constant.Value) *ir.Instr {
		if t == ir.Float {
			f, _ := constant.Float32Val(constant.ToFloat(v))
			return l.m.Real(t, float64(f))
		}
		f, _ := constant.Float64Val(constant.ToFloat(v))
		return l.m.Real(t, f)
	}
	switch {
	case t == nil:
		return l.refuse(c.Type(), noUnsafe)
	case t == ir.Bool:
		return data(l.m.Bool(constant.BoolVal(c.Value)))
	case t == textType && c.Value.Kind() == constant.Int: // T('A'), where go/ssa has only now learnt that T is a string
		r, _ := constant.Int64Val(c.Value)
		return l.runeLiteral(r)
	case t == textType:
		return l.literal(constant.StringVal(c.Value))
	case numberOf(c.Type()).complex:
		return data(l.b.Construct(t, float(t.Member(0), constant.Real(c.Value)), float(t.Member(1), constant.Imag(c.Value))))
	case t.IsFloat():
		return data(float(t, c.Value))
	}
	whole := constant.ToInt(c.Value)
	bits, exact := constant.Uint64Val(whole)
	if !exact {
		signed, _ := constant.Int64Val(whole)
		bits = uint64(signed)
	}
	return data(l.m.Const(t, bits))
}
