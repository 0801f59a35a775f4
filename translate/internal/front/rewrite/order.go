package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Go leaves open when a variable is read relative to a call in the same
// statement. go/ssa goes from left to right, so "return x, inc(&x)" gives the
// old x; the Go compiler makes the calls first, and gives the new one. A shader
// must agree with its own test, so such calls are moved to the front of their
// statement, call or && operand: each is stashed there and fetched where it stood.

// An evaluation is a list of expressions within which calls go first.
type evaluation struct {
	*rewriter
	early   []*ast.Expr // what the Go compiler evaluates first, in order
	first   *ast.Expr   // the first of the listed expressions that does anything
	started bool        // something has been evaluated
	moved   int         // how many of early have to move
	writes  bool
}

func (r *rewriter) scan(list ...*ast.Expr) *evaluation {
	ev := &evaluation{rewriter: r}
	for _, p := range list {
		ev.scan(p)
		if ev.started && ev.first == nil {
			ev.first = p
		}
	}
	return ev
}

// stash replaces the early expressions that have to move, and returns what evaluates them.
func (ev *evaluation) stash() (stashes []ast.Expr) {
	for _, p := range ev.early[:ev.moved] {
		ev.stashes++
		stashes = append(stashes, ev.call(Stash, (*p).Pos(), ev.stashes, void, *p))
		*p = ev.call(Fetch, (*p).Pos(), ev.stashes, ev.typeOf(*p))
	}
	return stashes
}

// order rewrites a list of values that are evaluated together, and reports whether that may write memory.
func (r *rewriter) order(list ...*ast.Expr) bool {
	ev := r.scan(list...)
	if ev.moved == 0 {
		return ev.writes
	}
	p := ev.first
	if _, isCall := ast.Unparen(*p).(*ast.CallExpr); !isCall {
		if _, commaOK := r.info.TypeOf(*p).(*types.Tuple); commaOK {
			x, ok := ast.Unparen(*p).(*ast.TypeAssertExpr)
			if !ok {
				return true // a map or a channel, which will be refused
			}
			p = &x.X
		}
	}
	stashes := ev.stash()
	*p = r.sequence(stashes, *p)
	return true
}

// simple rewrites a statement that holds no other.
func (r *rewriter) simple(stmt ast.Stmt) ast.Stmt {
	var before []*ast.Expr // operands that cannot be wrapped in a sequence
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		r.order(&s.X)
	case *ast.ReturnStmt:
		r.order(pointers(s.Results)...)
	case *ast.DeclStmt:
		if d := s.Decl.(*ast.GenDecl); d.Tok == token.VAR {
			for _, spec := range d.Specs {
				r.order(pointers(spec.(*ast.ValueSpec).Values)...)
			}
		}
	case *ast.IncDecStmt:
		before = []*ast.Expr{&s.X}
	case *ast.DeferStmt:
		before = operands(s.Call)
	case *ast.AssignStmt:
		for i, lhs := range s.Lhs {
			if _, ok := ast.Unparen(lhs).(*ast.Ident); !ok {
				before = append(before, &s.Lhs[i])
			}
		}
		if before == nil {
			r.order(pointers(s.Rhs)...)
		} else {
			before = append(before, pointers(s.Rhs)...)
		}
	}
	var stmts []ast.Stmt
	for _, e := range r.scan(before...).stash() {
		stmts = append(stmts, &ast.ExprStmt{X: e})
	}
	if stmts == nil {
		return stmt
	}
	return block(append(stmts, stmt)...)
}

