package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"

	"github.com/shadergen/shadergen/translate/internal/diag"
)

// go/types writes a type out in full to check it and to tell instances apart. That
// never ends for forty lines such as "type T2 struct{ a, b T1 }", and it cannot be
// interrupted, so the size of each type is estimated from the syntax beforehand.
const (
	maxTypeParts = 20_000
	maxTypeDepth = 200
)

// A typeSize is the size of a type written out in full. An array counts as one element.
type typeSize struct {
	parts, depth int
	err          *diag.Diagnostic // if it, or a part of it, is past a limit
}

var onePart = typeSize{parts: 1}

// plus returns b with n more parts like c.
func (b typeSize) plus(n int, c typeSize) typeSize {
	return typeSize{min(b.parts+n*c.parts, maxTypeParts+1), max(b.depth, c.depth), cmp.Or(b.err, c.err)}
}

func (b typeSize) atLeast(c typeSize) typeSize {
	return typeSize{max(b.parts, c.parts), max(b.depth, c.depth), cmp.Or(b.err, c.err)}
}

// An estimator estimates the size of types, and of the values from which types are inferred.
type estimator struct {
	*loader
	known  map[sizeKey]typeSize
	open   map[*ast.TypeSpec]bool       // being measured
	vars   map[*ast.Ident]typeSize      // local variables, by the identifier that declares them
	nested map[*ast.Ident]*ast.TypeSpec // local types, likewise
}

type sizeKey struct {
	node     ast.Node
	args     string
	indirect bool
}

// A typeContext is where an expression stands.
type typeContext struct {
	*decl
	args     map[*ast.Ident]typeSize // by type parameter
	indirect bool                    // behind a pointer or the like, where a defined type is only its name
}

// refuseLargeTypes takes from the type checker each declaration with a type past the limits.
func (l *loader) refuseLargeTypes() {
	est := estimator{l, map[sizeKey]typeSize{}, map[*ast.TypeSpec]bool{}, map[*ast.Ident]typeSize{}, map[*ast.Ident]*ast.TypeSpec{}}
	var refused []func()
	for _, d := range l.queue {
		if d.node == nil {
			continue
		}
		if pos, err := est.declaration(d); err != nil {
			refused = append(refused, func() { d.dropTypes(pos, *err) })
		}
	}
	for _, drop := range refused {
		drop()
	}
	for _, d := range l.queue {
		d.locals = nil
	}
}

// dropTypes records an error at pos, and removes the types from that part of d.
func (d *decl) dropTypes(pos token.Pos, err diag.Diagnostic) {
	d.fail(pos, err)
	bad := &ast.BadExpr{From: d.node.Pos(), To: d.node.End()}
	switch node := d.node.(type) {
	case *ast.TypeSpec:
		node.Type = bad
	case *ast.ValueSpec:
		node.Type, node.Values = bad, nil
	case *ast.FuncDecl:
		if node.Body == nil || pos < node.Body.Pos() {
			for _, f := range fields(node.Type.TypeParams, node.Type.Params, node.Type.Results) {
				f.Type = bad
			}
		}
		node.Body = nil
	}
}

// declaration returns the first place in d whose type is past a limit.
func (est *estimator) declaration(d *decl) (pos token.Pos, err *diag.Diagnostic) {
	at := typeContext{decl: d}
	define := func(names []*ast.Ident, values []ast.Expr) {
		for i, id := range names {
			if len(values) > 0 && id != nil {
				if b := est.of(values[min(i, len(values)-1)], at); b != onePart {
					est.vars[id] = b
				}
			}
		}
	}
	ast.Inspect(d.node, func(n ast.Node) bool {
		if err != nil {
			return false
		}
		switch n := n.(type) {
		case *ast.TypeSpec:
			est.nested[n.Name] = n
			pos, err = n.Pos(), est.named(n, typeContext{decl: d}, nil).err
		case *ast.ValueSpec:
			if n.Type != nil {
				define(n.Names, []ast.Expr{n.Type})
			} else {
				define(n.Names, n.Values)
			}
		case *ast.Field:
			define(n.Names, []ast.Expr{n.Type})
		case *ast.AssignStmt:
			if n.Tok == token.DEFINE {
				names := make([]*ast.Ident, len(n.Lhs))
				for i, e := range n.Lhs {
					names[i], _ = e.(*ast.Ident)
				}
				define(names, n.Rhs)
			}
		case *ast.StructType, *ast.FuncType, *ast.InterfaceType, *ast.MapType, *ast.IndexExpr, *ast.IndexListExpr, *ast.CallExpr:
			pos, err = n.Pos(), est.of(n.(ast.Expr), at).err
		}
		return true
	})
	return pos, err
}

