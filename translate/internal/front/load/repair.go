package load

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/shadergen/shadergen/translate/internal/front/mutation"
)

// A repairer makes host code with type errors fit for go/ssa. Such code is normal, as it names what is not
// generated yet, or C. Each ill-typed expression becomes a hole: a call of [mutation.Unreadable], which
// has whatever type is needed, and takes the well-typed parts of the expression as its arguments.
type repairer struct {
	*part
	stub *ast.FuncDecl // of that function

	faults []token.Pos // of the errors that may leave an expression with a type
	bad    map[ast.Node]bool
	holes  map[ast.Expr]bool
	sigs   []*types.Signature // of the enclosing functions
	lost   token.Pos

	dropped []*ast.Ident // the names and selectors that holes have swallowed
}

// undefined matches the errors that take away the type of just the expression at fault.
var undefined = lazyRegexp(`^undefined: | undefined \(`)

var (
	invalidType = types.Typ[types.Invalid]
	boolType    = types.Typ[types.Bool]
)

func newRepairer(p *part) *repairer {
	pos := p.pruned[0].Package
	r := &repairer{part: p, stub: &ast.FuncDecl{Name: &ast.Ident{NamePos: pos, Name: mutation.Unreadable}, Type: &ast.FuncType{Params: new(ast.FieldList)}}}
	params := types.NewTuple(types.NewParam(pos, p.types, "", types.NewSlice(types.NewInterfaceType(nil, nil).Complete())))
	p.info.Defs[r.stub.Name] = types.NewFunc(pos, p.types, mutation.Unreadable, types.NewSignatureType(nil, nil, nil, params, nil, true))
	for _, err := range p.typeErrs {
		if !harmless().MatchString(err.Msg) && !undefined().MatchString(err.Msg) {
			r.faults = append(r.faults, err.Pos)
		}
	}
	return r
}

// repair mends a declaration. If that is beyond it, it drops the code, and returns the position of the trouble.
func (r *repairer) repair(node ast.Node) (lost token.Pos) {
	r.bad, r.holes, r.lost = map[ast.Node]bool{}, map[ast.Expr]bool{}, token.NoPos
	switch node := node.(type) {
	case *ast.FuncDecl:
		if fn, ok := r.info.Defs[node.Name].(*types.Func); !ok || fn.Signature().Recv() != nil && !isValid(fn.Signature().Recv().Type()) {
			delete(r.info.Defs, node.Name)
			r.lost = node.Pos()
		} else if node.Body != nil {
			r.sigs = []*types.Signature{fn.Signature()}
			astutil.Apply(node.Body, r.enter, r.leave)
		}
		if r.lost.IsValid() {
			node.Body = nil
		}
	case *ast.ValueSpec:
		if _, isVar := r.info.Defs[node.Names[0]].(*types.Var); isVar {
			astutil.Apply(node, r.enter, r.leave)
		}
		if r.lost.IsValid() {
			node.Values = nil
		}
	}
	return r.lost
}

// isValid reports whether t is known well enough to be compared with other types.
func isValid(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Signature:
		return isValid(t.Params()) && isValid(t.Results())
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return !isValid(v.Type()) })
	case *types.Map:
		return isValid(t.Key()) && isValid(t.Elem())
	case interface{ Elem() types.Type }:
		return isValid(t.Elem())
	}
	return t != nil && t.Underlying() != invalidType
}

func (r *repairer) hasFault(from, to token.Pos) bool {
	return slices.ContainsFunc(r.faults, func(pos token.Pos) bool { return from <= pos && pos < to })
}

// ownsFault reports whether n has an error that is not within one of its function literals.
func (r *repairer) ownsFault(n ast.Node) bool {
	return slices.ContainsFunc(r.faults, func(pos token.Pos) bool {
		owns := n.Pos() <= pos && pos < n.End()
		if owns {
			for inner := range ast.Preorder(n) {
				if lit, ok := inner.(*ast.FuncLit); ok && lit.Body.Pos() < pos && pos < lit.End() {
					owns = false
				}
			}
		}
		return owns
	})
}

