package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

func addVectorOperators() {
	add := func(op ir.Op, name string, receivers ...string) {
		for _, recv := range receivers {
			handlers[recv+"."+name] = pure(func(b *ir.Builder, t *ir.Type, args []*ir.Instr) *ir.Instr {
				switch {
				case op == ir.OpSelect:
					return b.Select(args[2], args[1], args[0])
				case op == ir.OpNeg && t.Scalar() == ir.Uint:
					return b.Binary(ir.OpSub, b.Zero(t), args[0])
				}
				return b.Op(op, t, args...)
			})
		}
	}
	for name, op := range map[string]ir.Op{
		"Add": ir.OpAdd, "Sub": ir.OpSub, "Mul": ir.OpMul, "Div": ir.OpDiv, "Neg": ir.OpNeg, "Select": ir.OpSelect,
		"Eq": ir.OpEq, "NotEq": ir.OpNe, "Less": ir.OpLt, "LessEq": ir.OpLe, "Greater": ir.OpGt, "GreaterEq": ir.OpGe,
	} {
		add(op, name, "Vec", "IVec", "UVec")
	}
	for name, op := range map[string]ir.Op{"Rem": ir.OpRem, "Xor": ir.OpXor, "Shl": ir.OpShl, "Shr": ir.OpShr} {
		add(op, name, "IVec", "UVec")
	}
	for name, op := range map[string]ir.Op{"And": ir.OpAnd, "Or": ir.OpOr, "Not": ir.OpNot} {
		add(op, name, "IVec", "UVec", "BVec")
	}
	add(ir.OpConvert, "Vec", "IVec", "UVec")
	add(ir.OpBitcast, "IVec", "UVec")
	add(ir.OpBitcast, "UVec", "IVec")
	add(ir.OpBitcast, "Bits", "Vec")
	add(ir.OpBitcast, "FloatFromBits", "UVec")
	for name, kind := range map[string]types.BasicKind{"Vec.IVec": types.Int32, "Vec.UVec": types.Uint32} {
		handlers[name] = func(l *lowerer, fn *ssa.Function, args []value) value {
			if l.logging() {
				l.checkToInteger(args[0].ir, types.Typ[kind])
			}
			return data(l.b.Op(ir.OpConvert, l.irType(resultType(fn.Signature)), args[0].ir))
		}
	}
}