// of returns the size of a type, or of a value's type as far as the syntax shows it.
func (est *estimator) of(e ast.Expr, at typeContext) typeSize {
	b, indirect := onePart, typeContext{at.decl, at.args, true}
	members := func(in typeContext, lists ...*ast.FieldList) {
		for _, f := range fields(lists...) {
			b = b.plus(max(len(f.Names), 1), est.of(f.Type, in))
		}
		b.depth++
	}
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
		b = est.name(e, at)
	case *ast.CallExpr:
		b = est.call(e, at)
	case *ast.ParenExpr:
		return est.of(e.X, at)
	case *ast.UnaryExpr:
		return est.of(e.X, at)
	case *ast.CompositeLit:
		return est.of(e.Type, at)
	case *ast.StructType:
		members(at, e.Fields)
	case *ast.InterfaceType:
		members(at, e.Methods)
	case *ast.FuncType:
		members(indirect, e.Params, e.Results)
	case *ast.ArrayType:
		if e.Len == nil {
			at = indirect
		}
		b = b.plus(1, est.of(e.Elt, at))
		b.depth++
	case *ast.BinaryExpr:
		if e.Op == token.OR { // a union of types
			b = est.of(e.X, at).atLeast(est.of(e.Y, at))
		}
	case *ast.StarExpr:
		b = b.plus(1, est.of(e.X, indirect))
	case *ast.Ellipsis:
		b = b.plus(1, est.of(e.Elt, indirect))
	case *ast.ChanType:
		b = b.plus(1, est.of(e.Value, indirect))
	case *ast.MapType:
		b = b.plus(1, est.of(e.Key, indirect)).plus(1, est.of(e.Value, indirect))
	}
	// Within an instance, the fault is with whoever gave the arguments.
	if b.err == nil && len(at.args) == 0 && (b.parts > maxTypeParts || b.depth > maxTypeDepth) {
		b.err = new(est.errorf(e.Pos(), "%s", tooLargeMessage(b.depth > maxTypeDepth)))
	}
	return b
}

func tooLargeMessage(deep bool) string {
	if deep {
		return fmt.Sprintf("this type is nested more than %d deep; flatten it", maxTypeDepth)
	}
	return fmt.Sprintf("this type is too large: written out in full, it has more than %d parts; use arrays in place of repeated fields", maxTypeParts)
}

// referent returns the package-level declaration that a name, qualified or not, refers to, or nil.
func (est *estimator) referent(e ast.Expr, in *decl) *decl {
	switch e := e.(type) {
	case *ast.Ident:
		if in.locals[e] == nil {
			return est.lookup(in.file, e.Name)
		}
	case *ast.SelectorExpr:
		if id, ok := e.X.(*ast.Ident); ok && in.locals[id] == nil {
			if spec := in.file.unit.importNamed(in.file.File, id.Name); est.used[spec] && importPath(spec) != "unsafe" {
				return est.copyOf(in.file.unit.imports(importPath(spec)).index().names[e.Sel.Name])
			}
		}
	}
	return nil
}

// typeArguments returns the size of each expression in the brackets that e ends with.
func (est *estimator) typeArguments(e ast.Expr, at typeContext) (args []typeSize) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		args = append(args, est.of(e.Index, at))
	case *ast.IndexListExpr:
		for _, index := range e.Indices {
			args = append(args, est.of(index, at))
		}
	}
	return args
}