// enter skips types and constants.
func (r *repairer) enter(c *astutil.Cursor) bool {
	switch n := c.Node().(type) {
	case *ast.FuncType, *ast.TypeSpec:
		return false
	case *ast.GenDecl:
		return n.Tok == token.VAR
	case *ast.FuncLit:
		sig, ok := r.info.TypeOf(n).(*types.Signature)
		if !ok {
			r.lost = n.Pos()
			return false
		}
		r.sigs = append(r.sigs, sig)
	case ast.Expr:
		tv := r.info.Types[n]
		return c.Name() != "Sel" && c.Name() != "Label" && c.Name() != "Names" &&
			!(isValid(tv.Type) && (tv.IsType() || tv.Value != nil && tv.Value.Kind() != constant.Unknown))
	}
	return true
}

// leave marks a node as bad, or mends it, after its children.
func (r *repairer) leave(c *astutil.Cursor) bool {
	switch n := c.Node().(type) {
	case *ast.FuncLit:
		r.sigs = r.sigs[:len(r.sigs)-1]
	case ast.Expr:
		if r.bad[n] = r.bad[n] || r.isIllTyped(n); !r.bad[n] {
			break
		}
		if t := r.expected(c); t != nil {
			c.Replace(r.hole(t, n))
		} else {
			r.bad[c.Parent()] = true
		}
	case *ast.ValueSpec:
		if len(n.Values) > 0 && (r.bad[n] || r.ownsFault(n) || slices.ContainsFunc(n.Names, func(id *ast.Ident) bool { return !isValid(r.typeOf(id)) })) {
			var names []ast.Expr
			for _, id := range n.Names {
				names = append(names, id)
			}
			n.Values = r.assignment(names, n.Values).Rhs
		}
	case ast.Stmt:
		if mended := r.statement(n); mended != n {
			c.Replace(mended)
		}
	}
	return true
}

func (r *repairer) isIllTyped(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Ident:
		switch obj := r.info.ObjectOf(e).(type) {
		case nil:
			_, isDeclared := r.info.Defs[e] // as by a type switch
			return e.Name != "_" && !isDeclared
		case *types.PkgName, *types.Builtin, *types.Nil:
			return false
		case *types.Func:
			return !isValid(obj.Type()) || obj.Signature().TypeParams() != nil && r.info.Instances[e].Type == nil
		case *types.Const:
			return obj.Val().Kind() == constant.Unknown
		default:
			return !isValid(obj.Type())
		}
	case *ast.KeyValueExpr:
		return false
	case *ast.TypeAssertExpr:
		if e.Type == nil { // the head of a type switch has no type
			return r.ownsFault(e)
		}
	case *ast.SelectorExpr:
		if r.isIllTyped(e.Sel) {
			return true
		}
		if _, isBuiltin := r.info.Uses[e.Sel].(*types.Builtin); isBuiltin {
			return false
		}
	}
	return !isValid(r.info.TypeOf(e)) || r.ownsFault(e)
}

// expected returns the type that the parent of a bad expression needs it to have, if the parent can then stay.
func (r *repairer) expected(c *astutil.Cursor) types.Type {
	switch parent := c.Parent().(type) {
	case *ast.IfStmt, *ast.ForStmt:
		return boolType
	case *ast.IndexExpr:
		if t := r.info.TypeOf(parent.X); c.Name() == "Index" && t != nil {
			switch t := t.Underlying().(type) {
			case *types.Map:
				return t.Key()
			case *types.Slice, *types.Array, *types.Pointer:
				return types.Typ[types.Int]
			}
		}
	case *ast.CallExpr:
		sig, ok := r.info.TypeOf(parent.Fun).(*types.Signature)
		if !ok || c.Name() != "Args" || r.info.Types[parent.Fun].IsBuiltin() || parent.Ellipsis.IsValid() {
			break
		}
		if last := sig.Params().Len() - 1; sig.Variadic() && c.Index() >= last {
			return sig.Params().At(last).Type().(*types.Slice).Elem()
		} else if len(parent.Args) == last+1 || sig.Variadic() && len(parent.Args) >= last {
			return sig.Params().At(c.Index()).Type()
		}
	}
	return nil
}

