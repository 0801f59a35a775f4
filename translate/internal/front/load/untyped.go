package load

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// mayChange reports whether f, which cannot be type-checked in this build, does more with a variable that v declares than read it.
func (l *loader) mayChange(f *file, v *decl) (found bool) {
	names := slices.DeleteFunc(slices.Clone(v.names), func(id *ast.Ident) bool { return id.Name == "_" || !bytes.Contains(f.text, []byte(id.Name)) })
	if len(names) == 0 {
		return false
	}
	if v.part.info == nil {
		for _, p := range l.parts {
			l.check(p)
		}
	}
	for _, top := range l.tree(f.source, whole).Decls {
		locals := resolve(top)
		ast.PreorderStack(top, nil, func(n ast.Node, stack []ast.Node) bool {
			var id *ast.Ident
			switch n := n.(type) {
			case *ast.Ident:
				if locals[n] == nil && (f.unit.PkgPath == v.part.PkgPath || imports(f, v.part.PkgPath, ".")) {
					id = n
				}
			case *ast.SelectorExpr:
				if pkg, ok := n.X.(*ast.Ident); ok && locals[pkg] == nil && (imports(f, v.part.PkgPath, pkg.Name) || pkg.Name == v.part.Name && imports(f, v.part.PkgPath, "")) {
					id = n.Sel
				}
			}
			if id != nil && slices.ContainsFunc(names, func(name *ast.Ident) bool { return name.Name == id.Name }) {
				obj := v.part.types.Scope().Lookup(id.Name)
				found = found || obj == nil || !onlyReads(n, obj.Type(), stack)
			}
			return !found
		})
	}
	return found
}

// imports reports whether f imports path under the given name, or "" for none.
func imports(f *file, path, name string) bool {
	return slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool {
		return importPath(spec) == path && (spec.Name == nil && name == "" || spec.Name != nil && spec.Name.Name == name)
	})
}

// onlyReads reports whether e, which has type t and lies within the nodes of stack, is plainly no way to write.
func onlyReads(e ast.Node, t types.Type, stack []ast.Node) bool {
	outer, above := stack[len(stack)-1], stack[:len(stack)-1]
	switch outer := outer.(type) {
	case *ast.ParenExpr:
		return onlyReads(outer, t, above)
	case *ast.IndexExpr:
		if list, ok := t.Underlying().(interface{ Elem() types.Type }); outer.X == e {
			return ok && !isPointer(t) && onlyReads(outer, list.Elem(), above) || isString(t)
		}
	case *ast.SelectorExpr:
		if s, ok := t.Underlying().(*types.Struct); ok {
			for f := range s.Fields() {
				if f.Name() == outer.Sel.Name {
					return onlyReads(outer, f.Type(), above)
				}
			}
		}
		return false
	case *ast.AssignStmt:
		if slices.Contains(outer.Lhs, e.(ast.Expr)) {
			return false
		}
	case *ast.RangeStmt:
		if list, ok := t.Underlying().(interface{ Elem() types.Type }); outer.X != e {
			return false
		} else if ok {
			t = list.Elem()
		}
	case *ast.UnaryExpr:
		return outer.Op != token.AND
	case *ast.IncDecStmt, *ast.SliceExpr:
		return false
	case *ast.CallExpr:
		if fn, ok := outer.Fun.(*ast.Ident); ok && (fn.Name == "len" || fn.Name == "cap") {
			return true
		}
	}
	return isValue(t)
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isString(t types.Type) bool { return t.Underlying() == types.Typ[types.String] }

// isValue reports whether a copy of a t shares no memory with it that can be written.
func isValue(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return isValue(u.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return !isValue(f.Type()) })
	case *types.Basic:
		return u.Kind() != types.UnsafePointer && u.Kind() != types.Invalid
	}
	return false
}
