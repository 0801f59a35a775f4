package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
)

// counted returns a range over an integer, array or slice as a three-clause
// loop, or nil for any other range. go/ssa's own forms count from -1 or test at
// the bottom, which reads badly and hides the bounds of the index.
func (r *rewriter) counted(s *ast.RangeStmt) *ast.ForStmt {
	pos, xType := s.For, r.typeOf(s.X)
	x := types.NewVar(pos, r.pkg, "", xType)
	counter := types.NewVar(pos, r.pkg, "i", types.Typ[types.Int])
	var limit ast.Expr
	var elem types.Type
	core := coreType(xType)
	if p, ok := core.(*types.Pointer); ok {
		core = coreType(p.Elem())
	}
	switch t := core.(type) {
	case *types.Array:
		limit, elem = r.number(pos, counter.Type(), t.Len()), t.Elem()
	case *types.Slice:
		sig := types.NewSignatureType(nil, nil, nil, types.NewTuple(variables(xType)...), types.NewTuple(variables(counter.Type())...), false)
		limit = r.typed(&ast.CallExpr{Fun: r.builtin(pos, "len", sig), Lparen: pos, Args: []ast.Expr{r.use(x)}, Rparen: pos}, counter.Type())
		elem = t.Elem()
	case *types.Basic:
		if t.Info()&types.IsInteger == 0 {
			return nil
		}
		limit, counter = r.use(x), types.NewVar(pos, r.pkg, "i", xType)
	default:
		return nil
	}
	if key, ok := s.Key.(*ast.Ident); ok && key.Name != "_" {
		counter = types.NewVar(pos, r.pkg, key.Name, counter.Type())
	}

	init := &ast.AssignStmt{Tok: token.DEFINE, Lhs: []ast.Expr{r.define(counter)}, Rhs: []ast.Expr{r.number(pos, counter.Type(), 0)}}
	if _, isArray := core.(*types.Array); !isArray || !isBlank(s.Value) || hasCall(s.X) {
		init.Lhs, init.Rhs = append(init.Lhs, r.define(x)), append(init.Rhs, s.X)
	}
	each := &ast.AssignStmt{Tok: s.Tok}
	if !isBlank(s.Key) {
		each.Lhs, each.Rhs = append(each.Lhs, s.Key), append(each.Rhs, r.use(counter))
	}
	if !isBlank(s.Value) {
		element := r.typed(&ast.IndexExpr{X: r.use(x), Lbrack: s.Value.Pos(), Index: r.use(counter), Rbrack: s.Value.Pos()}, elem)
		each.Lhs, each.Rhs = append(each.Lhs, s.Value), append(each.Rhs, element)
	}
	if s.Tok == token.DEFINE && !r.perIteration(pos) {
		// Before Go 1.22 one variable serves the whole loop.
		each.Tok = token.ASSIGN
		for i, lhs := range each.Lhs {
			v := r.info.Defs[lhs.(*ast.Ident)].(*types.Var)
			init.Lhs, init.Rhs = append(init.Lhs, lhs), append(init.Rhs, r.call(Fetch, pos, 0, v.Type()))
			each.Lhs[i] = r.use(v)
		}
	}
	body := &ast.BlockStmt{List: []ast.Stmt{s.Body}, Rbrace: s.Body.Rbrace}
	if len(each.Lhs) > 0 {
		body.List = []ast.Stmt{each, s.Body}
	}
	return &ast.ForStmt{
		For: pos, Init: init, Body: body,
		Cond: r.typed(&ast.BinaryExpr{X: r.use(counter), OpPos: pos, Op: token.LSS, Y: limit}, types.Typ[types.Bool]),
		Post: &ast.IncDecStmt{X: r.use(counter), TokPos: pos, Tok: token.INC},
	}
}

func isBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e == nil || ok && id.Name == "_"
}

func hasCall(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if _, ok := n.(*ast.CallExpr); ok {
			return true
		}
	}
	return false
}

// coreType returns t's underlying type, or for a type parameter the one that its constraint names.
func coreType(t types.Type) types.Type {
	switch u := t.Underlying().(type) {
	case *types.Interface:
		if u.NumEmbeddeds() == 1 {
			return coreType(u.EmbeddedType(0))
		}
	case *types.Union:
		if u.Len() == 1 {
			return coreType(u.Term(0).Type())
		}
	}
	return t.Underlying()
}