// statement returns s, or what replaces it. It keeps every way through a function open, as go/ssa drops unreachable code.
func (r *repairer) statement(s ast.Stmt) ast.Stmt {
	discard := func(exprs ...ast.Expr) ast.Stmt { return &ast.ExprStmt{X: r.hole(boolType, exprs...)} }
	isBad := func() bool { return r.bad[s] || r.ownsFault(s) }
	switch s := s.(type) {
	case *ast.ExprStmt:
		if isBad() {
			return discard(s.X)
		}
	case *ast.GoStmt:
		if isBad() {
			return discard(s.Call)
		}
	case *ast.DeferStmt:
		if isBad() {
			return discard(s.Call)
		}
	case *ast.SendStmt:
		if isBad() {
			return discard(s.Chan, s.Value)
		}
	case *ast.IncDecStmt:
		if isBad() {
			return r.assignment([]ast.Expr{s.X}, nil)
		}
	case *ast.AssignStmt:
		if isBad() {
			mended := r.assignment(s.Lhs, s.Rhs)
			if s.Tok == token.DEFINE {
				mended.Tok = token.DEFINE
			}
			return mended
		}
	case *ast.ReturnStmt:
		results := r.sigs[len(r.sigs)-1].Results()
		if isBad() || !isValid(results) {
			if results.Len() == 0 {
				return discard(s.Results...)
			}
			s.Results = []ast.Expr{r.hole(untuple(results), s.Results...)}
		}
	case *ast.RangeStmt:
		if r.bad[s] || r.hasFault(s.Pos(), s.Body.Pos()) {
			vars := slices.DeleteFunc([]ast.Expr{s.Key, s.Value}, func(e ast.Expr) bool { return e == nil })
			head := discard(s.X)
			if len(vars) > 0 {
				next := r.assignment(vars, []ast.Expr{s.X})
				head, next.Tok = next, s.Tok
			}
			return &ast.ForStmt{For: s.For, Cond: r.hole(boolType), Body: &ast.BlockStmt{List: []ast.Stmt{head, s.Body}}}
		}
	case *ast.SwitchStmt:
		clauses := s.Body.List
		if r.bad[s] || slices.ContainsFunc(clauses, func(c ast.Stmt) bool { return r.bad[c] || r.hasFault(c.Pos(), c.(*ast.CaseClause).Colon) }) {
			s.Tag = r.hole(boolType, s.Tag)
			for _, c := range clauses {
				if c := c.(*ast.CaseClause); c.List != nil {
					c.List = []ast.Expr{r.hole(boolType, c.List...)}
				}
			}
		}
	case *ast.TypeSwitchStmt:
		if r.isMended(s.Assign) || slices.ContainsFunc(s.Body.List, func(c ast.Stmt) bool { return r.bad[c] }) {
			r.lost = s.Pos()
		}
	case *ast.CommClause:
		if s.Comm != nil && r.isMended(s.Comm) {
			s.Body = append([]ast.Stmt{s.Comm}, s.Body...)
			receive := &ast.UnaryExpr{Op: token.ARROW, X: r.hole(types.NewChan(types.RecvOnly, boolType))}
			s.Comm, r.info.Types[receive] = &ast.ExprStmt{X: receive}, types.TypeAndValue{Type: boolType}
		}
	}
	return s
}

// isMended reports whether the simple statement s has given way to a hole.
func (r *repairer) isMended(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.ExprStmt:
		return r.holes[s.X]
	case *ast.AssignStmt:
		return r.holes[s.Rhs[0]]
	}
	return false
}

// assignment returns a statement that assigns a hole made of values to those of the targets that are well typed.
func (r *repairer) assignment(targets, values []ast.Expr) *ast.AssignStmt {
	s := &ast.AssignStmt{Tok: token.ASSIGN}
	var results []*types.Var
	for _, e := range targets {
		id, isName := e.(*ast.Ident)
		if _, isVar := r.info.ObjectOf(id).(*types.Var); isName && !isVar || !isName && (r.bad[e] || !r.info.Types[e].Assignable()) {
			address := &ast.UnaryExpr{OpPos: e.Pos(), Op: token.AND, X: e}
			r.bad[address], values, e = true, append(values, address), &ast.Ident{NamePos: e.Pos(), Name: "_"}
		}
		s.Lhs, results = append(s.Lhs, e), append(results, types.NewParam(token.NoPos, nil, "", r.typeOf(e)))
	}
	s.Rhs = []ast.Expr{r.hole(untuple(types.NewTuple(results...)), values...)}
	return s
}

