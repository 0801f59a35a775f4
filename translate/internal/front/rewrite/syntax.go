package rewrite

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
)

// These make syntax that is already typed, as if the type checker had seen it.

func (r *rewriter) typeOf(e ast.Expr) types.Type { return types.Default(r.info.TypeOf(e)) }

func (r *rewriter) typed(e ast.Expr, t types.Type) ast.Expr {
	r.info.Types[e] = types.TypeAndValue{Type: t}
	return e
}

func (r *rewriter) number(pos token.Pos, t types.Type, n int64) ast.Expr {
	e := &ast.BasicLit{ValuePos: pos, Kind: token.INT, Value: "0"}
	r.info.Types[e] = types.TypeAndValue{Type: t, Value: constant.MakeInt64(n)}
	return e
}

func (r *rewriter) builtin(pos token.Pos, name string, sig *types.Signature) ast.Expr {
	id := &ast.Ident{NamePos: pos, Name: name}
	r.info.Uses[id] = types.Universe.Lookup(name)
	return r.typed(id, sig)
}

func (r *rewriter) define(v *types.Var) ast.Expr {
	id := &ast.Ident{NamePos: v.Pos(), Name: v.Name()}
	r.info.Defs[id] = v
	return id
}

func (r *rewriter) use(v *types.Var) ast.Expr {
	id := &ast.Ident{NamePos: v.Pos(), Name: v.Name()}
	r.info.Uses[id] = v
	return r.typed(id, v.Type())
}

func block(stmts ...ast.Stmt) *ast.BlockStmt { return &ast.BlockStmt{List: stmts} }

func variables(t types.Type) []*types.Var {
	tuple, ok := t.(*types.Tuple)
	if !ok {
		return []*types.Var{types.NewParam(token.NoPos, nil, "", t)}
	}
	var vars []*types.Var
	for v := range tuple.Variables() {
		vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return vars
}