// name returns the size of a named type, an instance of one, or a variable.
func (est *estimator) name(e ast.Expr, at typeContext) typeSize {
	if id, ok := withoutTypeArgs(e).(*ast.Ident); ok && at.locals[id] != nil {
		def := at.locals[id]
		if spec := est.nested[def]; spec != nil {
			return est.named(spec, at, est.typeArguments(e, at))
		}
		return cmp.Or(at.args[def], est.vars[def], onePart)
	}
	d := est.referent(withoutTypeArgs(e), at.decl)
	if d == nil || !d.reached {
		return onePart
	}
	switch node := d.node.(type) {
	case *ast.TypeSpec:
		return est.named(node, typeContext{decl: d, indirect: at.indirect}, est.typeArguments(e, at))
	case *ast.ValueSpec:
		return est.memoized(sizeKey{node: node}, func() typeSize {
			b := est.of(node.Type, typeContext{decl: d})
			for _, value := range node.Values {
				b = b.atLeast(est.of(value, typeContext{decl: d}))
			}
			return b
		})
	}
	return onePart
}

func (est *estimator) memoized(key sizeKey, measure func() typeSize) typeSize {
	if _, ok := est.known[key]; !ok {
		est.known[key] = onePart // a cycle is the type checker's to report
		est.known[key] = measure()
	}
	return est.known[key]
}

// named returns the size of the type that spec declares, with the given type arguments.
func (est *estimator) named(spec *ast.TypeSpec, at typeContext, args []typeSize) typeSize {
	b, key := onePart, sizeKey{node: spec, indirect: at.indirect}
	for _, arg := range args {
		b, key.args = b.plus(1, arg), fmt.Sprint(key.args, arg.parts, arg.depth, ";")
	}
	// The arguments of a type that contains itself may grow for ever.
	if b.err != nil || b.parts > maxTypeParts || at.indirect && !spec.Assign.IsValid() || est.open[spec] {
		return b
	}
	return b.atLeast(est.memoized(key, func() typeSize {
		est.open[spec] = true
		defer delete(est.open, spec)
		return est.of(spec.Type, typeContext{at.decl, bind(spec.TypeParams, args), at.indirect})
	}))
}

func bind(params *ast.FieldList, args []typeSize) map[*ast.Ident]typeSize {
	bound := map[*ast.Ident]typeSize{}
	for i, id := range fieldNames(params) {
		if i < len(args) {
			bound[id] = args[i]
		}
	}
	return bound
}

// call returns the size of what a generic function returns, which inference can double at each call.
func (est *estimator) call(e *ast.CallExpr, at typeContext) typeSize {
	d := est.referent(withoutTypeArgs(e.Fun), at.decl)
	if d == nil || !d.reached {
		return onePart
	}
	fn, ok := d.node.(*ast.FuncDecl)
	if !ok || fn.Type.TypeParams == nil {
		return onePart
	}
	return est.memoized(sizeKey{node: e}, func() typeSize {
		callee, args := typeContext{decl: d, args: bind(fn.Type.TypeParams, est.typeArguments(e.Fun, at))}, e.Args
		b := onePart
		for _, param := range fields(fn.Type.Params) {
			var mentioned []*ast.Ident
			for n := range ast.Preorder(param.Type) {
				if id, ok := n.(*ast.Ident); ok && d.locals[id] != nil && d.locals[id] != id {
					mentioned = append(mentioned, d.locals[id])
				}
			}
			for n := max(len(param.Names), 1); n > 0 && len(args) > 0; n, args = n-1, args[1:] {
				// The type parameters share what the argument has beyond the parameter's own shape.
				arg, shape := est.of(args[0], at), est.of(param.Type, typeContext{decl: d})
				share := typeSize{1 + max(arg.parts-shape.parts, 0)/max(shape.parts-1, len(mentioned), 1), max(arg.depth-shape.depth, 0), arg.err}
				for _, id := range mentioned {
					callee.args[id] = cmp.Or(callee.args[id], share)
				}
			}
		}
		for _, result := range fields(fn.Type.Results) {
			b = b.atLeast(est.of(result.Type, callee))
		}
		return b
	})
}