func (r *repairer) typeOf(e ast.Expr) types.Type {
	if id, ok := e.(*ast.Ident); ok && r.info.ObjectOf(id) != nil {
		return r.info.ObjectOf(id).Type()
	} else if t := r.info.TypeOf(e); t != nil {
		return t
	}
	return invalidType
}

func untuple(t *types.Tuple) types.Type {
	if t.Len() == 1 {
		return t.At(0).Type()
	}
	return t
}

func (r *repairer) hole(t types.Type, exprs ...ast.Expr) ast.Expr {
	name, stub := ast.NewIdent(mutation.Unreadable), r.info.Defs[r.stub.Name]
	call := &ast.CallExpr{Fun: name}
	for _, e := range exprs {
		if e != nil {
			name.NamePos = cmp.Or(name.NamePos, e.Pos())
			call.Args = append(call.Args, r.operands(e, false)...)
		}
	}
	call.Lparen, call.Rparen, r.holes[call] = name.NamePos, name.NamePos, true
	r.info.Uses[name], r.info.Types[name], r.info.Types[call] = stub, types.TypeAndValue{Type: stub.Type()}, types.TypeAndValue{Type: t}
	return call
}

// operands returns the largest well-typed values within e. If the address of e may be taken, it passes that on.
func (r *repairer) operands(e ast.Expr, addressed bool) (out []ast.Expr) {
	if _, isPair := e.(*ast.KeyValueExpr); !r.bad[e] && !isPair {
		return r.operand(e, addressed)
	}
	var base ast.Expr // whose address e may take
	switch e := e.(type) {
	case *ast.Ident:
		// A name that is in scope and yet unknown is in code that the type checker has skipped.
		if _, obj := r.types.Scope().Innermost(e.Pos()).LookupParent(e.Name, e.Pos()); obj != nil && r.info.ObjectOf(e) == nil {
			r.lost = e.Pos()
		}
		r.dropped = append(r.dropped, e)
	case *ast.KeyValueExpr:
		if key, ok := e.Key.(*ast.Ident); ok && r.info.ObjectOf(key) == nil { // a field of an unknown type
			return r.operands(e.Value, false)
		}
	case *ast.ParenExpr:
		return r.operands(e.X, addressed)
	case *ast.UnaryExpr:
		return r.operands(e.X, e.Op == token.AND)
	case *ast.SelectorExpr:
		r.dropped = append(r.dropped, e.Sel)
		return r.operands(e.X, true)
	case *ast.IndexExpr:
		base = e.X
	case *ast.SliceExpr:
		base = e.X
	}
	ast.Inspect(e, func(n ast.Node) bool {
		if child, ok := n.(ast.Expr); ok && n != e {
			out = append(out, r.operands(child, child == base)...)
		}
		return n == e
	})
	return out
}

// operand returns the well-typed e or its address, unless it is a type, a constant or the like.
func (r *repairer) operand(e ast.Expr, addressed bool) []ast.Expr {
	tv := r.info.Types[e]
	isValue, hasAddress := r.holes[e] || tv.IsVoid() && tv.Type != nil || tv.IsValue() && tv.Value == nil && !tv.IsNil(), tv.Addressable()
	if id, ok := e.(*ast.Ident); ok { // it may have an object and no type
		if v, ok := r.info.ObjectOf(id).(*types.Var); ok && !v.IsField() {
			isValue, hasAddress = true, true
		}
	}
	if !isValue {
		return nil
	}
	if addressed && hasAddress {
		address := &ast.UnaryExpr{OpPos: e.Pos(), Op: token.AND, X: e}
		r.info.Types[address], e = types.TypeAndValue{Type: types.NewPointer(r.typeOf(e))}, address
	}
	return []ast.Expr{e}
}
