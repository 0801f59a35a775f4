package cfamily

import "github.com/shadergen/shadergen/translate/internal/ir"

// negated spells the complement of a condition, without a "!" where it can.
func (p *Printer) negated(in *ir.Instr) Expr {
	switch {
	case !p.nested.Get(in):
	case in.Op == ir.OpNot:
		return p.Expr(in.Args[0])
	case p.lang.WGSL && in.Op == ir.OpEq && in.Args[0].Type.IsFloat(): // its != may be false for a NaN
	case in.Op.IsComparison() && !ordersFloats(in):
		return Infix(p.Expr(in.Args[0]), operators[in.Op.Negated()], p.Expr(in.Args[1]))
	case in.Op == ir.OpOr:
		return Infix(p.negated(in.Args[0]), "&&", p.negated(in.Args[1]))
	}
	return p.not(in)
}

func (p *Printer) not(in *ir.Instr) Expr {
	if p.fragile(in) {
		return Infix(p.Expr(in), "==", Atom("false"))
	}
	return Prefix("!", p.Expr(in))
}

// while spells the condition of a loop that goes on while in has the given value.
func (p *Printer) while(in *ir.Instr, value bool) Expr {
	if in.Op == ir.OpNot && p.nested.Get(in) {
		in, value = in.Args[0], !value
	}
	switch {
	case !value:
		return p.negated(in)
	case p.fragile(in): // a compiler leaves the loop on the complement
		return Infix(p.Expr(in), "!=", Atom("false"))
	}
	return p.Expr(in)
}

func ordersFloats(in *ir.Instr) bool {
	return in.Op.IsComparison() && in.Op > ir.OpNe && in.Args[0].Type.IsFloat()
}

// fragile reports whether the language's "!" might be wrong for in. See Language.FlipsComparisons.
func (p *Printer) fragile(in *ir.Instr) bool {
	switch {
	case !p.flips:
		return false
	case in.Op == ir.OpLoad && in.Var.Space == ir.Local:
		return !p.locals.spans[in.Var].flag
	case in.Op == ir.OpLoad:
		return in.Var.Space == ir.Ref
	case in.Op == ir.OpExtract || in.Op == ir.OpSwizzle:
		return p.fragile(in.Args[0])
	}
	return ordersFloats(in) || in.Op == ir.OpCall || in.Op == ir.OpParam || in.Op == ir.OpConstruct
}
