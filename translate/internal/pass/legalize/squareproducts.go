package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// SquareProducts multiplies and transposes by their columns the matrices that are not square, for a target that has only square ones.
var SquareProducts = pass.Pass{Name: "square-products", Precedes: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		isOblong := func(x *ir.Instr) bool { return x.Type.Kind == ir.KindMatrix && !IsPlain(x.Type) }
		if in.Op != ir.OpIntrinsic || !slices.ContainsFunc(in.Args, isOblong) {
			return b.Emit(in)
		}
		x := in.Args[0]
		if in.Intrinsic == intrinsic.MatVec {
			return timesVector(b, x, in.Args[1])
		}
		columns := make([]*ir.Instr, in.Type.Len)
		for i := range columns {
			if in.Intrinsic == intrinsic.MatMul {
				columns[i] = timesVector(b, x, b.Extract(in.Args[1], i))
				continue
			}
			row := make([]*ir.Instr, x.Type.Len)
			for j := range row {
				row[j] = b.Extract(b.Extract(x, j), i)
			}
			columns[i] = b.Construct(in.Type.Elem, row...)
		}
		return b.Construct(in.Type, columns...)
	})
}}

func timesVector(b *ir.Builder, matrix, v *ir.Instr) *ir.Instr {
	t := matrix.Type.Elem
	term := func(i int) *ir.Instr {
		return b.Binary(ir.OpMul, b.Extract(matrix, i), b.Op(ir.OpSplat, t, b.Extract(v, i)))
	}
	sum := term(0)
	for i := 1; i < matrix.Type.Len; i++ {
		sum = b.Binary(ir.OpAdd, sum, term(i))
	}
	return sum
}
