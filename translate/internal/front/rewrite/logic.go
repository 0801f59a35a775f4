package rewrite

import (
	"go/ast"
	"go/token"
)

// condition orders a branch's condition. If it has && or ||, it is made a value
// first, so that each arm is entered from one place; a chain of && that has no
// else to share is as well left to become nested ifs.
func (r *rewriter) condition(p *ast.Expr, nests bool) {
	r.order(p)
	if nests && logicalOp(*p) == token.LAND && !isNegated(*p) {
		return
	}
	r.asValue(p)
}

func (r *rewriter) asValue(p *ast.Expr) {
	if logicalOp(*p) != token.ILLEGAL && r.info.Types[*p].Value == nil {
		*p = r.sequence(nil, *p)
	}
}

// logicalOp returns the && or || at the top of e, under any negations.
func logicalOp(e ast.Expr) token.Token {
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return logicalOp(e.X)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return e.Op
		}
	}
	return token.ILLEGAL
}

func isNegated(e ast.Expr) bool {
	_, ok := ast.Unparen(e).(*ast.UnaryExpr)
	return ok
}
