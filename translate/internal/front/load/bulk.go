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

// A bulk is the size of a type written out in full. An array counts as one element.
type bulk struct {
	parts, depth int
	err          *diag.Diagnostic // if it, or a part of it, is past a limit
}

var leaf = bulk{parts: 1}

// plus returns b with n more parts like c.
func (b bulk) plus(n int, c bulk) bulk {
	return bulk{min(b.parts+n*c.parts, maxTypeParts+1), max(b.depth, c.depth), cmp.Or(b.err, c.err)}
}

func (b bulk) atLeast(c bulk) bulk {
	return bulk{max(b.parts, c.parts), max(b.depth, c.depth), cmp.Or(b.err, c.err)}
}

// A gauge estimates the bulk of types, and of the values from which types are inferred.
type gauge struct {
	*loader
	known  map[gaugeKey]bulk
	open   map[*ast.TypeSpec]bool       // being measured
	vars   map[*ast.Ident]bulk          // local variables, by the identifier that declares them
	nested map[*ast.Ident]*ast.TypeSpec // local types, likewise
}

type gaugeKey struct {
	node     ast.Node
	args     string
	indirect bool
}

// A setting is where an expression stands.
type setting struct {
	*decl
	args     map[*ast.Ident]bulk // by type parameter
	indirect bool                // behind a pointer or the like, where a defined type is only its name
}

// refuseBulk takes from the type checker each declaration with a type past the limits.
func (l *loader) refuseBulk() {
	g := gauge{l, map[gaugeKey]bulk{}, map[*ast.TypeSpec]bool{}, map[*ast.Ident]bulk{}, map[*ast.Ident]*ast.TypeSpec{}}
	var refused []func()
	for _, d := range l.queue {
		if d.node == nil {
			continue
		}
		if pos, err := g.declaration(d); err != nil {
			refused = append(refused, func() { d.gut(pos, *err) })
		}
	}
	for _, gut := range refused {
		gut()
	}
	for _, d := range l.queue {
		d.locals = nil
	}
}

// gut records an error at pos, and removes the types from that part of d.
func (d *decl) gut(pos token.Pos, err diag.Diagnostic) {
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
func (g *gauge) declaration(d *decl) (pos token.Pos, err *diag.Diagnostic) {
	at := setting{decl: d}
	define := func(names []*ast.Ident, values []ast.Expr) {
		for i, id := range names {
			if len(values) > 0 && id != nil {
				if b := g.of(values[min(i, len(values)-1)], at); b != leaf {
					g.vars[id] = b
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
			g.nested[n.Name] = n
			pos, err = n.Pos(), g.named(n, setting{decl: d}, nil).err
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
			pos, err = n.Pos(), g.of(n.(ast.Expr), at).err
		}
		return true
	})
	return pos, err
}

// of returns the bulk of a type, or of a value's type as far as the syntax shows it.
func (g *gauge) of(e ast.Expr, at setting) bulk {
	b, behind := leaf, setting{at.decl, at.args, true}
	members := func(in setting, lists ...*ast.FieldList) {
		for _, f := range fields(lists...) {
			b = b.plus(max(len(f.Names), 1), g.of(f.Type, in))
		}
		b.depth++
	}
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
		b = g.name(e, at)
	case *ast.CallExpr:
		b = g.call(e, at)
	case *ast.ParenExpr:
		return g.of(e.X, at)
	case *ast.UnaryExpr:
		return g.of(e.X, at)
	case *ast.CompositeLit:
		return g.of(e.Type, at)
	case *ast.StructType:
		members(at, e.Fields)
	case *ast.InterfaceType:
		members(at, e.Methods)
	case *ast.FuncType:
		members(behind, e.Params, e.Results)
	case *ast.ArrayType:
		if e.Len == nil {
			at = behind
		}
		b = b.plus(1, g.of(e.Elt, at))
		b.depth++
	case *ast.BinaryExpr:
		if e.Op == token.OR { // a union of types
			b = g.of(e.X, at).atLeast(g.of(e.Y, at))
		}
	case *ast.StarExpr:
		b = b.plus(1, g.of(e.X, behind))
	case *ast.Ellipsis:
		b = b.plus(1, g.of(e.Elt, behind))
	case *ast.ChanType:
		b = b.plus(1, g.of(e.Value, behind))
	case *ast.MapType:
		b = b.plus(1, g.of(e.Key, behind)).plus(1, g.of(e.Value, behind))
	}
	// Within an instance, the fault is with whoever gave the arguments.
	if b.err == nil && len(at.args) == 0 && (b.parts > maxTypeParts || b.depth > maxTypeDepth) {
		b.err = new(g.errorf(e.Pos(), "%s", tooBulky(b.depth > maxTypeDepth)))
	}
	return b
}

func tooBulky(deep bool) string {
	if deep {
		return fmt.Sprintf("this type is nested more than %d deep; flatten it", maxTypeDepth)
	}
	return fmt.Sprintf("this type is too large: written out in full, it has more than %d parts; use arrays in place of repeated fields", maxTypeParts)
}

// referent returns the package-level declaration that a name, qualified or not, refers to, or nil.
func (g *gauge) referent(e ast.Expr, in *decl) *decl {
	switch e := e.(type) {
	case *ast.Ident:
		if in.locals[e] == nil {
			return g.lookup(in.file, e.Name)
		}
	case *ast.SelectorExpr:
		if id, ok := e.X.(*ast.Ident); ok && in.locals[id] == nil {
			if spec := in.file.unit.importNamed(in.file.File, id.Name); g.used[spec] && importPath(spec) != "unsafe" {
				return g.own(in.file.unit.imports(importPath(spec)).index().names[e.Sel.Name])
			}
		}
	}
	return nil
}

// typeArguments returns the bulk of each expression in the brackets that e ends with.
func (g *gauge) typeArguments(e ast.Expr, at setting) (args []bulk) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		args = append(args, g.of(e.Index, at))
	case *ast.IndexListExpr:
		for _, index := range e.Indices {
			args = append(args, g.of(index, at))
		}
	}
	return args
}

