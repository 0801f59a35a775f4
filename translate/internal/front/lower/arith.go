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
		return l.joinStrings(x, y, xType)
	case numberOf(xType).complex:
		return data(l.complexBinary(op, x.ir, y.ir))
	case tok == token.AND_NOT:
		y.ir = l.b.Not(y.ir)
	case op == ir.OpShl || op == ir.OpShr:
		y.ir = l.b.Unsigned(l.atLeastWord(y.ir))
	}
	return data(l.b.Binary(op, x.ir, y.ir))
}

// atLeastWord extends an integer of 8 or 16 bits to 32.
func (l *lowerer) atLeastWord(x *ir.Instr) *ir.Instr {
	if x.Type.IsInteger() && x.Type.Scalar().Width < 32 {
		return l.b.Convert(ir.Scalar(x.Type.Kind, 32), x)
	}
	return x
}

func (l *lowerer) unary(tok token.Token, x *ir.Instr) *ir.Instr {
	switch {
	case tok == token.NOT || tok == token.XOR:
		return l.b.Not(x)
	case x.Type == l.complex128:
		return l.b.Construct(x.Type, l.unary(tok, l.b.Extract(x, 0)), l.unary(tok, l.b.Extract(x, 1)))
	case x.Type == ir.Double && l.m.AsFloat(x) != nil:
		return l.b.Op(ir.OpConvert, ir.Double, l.b.Unary(ir.OpNeg, l.m.AsFloat(x)))
	case x.Type.Kind == ir.KindUint:
		return l.b.Binary(ir.OpSub, l.m.Zero(x.Type), x)
	}
	return l.b.Unary(ir.OpNeg, x)
}

// order emits <, <=, > or >=.
func (l *lowerer) order(op ir.Op, x, y *ir.Instr, t types.Type) *ir.Instr {
	if isString(t) {
		return l.b.Binary(op, l.support("CompareStrings", x, y), l.m.Zero(ir.Int64))
	}
	return l.b.Binary(op, x, y)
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