func (ev *evaluation) scan(p *ast.Expr) {
	if *p == nil {
		return
	}
	if tv := ev.info.Types[*p]; tv.Value != nil || tv.IsType() {
		return
	}
	switch e := (*p).(type) {
	case *ast.Ident:
		_, isVar := ev.info.Uses[e].(*types.Var)
		ev.started = ev.started || isVar
		return
	case *ast.FuncLit:
		ev.list(e.Body.List)
		return
	case *ast.CallExpr:
		if !ev.info.Types[e.Fun].IsType() {
			ev.add(p, ev.orderOperands(p) || ev.mayWrite(e))
			return
		}
	case *ast.IndexExpr:
		// go/ssa evaluates the index first, where what it indexes is a call's result.
		tv := ev.info.Types[e.Index]
		ev.started = ev.started || tv.Value == nil && !tv.IsType()
	case *ast.SliceExpr:
		ev.add(p, ev.orderOperands(p))
		return
	case *ast.TypeAssertExpr:
		if isCopiedOut(ev.info.TypeOf(e)) {
			ev.add(p, ev.orderOperands(p))
			return
		}
	case *ast.BinaryExpr:
		if logicalOp(e) != token.ILLEGAL {
			left, right := ev.operand(&e.X, e.Op), ev.operand(&e.Y, e.Op)
			ev.add(p, left || right)
			return
		}
	}
	for _, operand := range operands(*p) {
		ev.scan(operand)
	}
}

// isCopiedOut reports whether an assertion to t copies the value out of the interface, which the Go compiler does early.
func isCopiedOut(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Tuple, *types.Pointer, *types.Signature:
		return false
	}
	return true
}

func (ev *evaluation) add(p *ast.Expr, writes bool) {
	ev.early = append(ev.early, p)
	if writes && ev.started {
		ev.moved = len(ev.early)
	}
	ev.started, ev.writes = true, ev.writes || writes
}

func (r *rewriter) orderOperands(p *ast.Expr) bool {
	ev := r.scan(operands(*p)...)
	if stashes := ev.stash(); stashes != nil {
		*p = r.sequence(stashes, *p)
	}
	return ev.writes
}

// operand orders one side of the logical operator op.
func (r *rewriter) operand(p *ast.Expr, op token.Token) bool {
	writes := r.order(p)
	if logicalOp(*p) != op || isNegated(*p) {
		r.asValue(p)
	}
	return writes
}

// mayWrite reports whether a call can reach memory that its caller sees.
func (r *rewriter) mayWrite(call *ast.CallExpr) bool {
	var name *ast.Ident
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		name = fun
	case *ast.SelectorExpr:
		name = fun.Sel
	}
	switch callee := r.info.Uses[name].(type) {
	case *types.Builtin:
		return callee.Name() == "copy" || callee.Name() == "append"
	case *types.Func:
		sig := callee.Signature()
		return sig.Recv() != nil && refers(sig.Recv().Type()) || refers(sig.Params())
	}
	return true
}

// refers reports whether a value of type t may lead to other memory.
func refers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return refers(t.Elem())
	case *types.Struct:
		for f := range t.Fields() {
			if refers(f.Type()) {
				return true
			}
		}
		return false
	case *types.Tuple:
		for v := range t.Variables() {
			if refers(v.Type()) {
				return true
			}
		}
		return false
	}
	return true
}

func pointers(list []ast.Expr) []*ast.Expr {
	out := make([]*ast.Expr, len(list))
	for i := range list {
		out[i] = &list[i]
	}
	return out
}

// operands returns the places of e's operands, in source order.
func operands(e ast.Expr) []*ast.Expr {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return []*ast.Expr{&e.X}
	case *ast.SelectorExpr:
		return []*ast.Expr{&e.X}
	case *ast.StarExpr:
		return []*ast.Expr{&e.X}
	case *ast.UnaryExpr:
		return []*ast.Expr{&e.X}
	case *ast.TypeAssertExpr:
		return []*ast.Expr{&e.X}
	case *ast.KeyValueExpr:
		return []*ast.Expr{&e.Value}
	case *ast.BinaryExpr:
		return []*ast.Expr{&e.X, &e.Y}
	case *ast.IndexExpr:
		return []*ast.Expr{&e.X, &e.Index}
	case *ast.SliceExpr:
		return []*ast.Expr{&e.X, &e.Low, &e.High, &e.Max}
	case *ast.CallExpr:
		return append([]*ast.Expr{&e.Fun}, pointers(e.Args)...)
	case *ast.CompositeLit:
		return pointers(e.Elts)
	}
	return nil
}
