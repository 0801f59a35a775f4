// Package rewrite prepares type-checked Go for go/ssa, so that the SSA keeps
// what the compiler needs and go/ssa would lose: where each loop begins and
// ends, the order in which the Go compiler reads variables and makes calls, and
// the conversions that only round a float.
// It does so with markers, which are calls that only package lower understands.
package rewrite

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"
)

// Func rewrites the body of a well-typed function in place, and adds to info what the new syntax needs.
func Func(pkg *types.Package, info *types.Info, decl *ast.FuncDecl) {
	if decl.Body == nil {
		return
	}
	r := &rewriter{pkg: pkg, info: info, gotoLabels: map[types.Object]*types.Label{}}
	if pkg.Path() == "math" {
		r.avoidAssembly(decl.Body)
	}
	r.retargetGotos(decl.Body)
	r.list(decl.Body.List)
	r.keepRounding(decl.Body)
}

type rewriter struct {
	pkg        *types.Package
	info       *types.Info
	gotoLabels map[types.Object]*types.Label
	stashes    int
}

// avoidAssembly makes package math choose its portable code, as it does on a port with no assembly.
func (r *rewriter) avoidAssembly(body *ast.BlockStmt) {
	for n := range ast.Preorder(body) {
		if id, ok := n.(*ast.Ident); ok && strings.HasPrefix(id.Name, "haveArch") {
			r.info.Types[id] = types.TypeAndValue{Type: types.Typ[types.Bool], Value: constant.MakeBool(false)}
		}
	}
}

// retargetGotos gives gotos labels of their own, so that a marker can stand
// between the label and a loop that break and continue still name.
func (r *rewriter) retargetGotos(body *ast.BlockStmt) {
	for n := range ast.Preorder(body) {
		if s, ok := n.(*ast.BranchStmt); ok && s.Tok == token.GOTO {
			old := r.info.Uses[s.Label]
			if r.gotoLabels[old] == nil {
				r.gotoLabels[old] = types.NewLabel(old.Pos(), r.pkg, old.Name())
			}
			r.info.Uses[s.Label] = r.gotoLabels[old]
		}
	}
}

func (r *rewriter) list(stmts []ast.Stmt) {
	for i, s := range stmts {
		stmts[i] = r.stmt(s)
	}
}

func (r *rewriter) stmt(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.BlockStmt:
		r.list(s.List)
	case *ast.LabeledStmt:
		return r.labeled(s)
	case *ast.ForStmt, *ast.RangeStmt:
		return r.loop(s, nil)
	case *ast.IfStmt:
		s.Init, s.Else = r.stmt(s.Init), r.stmt(s.Else)
		r.condition(&s.Cond, s.Else == nil)
		r.list(s.Body.List)
	case *ast.SwitchStmt:
		s.Init = r.stmt(s.Init)
		r.order(&s.Tag)
		for _, clause := range s.Body.List {
			c := clause.(*ast.CaseClause)
			for i := range c.List {
				r.condition(&c.List[i], false)
			}
			r.list(c.Body)
		}
	case *ast.TypeSwitchStmt:
		s.Init = r.stmt(s.Init)
		for n := range ast.Preorder(s.Assign) {
			if x, ok := n.(*ast.TypeAssertExpr); ok {
				r.order(&x.X)
				break
			}
		}
		for _, clause := range s.Body.List {
			r.list(clause.(*ast.CaseClause).Body)
		}
	default:
		return r.simple(stmt)
	}
	return stmt
}

func (r *rewriter) labeled(s *ast.LabeledStmt) ast.Stmt {
	var out ast.Stmt
	switch s.Stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		out = r.loop(s.Stmt, s)
	default:
		end := s.End()
		s.Stmt = r.stmt(s.Stmt)
		out = block(s, r.mark(Landing, end, 0))
	}
	label := r.gotoLabels[r.info.Defs[s.Label]]
	if label == nil {
		return out
	}
	id := &ast.Ident{NamePos: s.Pos(), Name: label.Name()}
	r.info.Defs[id] = label
	return &ast.LabeledStmt{Label: id, Stmt: block(r.mark(Landing, s.Pos(), 0), out)}
}
