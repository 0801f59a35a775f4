package load

import (
	"go/ast"
	"reflect"
)

// cloneTree returns a copy of n that shares no node with it. Batches share what is
// parsed, and each rewrites what it reaches.
func cloneTree(n ast.Node) ast.Node {
	return cloneNode(reflect.ValueOf(n)).Interface().(ast.Node)
}

func cloneNode(p reflect.Value) reflect.Value {
	// Half of all nodes are leaves, which need no reflection.
	switch leaf := p.Interface().(type) {
	case *ast.Ident:
		return reflect.ValueOf(new(*leaf))
	case *ast.BasicLit:
		return reflect.ValueOf(new(*leaf))
	}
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
	case kind == reflect.Pointer:
		v.Set(cloneNode(v))
	case kind == reflect.Interface:
		v.Set(cloneNode(v.Elem()))
	default:
		list := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		reflect.Copy(list, v)
		for i := range list.Len() {
			detach(list.Index(i))
		}
		v.Set(list)
	}
}