// name returns the bulk of a named type, an instance of one, or a variable.
func (g *gauge) name(e ast.Expr, at setting) bulk {
	if id, ok := generic(e).(*ast.Ident); ok && at.locals[id] != nil {
		def := at.locals[id]
		if spec := g.nested[def]; spec != nil {
			return g.named(spec, at, g.typeArguments(e, at))
		}
		return cmp.Or(at.args[def], g.vars[def], leaf)
	}
	d := g.referent(generic(e), at.decl)
	if d == nil || !d.reached {
		return leaf
	}
	switch node := d.node.(type) {
	case *ast.TypeSpec:
		return g.named(node, setting{decl: d, indirect: at.indirect}, g.typeArguments(e, at))
	case *ast.ValueSpec:
		return g.once(gaugeKey{node: node}, func() bulk {
			b := g.of(node.Type, setting{decl: d})
			for _, value := range node.Values {
				b = b.atLeast(g.of(value, setting{decl: d}))
			}
			return b
		})
	}
	return leaf
}

func (g *gauge) once(key gaugeKey, measure func() bulk) bulk {
	if _, ok := g.known[key]; !ok {
		g.known[key] = leaf // a cycle is the type checker's to report
		g.known[key] = measure()
	}
	return g.known[key]
}

// named returns the bulk of the type that spec declares, with the given type arguments.
func (g *gauge) named(spec *ast.TypeSpec, at setting, args []bulk) bulk {
	b, key := leaf, gaugeKey{node: spec, indirect: at.indirect}
	for _, arg := range args {
		b, key.args = b.plus(1, arg), fmt.Sprint(key.args, arg.parts, arg.depth, ";")
	}
	// The arguments of a type that contains itself may grow for ever.
	if b.err != nil || b.parts > maxTypeParts || at.indirect && !spec.Assign.IsValid() || g.open[spec] {
		return b
	}
	return b.atLeast(g.once(key, func() bulk {
		g.open[spec] = true
		defer delete(g.open, spec)
		return g.of(spec.Type, setting{at.decl, bind(spec.TypeParams, args), at.indirect})
	}))
}

func bind(params *ast.FieldList, args []bulk) map[*ast.Ident]bulk {
	bound := map[*ast.Ident]bulk{}
	for i, id := range fieldNames(params) {
		if i < len(args) {
			bound[id] = args[i]
		}
	}
	return bound
}

// call returns the bulk of what a generic function returns, which inference can double at each call.
func (g *gauge) call(e *ast.CallExpr, at setting) bulk {
	d := g.referent(generic(e.Fun), at.decl)
	if d == nil || !d.reached {
		return leaf
	}
	fn, ok := d.node.(*ast.FuncDecl)
	if !ok || fn.Type.TypeParams == nil {
		return leaf
	}
	return g.once(gaugeKey{node: e}, func() bulk {
		callee, args := setting{decl: d, args: bind(fn.Type.TypeParams, g.typeArguments(e.Fun, at))}, e.Args
		b := leaf
		for _, param := range fields(fn.Type.Params) {
			var mentioned []*ast.Ident
			for n := range ast.Preorder(param.Type) {
				if id, ok := n.(*ast.Ident); ok && d.locals[id] != nil && d.locals[id] != id {
					mentioned = append(mentioned, d.locals[id])
				}
			}
			for n := max(len(param.Names), 1); n > 0 && len(args) > 0; n, args = n-1, args[1:] {
				// The type parameters share what the argument has beyond the parameter's own shape.
				arg, shape := g.of(args[0], at), g.of(param.Type, setting{decl: d})
				share := bulk{1 + max(arg.parts-shape.parts, 0)/max(shape.parts-1, len(mentioned), 1), max(arg.depth-shape.depth, 0), arg.err}
				for _, id := range mentioned {
					callee.args[id] = cmp.Or(callee.args[id], share)
				}
			}
		}
		for _, result := range fields(fn.Type.Results) {
			b = b.atLeast(g.of(result.Type, callee))
		}
		return b
	})
}
