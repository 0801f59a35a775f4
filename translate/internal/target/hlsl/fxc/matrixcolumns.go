package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// MatrixColumns chooses among the columns of a local matrix that is read at a computed index. FXC
// would multiply by a row of the identity, which spreads a NaN or an infinity, and which it folds wrongly in loops.
var MatrixColumns = pass.Pass{Name: "matrix-columns", Needs: ir.InBounds, Run: func(m *ir.Module) {
	computedColumn := func(in *ir.Instr) int {
		if in.Op == ir.OpLoad && in.Var.Space <= ir.Table {
			for i, step := range in.Args {
				if !step.IsConst() && in.Var.Type.At(in.Args[:i]).Kind == ir.KindMatrix {
					return i
				}
			}
		}
		return -1
	}
	for _, f := range m.Funcs {
		found := false
		for in := range f.Body.All() {
			found = found || computedColumn(in) >= 0
		}
		if !found {
			continue
		}
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			i := computedColumn(in)
			if i < 0 {
				return b.Append(in)
			}
			var chosen *ir.Instr
			for column := in.Var.Type.At(in.Args[:i]).Len - 1; column >= 0; column-- {
				path := slices.Clone(in.Args)
				path[i] = b.Const(path[i].Type, uint64(column))
				x := pass.InRange(b.Load(in.Var, path...))
				if chosen != nil {
					x = b.Select(b.Binary(ir.OpEq, in.Args[i], path[i]), x, chosen)
				}
				chosen = x
			}
			return chosen
		})
	}
}}
