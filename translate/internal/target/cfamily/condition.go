package cfamily

import "github.com/shadergen/shadergen/translate/internal/ir"

// negated spells the complement of a condition, without a "!" where it can.
func (p *Printer) negated(in *ir.Instr) Expr {
	switch {
	case !p.nested.Get(in):
	case in.Op == ir.OpNot:
		return p.Expr(in.Args[0])
	case p.lang.OrderedNotEqual && in.Op == ir.OpEq && in.Args[0].Type.IsFloat():
	case in.Op.IsComparison() && !ordersFloats(in):
		return Infix(p.Expr(in.Args[0]), operators[in.Op.Negated()], p.Expr(in.Args[1]))
	case in.Op == ir.OpOr:
		return Infix(p.negated(in.Args[0]), "&&", p.negated(in.Args[1]))
	}
	return Prefix("!", p.Expr(in))
}

// while spells the condition of a loop that goes on while in has the given value.
func (p *Printer) while(in *ir.Instr, value bool) Expr {
	if in.Op == ir.OpNot && p.nested.Get(in) {
		in, value = in.Args[0], !value
	}
	if !value {
		return p.negated(in)
	}
	return p.Expr(in)
}

func ordersFloats(in *ir.Instr) bool {
	return in.Op.IsComparison() && in.Op > ir.OpNe && in.Args[0].Type.IsFloat()
}
