package lower

import (
	"go/token"
	"go/types"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

var operators = map[token.Token]ir.Op{
	token.ADD: ir.OpAdd, token.SUB: ir.OpSub, token.MUL: ir.OpMul, token.QUO: ir.OpDiv, token.REM: ir.OpRem,
	token.AND: ir.OpAnd, token.AND_NOT: ir.OpAnd, token.OR: ir.OpOr, token.XOR: ir.OpXor, token.SHL: ir.OpShl, token.SHR: ir.OpShr,
	token.EQL: ir.OpEq, token.NEQ: ir.OpNe, token.LSS: ir.OpLt, token.LEQ: ir.OpLe, token.GTR: ir.OpGt, token.GEQ: ir.OpGe,
}

func (l *lowerer) binary(tok token.Token, x, y value, xType, yType types.Type) value {
	op := operators[tok]
	switch {
	case op == ir.OpEq:
		return data(l.equal(x, l.retype(y, yType, xType), xType))
	case op == ir.OpNe:
		return data(l.b.Not(l.equal(x, l.retype(y, yType, xType), xType)))
	case op.IsComparison():
		return data(l.order(op, x.ir, y.ir, xType))
	case isString(xType):
		return l.refuse(xType, "joining strings allocates, and a GPU has no heap; make both strings constants, or index them separately")
	case tok == token.AND_NOT:
		y.ir = l.b.Not(y.ir)
	case op == ir.OpShl || op == ir.OpShr:
		y.ir = l.b.Unsigned(l.saturated(y.ir))
	}
	return data(l.arithmetic(op, x.ir, y.ir, numberOf(xType)))
}

func (l *lowerer) arithmetic(op ir.Op, x, y *ir.Instr, n number) *ir.Instr {
	switch {
	case n.complex && op == ir.OpMul:
		return l.support("ComplexMul", x, y)
	case n.complex && op == ir.OpDiv:
		return l.support("ComplexDiv", x, y)
	case op == ir.OpAnd || op == ir.OpOr || op == ir.OpXor || n.float || n.complex:
		return l.b.Binary(op, x, y)
	case n.bits == 64:
		return l.support(wideOperation(op, n.signed), x, y)
	case op == ir.OpShr || op == ir.OpRem || op == ir.OpDiv && !n.signed:
		return l.b.Binary(op, x, y)
	}
	return l.wrap(l.b.Binary(op, x, y), n)
}

func wideOperation(op ir.Op, signed bool) string {
	name := map[ir.Op]string{ir.OpAdd: "Add64", ir.OpSub: "Sub64", ir.OpMul: "Mul64", ir.OpShl: "Shl64",
		ir.OpDiv: "Div64", ir.OpRem: "Rem64", ir.OpShr: "Shr64", ir.OpLt: "Less64"}[op]
	if signed && op != ir.OpAdd && op != ir.OpSub && op != ir.OpMul && op != ir.OpShl {
		return "Signed" + name
	}
	return name
}

// wrap brings a 32-bit result back into the range of an 8- or 16-bit type.
func (l *lowerer) wrap(x *ir.Instr, n number) *ir.Instr {
	switch {
	case n.bits >= 32:
		return x
	case n.signed:
		spare := l.m.Uint(uint32(32 - n.bits))
		return l.b.Binary(ir.OpShr, l.b.Binary(ir.OpShl, x, spare), spare)
	}
	return l.b.Binary(ir.OpAnd, x, l.m.Uint(1<<n.bits-1))
}

func (l *lowerer) unary(tok token.Token, x *ir.Instr, t types.Type) *ir.Instr {
	if tok == token.NOT {
		return l.b.Not(x)
	}
	switch n := numberOf(t); {
	case tok == token.XOR && n.signed:
		return l.b.Not(x)
	case tok == token.XOR:
		return l.wrap(l.b.Not(x), n)
	case x.Type == ir.Double && l.m.AsFloat(x) != nil:
		return l.b.Op(ir.OpConvert, ir.Double, l.b.Unary(ir.OpNeg, l.m.AsFloat(x)))
	case n.float || n.complex:
		return l.b.Unary(ir.OpNeg, x)
	case n.signed && n.bits <= 32:
		return l.wrap(l.b.Unary(ir.OpNeg, x), n)
	default:
		return l.arithmetic(ir.OpSub, l.m.Zero(x.Type), x, n)
	}
}

// order emits <, <=, > or >=.
func (l *lowerer) order(op ir.Op, x, y *ir.Instr, t types.Type) *ir.Instr {
	switch {
	case isString(t):
		return l.b.Binary(op, l.support("CompareStrings", x, y), l.m.Int(0))
	case x.Type != wideType:
		return l.b.Binary(op, x, y)
	case op == ir.OpGt || op == ir.OpLe:
		x, y = y, x
	}
	less := l.support(wideOperation(ir.OpLt, numberOf(t).signed), x, y)
	if op == ir.OpLe || op == ir.OpGe {
		return l.b.Not(less)
	}
	return less
}

// extremum emits the builtin min or max of two values.
func (l *lowerer) extremum(isMax bool, x, y *ir.Instr, t types.Type) *ir.Instr {
	switch {
	case x.Type == ir.Double && l.m.AsFloat(x) != nil && l.m.AsFloat(y) != nil:
		return l.b.Op(ir.OpConvert, ir.Double, l.extremum(isMax, l.m.AsFloat(x), l.m.AsFloat(y), t))
	case x.Type.IsFloat():
		return floatExtremum(&l.b, isMax, x, y)
	case x.Type.IsScalar() && isMax:
		return l.b.Max(x, y)
	case x.Type.IsScalar():
		return l.b.Min(x, y)
	case isMax:
		return l.b.Select(l.order(ir.OpLt, x, y, t), y, x)
	}
	return l.b.Select(l.order(ir.OpLt, x, y, t), x, y)
}
