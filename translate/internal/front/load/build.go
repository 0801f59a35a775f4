package load

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
)

// An initializer is the result of a synthesized function that is a variable's initial value.
type initializer struct {
	fn     *types.Func
	result int
}

// build makes the SSA form of all that is reached and well typed.
func (l *loader) build() (err error) {
	var current *part
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error in building package %s: %v; please report it", current.PkgPath, r)
		}
	}()
	for _, current = range l.parts {
		l.create(current)
	}
	for _, current = range l.parts {
		current.ssa.Build()
	}
	return nil
}

// create hands go/ssa the declarations of u, without any code that has errors.
func (l *loader) create(u *part) {
	byFile := map[token.Pos][]ast.Decl{}
	for _, d := range u.reached {
		if l.illTyped && len(d.errors()) == 0 {
			if bad := d.untyped(); bad != nil {
				d.fail(bad.Pos(), l.errorf(bad.Pos(), "cannot work out the type of this expression; see what go build says of the package"))
			}
		}
		out := byFile[d.file.FileStart]
		switch node := d.node.(type) {
		case *ast.FuncDecl:
			if len(d.errors()) > 0 {
				node.Body = nil
			}
			if u.info.Defs[node.Name] != nil {
				out = append(out, node)
			}
		case ast.Spec:
			if len(d.errors()) == 0 {
				out = append(out, &ast.GenDecl{TokPos: node.Pos(), Tok: d.tok, Specs: []ast.Spec{node}})
				out = append(out, d.synthesizeInits()...)
			}
		}
		byFile[d.file.FileStart] = out
	}
	for _, pruned := range u.pruned {
		pruned.Decls = byFile[pruned.FileStart]
		for _, node := range pruned.Decls {
			if fn, ok := node.(*ast.FuncDecl); ok && fn.Body != nil && l.cfg.Prepare != nil {
				l.cfg.Prepare(u.types, u.info, fn)
			}
		}
	}
	u.ssa = l.prog.SSA.CreatePackage(u.types, u.pruned, u.info, u.ForTest == "")
}

// synthesizeInits returns a function for each value of a variable declaration.
func (d *decl) synthesizeInits() (funcs []ast.Decl) {
	spec, ok := d.node.(*ast.ValueSpec)
	if !ok || d.tok != token.VAR {
		return nil
	}
	u := d.part
	d.inits = map[string]initializer{}
	for i, value := range spec.Values {
		names := spec.Names
		if len(spec.Values) > 1 {
			names = names[i : i+1]
		}
		pos := names[0].Pos()
		typ := &ast.FuncType{Func: pos, Params: new(ast.FieldList), Results: new(ast.FieldList)}
		var results []*types.Var
		for _, name := range names {
			t, expr := u.info.Defs[name].Type(), &ast.Ident{NamePos: pos, Name: "_"}
			u.info.Types[expr] = types.TypeAndValue{Type: t}
			typ.Results.List = append(typ.Results.List, &ast.Field{Type: expr})
			results = append(results, types.NewParam(pos, u.types, "", t))
		}
		id := &ast.Ident{NamePos: pos, Name: names[0].Name + "$init"}
		fn := types.NewFunc(pos, u.types, id.Name, types.NewSignatureType(nil, nil, nil, nil, types.NewTuple(results...), false))
		u.info.Defs[id] = fn
		u.info.Scopes[typ] = types.NewScope(u.types.Scope(), pos, value.End(), "function")
		for result, name := range names {
			d.inits[name.Name] = initializer{fn, result}
		}
		ret := &ast.ReturnStmt{Return: value.Pos(), Results: []ast.Expr{value}}
		funcs = append(funcs, &ast.FuncDecl{Name: id, Type: typ, Body: &ast.BlockStmt{Lbrace: value.Pos(), List: []ast.Stmt{ret}, Rbrace: value.End()}})
	}
	return funcs
}
