package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// copyCaptured gives the body its own copy of each loop variable that it only
// reads and that a closure captures. The closure can then hold the value, and outlive the pass.
func (r *rewriter) copyCaptured(s *ast.ForStmt) {
	init, ok := s.Init.(*ast.AssignStmt)
	if !ok || init.Tok != token.DEFINE || !r.perIteration(s.For) {
		return
	}
	for _, lhs := range init.Lhs {
		v, ok := r.info.Defs[lhs.(*ast.Ident)].(*types.Var)
		if !ok || !isBasic(v.Type()) || r.usesOf(v, s.Cond, s.Post).captured {
			continue
		}
		uses := r.usesOf(v, s.Body)
		if !uses.captured || uses.changed || r.usesOf(v, s.Cond, s.Post).addressed {
			continue
		}
		own := types.NewVar(v.Pos()+1, r.pkg, v.Name(), v.Type())
		for _, id := range uses.idents {
			r.info.Uses[id] = own
		}
		copyIn := &ast.AssignStmt{Tok: token.DEFINE, Lhs: []ast.Expr{r.define(own)}, Rhs: []ast.Expr{r.use(v)}}
		s.Body.List = slices.Insert(s.Body.List, 0, ast.Stmt(copyIn))
	}
}

func isBasic(t types.Type) bool {
	_, ok := t.(*types.Basic)
	return ok
}

type uses struct {
	idents                       []*ast.Ident
	captured, changed, addressed bool
}

// usesOf finds how the nodes use v, which has no fields or methods.
func (r *rewriter) usesOf(v *types.Var, nodes ...ast.Node) (u uses) {
	is := func(e ast.Expr) bool {
		id, ok := ast.Unparen(e).(*ast.Ident)
		return ok && r.info.Uses[id] == v
	}
	for _, root := range nodes {
		if root == nil {
			continue
		}
		closureEnd := token.NoPos
		for n := range ast.Preorder(root) {
			switch n := n.(type) {
			case *ast.FuncLit:
				closureEnd = max(closureEnd, n.End())
			case *ast.Ident:
				if is(n) {
					u.idents, u.captured = append(u.idents, n), u.captured || n.Pos() < closureEnd
				}
			case *ast.AssignStmt:
				u.changed = u.changed || slices.ContainsFunc(n.Lhs, is)
			case *ast.IncDecStmt:
				u.changed = u.changed || is(n.X)
			case *ast.RangeStmt:
				u.changed = u.changed || is(n.Key) || is(n.Value)
			case *ast.UnaryExpr:
				u.addressed = u.addressed || n.Op == token.AND && is(n.X)
			}
		}
	}
	u.changed = u.changed || u.addressed
	return u
}
