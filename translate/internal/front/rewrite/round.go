package rewrite

import (
	"go/ast"
	"go/types"
)

// keepRounding marks the operand of each conversion between floats. Such a conversion rounds, so that
// float32(x*y) + z must not be fused, but go/ssa drops one that does not change the type.
// It runs after the calls have been ordered, as it would look like one more.
func (r *rewriter) keepRounding(body *ast.BlockStmt) {
	for n := range ast.Preorder(body) {
		call, ok := n.(*ast.CallExpr)
		if !ok || !r.info.Types[call.Fun].IsType() || !mayBeFloat(r.info.TypeOf(call.Fun)) {
			continue
		}
		if x := call.Args[0]; r.info.Types[x].Value == nil && mayBeFloat(r.info.TypeOf(x)) {
			call.Args[0] = r.call(Round, x.Pos(), 0, r.typeOf(x), x)
		}
	}
}

func mayBeFloat(t types.Type) bool {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		return true
	}
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0
}
