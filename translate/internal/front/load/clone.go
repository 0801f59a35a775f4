package load

import (
	"go/ast"
	"reflect"
	"slices"
)

// cloneTree returns a copy of n that shares no node with it. Batches share what is
// parsed, and each rewrites what it reaches.
func cloneTree[N ast.Node](n N) N {
	// Most nodes are of these few kinds, and reflection is slow.
	var out ast.Node
	switch n := ast.Node(n).(type) {
	case *ast.Ident:
		out = new(*n)
	case *ast.BasicLit:
		out = new(*n)
	case *ast.SelectorExpr:
		out = &ast.SelectorExpr{X: cloneTree(n.X), Sel: cloneTree(n.Sel)}
	case *ast.BinaryExpr:
		e := *n
		e.X, e.Y, out = cloneTree(n.X), cloneTree(n.Y), &e
	case *ast.CallExpr:
		e := *n
		e.Fun, e.Args, out = cloneTree(n.Fun), cloneList(n.Args), &e
	case *ast.AssignStmt:
		s := *n
		s.Lhs, s.Rhs, out = cloneList(n.Lhs), cloneList(n.Rhs), &s
	default:
		out = cloneFields(reflect.ValueOf(n)).Interface().(ast.Node)
	}
	return out.(N)
}

func cloneList(list []ast.Expr) []ast.Expr {
	list = slices.Clone(list)
	for i, e := range list {
		list[i] = cloneTree(e)
	}
	return list
}

func cloneFields(p reflect.Value) reflect.Value {
	out := reflect.New(p.Type().Elem())
	fields := out.Elem()
	fields.Set(p.Elem())
	for i := range fields.NumField() {
		detach(fields.Field(i))
	}
	return out
}

// detach replaces the nodes that v refers to by copies.
func detach(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind != reflect.Pointer && kind != reflect.Interface && kind != reflect.Slice || v.IsNil():
	case kind != reflect.Slice:
		v.Set(reflect.ValueOf(cloneTree(v.Interface().(ast.Node))))
	default:
		list := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(list, v)
		for i := range list.Len() {
			detach(list.Index(i))
		}
		v.Set(list)
	}
}
