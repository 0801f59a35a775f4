package load

import (
	"go/ast"
	"go/token"
)

// locals maps each identifier in a declaration that does not refer to a
// package-level, imported or predeclared name to the identifier that declares
// it. Labels and the names of fields, selections and declarations map to themselves.
type locals map[*ast.Ident]*ast.Ident

// resolve applies Go's scope rules to a top-level function or specification.
func resolve(node ast.Node) locals {
	r := &resolver{locals: locals{}, visible: map[string]binding{}}
	ast.Walk(r, node)
	return r.locals
}

type binding struct {
	id    *ast.Ident
	depth int
}

type resolver struct {
	locals  locals
	visible map[string]binding
	undo    []func()
	depth   int // 0 at package level
}

// scoped runs body in a new scope.
func (r *resolver) scoped(body func()) {
	mark := len(r.undo)
	r.depth++
	body()
	r.depth--
	for i := len(r.undo) - 1; i >= mark; i-- {
		r.undo[i]()
	}
	r.undo = r.undo[:mark]
}

func (r *resolver) declare(ids ...*ast.Ident) {
	for _, id := range ids {
		r.locals[id] = id
		if outer := r.visible[id.Name]; r.depth > 0 {
			r.undo = append(r.undo, func() { r.visible[id.Name] = outer })
			r.visible[id.Name] = binding{id, r.depth}
		}
	}
}

// define handles the left side of :=, which reuses the variables of the same scope.
func (r *resolver) define(exprs ...ast.Expr) {
	for _, e := range exprs {
		if id, ok := e.(*ast.Ident); ok && r.visible[id.Name].depth != r.depth {
			r.declare(id)
		} else {
			walk(r, e)
		}
	}
}

func walk[N ast.Node](r *resolver, nodes ...N) {
	for _, n := range nodes {
		if ast.Node(n) != nil {
			ast.Walk(r, n)
		}
	}
}

func fields(lists ...*ast.FieldList) (all []*ast.Field) {
	for _, list := range lists {
		if list != nil {
			all = append(all, list.List...)
		}
	}
	return all
}

func (r *resolver) declareFields(list []*ast.Field) {
	for _, f := range list {
		r.declare(f.Names...)
	}
}

func (r *resolver) function(recv *ast.FieldList, t *ast.FuncType, body *ast.BlockStmt) {
	r.scoped(func() {
		r.declareFields(fields(t.TypeParams))
		for _, f := range fields(recv) {
			ast.Inspect(f.Type, func(n ast.Node) bool {
				switch n := n.(type) {
				case *ast.IndexExpr:
					r.define(n.Index)
				case *ast.IndexListExpr:
					r.define(n.Indices...)
				}
				return true
			})
		}
		walk(r, fields(t.TypeParams, recv, t.Params, t.Results)...)
		r.declareFields(fields(recv, t.Params, t.Results))
		if body != nil {
			walk(r, body.List...)
		}
	})
}

// Visit implements [ast.Visitor].
func (r *resolver) Visit(n ast.Node) ast.Visitor {
	switch n := n.(type) {
	case *ast.Ident:
		if b := r.visible[n.Name]; b.id != nil {
			r.locals[n] = b.id
		}
	case *ast.SelectorExpr:
		r.locals[n.Sel] = n.Sel
		walk(r, n.X)
	case *ast.Field:
		for _, id := range n.Names {
			r.locals[id] = id
		}
		walk(r, n.Type)
	case *ast.LabeledStmt:
		r.locals[n.Label] = n.Label
		walk(r, n.Stmt)
	case *ast.BranchStmt:
		if n.Label != nil {
			r.locals[n.Label] = n.Label
		}
	case *ast.FuncDecl:
		r.declare(n.Name)
		r.function(n.Recv, n.Type, n.Body)
	case *ast.FuncLit:
		r.function(nil, n.Type, n.Body)
	case *ast.TypeSpec:
		r.declare(n.Name)
		r.scoped(func() {
			r.declareFields(fields(n.TypeParams))
			walk(r, fields(n.TypeParams)...)
			walk(r, n.Type)
		})
	case *ast.ValueSpec:
		walk(r, n.Type)
		walk(r, n.Values...)
		r.declare(n.Names...)
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			return r
		}
		walk(r, n.Rhs...)
		r.define(n.Lhs...)
	case *ast.RangeStmt:
		if n.Tok != token.DEFINE {
			return r
		}
		walk(r, n.X)
		r.scoped(func() {
			r.define(n.Key, n.Value)
			walk(r, n.Body)
		})
	case *ast.BlockStmt, *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.CaseClause, *ast.CommClause:
		r.scoped(func() {
			ast.Inspect(n, func(child ast.Node) bool {
				if child != n {
					walk(r, child)
				}
				return child == n
			})
		})
	default:
		return r
	}
	return nil
}

// fieldNames lists parameters, results or fields, with nil for one that has no name.
func fieldNames(list *ast.FieldList) (names []*ast.Ident) {
	for _, f := range fields(list) {
		if names = append(names, f.Names...); f.Names == nil {
			names = append(names, nil)
		}
	}
	return names
}
