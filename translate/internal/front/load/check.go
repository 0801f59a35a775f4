package load

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/sizes"
)

// harmless matches the errors that pruning causes, and that SSA does not mind.
var harmless = lazyRegexp(`declared and not used|defined and not used|imported (as \S+ )?and not used|missing function body`)

// check type-checks what is reached of u, after its imports.
func (l *loader) check(u *part) {
	if u.info != nil {
		return
	}
	size := 0
	for _, d := range u.reached {
		size += int(d.node.End() - d.node.Pos())
	}
	// The hints are for typical code. Growing these maps would take a tenth of the time.
	u.info = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, min(size/3, 1<<16)),
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         make(map[*ast.Ident]types.Object, min(size/5, 1<<16)),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	slices.SortFunc(u.reached, func(a, b *decl) int { return a.order - b.order })
	l.prune(u)
	conf := types.Config{
		Sizes:    sizes.Host64,
		Importer: importer{l, u.unit},
		Error:    func(err error) { u.typeErrs = append(u.typeErrs, err.(types.Error)) },
	}
	if u.Module != nil {
		conf.GoVersion = "go" + cmp.Or(u.Module.GoVersion, "1.16")
	}
	pkg, _ := conf.Check(u.PkgPath, l.prog.Fset, u.pruned, u.info) // typeErrs has them all
	u.types, u.info.InitOrder, l.prog.units[pkg] = pkg, nil, u.unit

	reached := slices.SortedFunc(slices.Values(u.reached), func(a, b *decl) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })
	for _, err := range u.typeErrs {
		i, exact := slices.BinarySearchFunc(reached, err.Pos, func(d *decl, pos token.Pos) int { return cmp.Compare(d.node.Pos(), pos) })
		if !exact {
			i--
		}
		l.illTyped = l.illTyped || !err.Soft
		// A message that starts with a tab only continues the one before it.
		if i < 0 || err.Pos > reached[i].node.End() || err.Soft && harmless().MatchString(err.Msg) || strings.HasPrefix(err.Msg, "\t") {
			continue
		}
		if d, list := reached[i], reached[i].errsAt(err.Pos); !d.explained || len(*list) == 0 {
			*list = append(*list, l.errorf(err.Pos, "%s", oneLine.Replace(err.Msg)))
		}
	}
	for _, d := range reached {
		for _, id := range d.names {
			if obj := u.info.Defs[id]; obj != nil {
				l.prog.decls[obj] = d
			}
		}
	}
}

type importer struct {
	*loader
	from *unit
}

// Import implements [types.Importer].
func (imp importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	dep := imp.part(imp.from.imports(path))
	if imp.check(dep); dep.types == nil {
		return nil, fmt.Errorf("import cycle through %s", path)
	}
	return dep.types, nil
}

// prune sets u.pruned to copies of its files that hold only what is reached.
func (l *loader) prune(u *part) {
	keep, parsedLate := map[ast.Node]ast.Node{}, map[*file][]ast.Decl{}
	for _, d := range u.reached {
		if d.origin != nil {
			keep[d.origin] = d.node
		} else {
			parsedLate[d.file] = append(parsedLate[d.file], d.node.(ast.Decl))
		}
	}
	for _, f := range u.index().files {
		pruned := *f.File
		pruned.Decls, pruned.Imports, pruned.Comments = nil, nil, nil
		for _, spec := range f.Imports {
			if l.used[spec] {
				keep[spec] = spec
			}
		}
		for _, node := range f.Decls {
			if group, ok := node.(*ast.GenDecl); ok && slices.ContainsFunc(group.Specs, func(s ast.Spec) bool { return keep[s] != nil }) {
				pruned.Decls = append(pruned.Decls, pruneGroup(group, keep))
			} else if fn, ok := keep[node].(ast.Decl); ok {
				pruned.Decls = append(pruned.Decls, fn)
			}
		}
		pruned.Decls = append(pruned.Decls, parsedLate[f]...)
		// The first file is kept even if empty, as it names the package.
		if len(pruned.Decls) > 0 || len(u.pruned) == 0 && f.Package.IsValid() {
			u.pruned = append(u.pruned, &pruned)
		}
	}
}

func pruneGroup(group *ast.GenDecl, keep map[ast.Node]ast.Node) *ast.GenDecl {
	pruned := *group
	pruned.Specs = nil
	width := 1
	for _, spec := range group.Specs {
		switch values, _ := spec.(*ast.ValueSpec); {
		case keep[spec] != nil:
			pruned.Specs = append(pruned.Specs, keep[spec].(ast.Spec))
			if values != nil {
				width = len(values.Names)
			}
		case group.Tok == token.CONST:
			// A blank constant holds its place, so that iota counts as it did.
			blank := new(ast.ValueSpec)
			if len(values.Values) > 0 {
				width, blank.Values = 1, []ast.Expr{&ast.BasicLit{ValuePos: spec.Pos(), Kind: token.INT, Value: "0"}}
			}
			for range width {
				blank.Names = append(blank.Names, &ast.Ident{NamePos: spec.Pos(), Name: "_"})
			}
			pruned.Specs = append(pruned.Specs, blank)
		}
	}
	return &pruned
}

// oneLine joins the lines of a type error.
var oneLine = strings.NewReplacer("\n\t\t", "; ", "\n\t", "; ")

// spreadErrors gives each declaration the errors of the unusable ones that it
// refers to. The type checker is silent about what follows from an earlier error.
func (l *loader) spreadErrors() {
	var broken []*decl
	for _, d := range l.queue {
		if len(d.headErrs) > 0 {
			broken = append(broken, d)
		}
	}
	if len(broken) == 0 {
		return
	}
	type use struct {
		by  *decl
		pos token.Pos
	}
	uses := map[*decl][]use{}
	for _, d := range l.queue {
		if d.node == nil {
			continue
		}
		if d.repeats != nil {
			uses[d.repeats] = append(uses[d.repeats], use{by: d})
		}
		ast.Inspect(d.node, func(n ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok {
				obj := d.part.info.Uses[id]
				if fn, ok := obj.(*types.Func); ok {
					obj = fn.Origin()
				}
				if to := l.prog.decls[obj]; to != nil {
					uses[to] = append(uses[to], use{d, id.Pos()})
				}
			}
			return true
		})
	}
	for i := 0; i < len(broken); i++ {
		for _, u := range uses[broken[i]] {
			list := u.by.errsAt(u.pos)
			if list == &u.by.headErrs && len(*list) == 0 {
				broken = append(broken, u.by)
			}
			*list = slices.Concat(*list, broken[i].headErrs).Sorted()
		}
	}
}

// untyped returns a part of d that the type checker gave up on without a word, or nil.
func (d *decl) untyped() (bad ast.Node) {
	info := d.part.info
	ast.Inspect(d.node, func(n ast.Node) bool {
		var t types.Type
		switch n := n.(type) {
		case *ast.Ident:
			if c, ok := info.Uses[n].(*types.Const); ok && c.Val().Kind() == constant.Unknown {
				bad = n
			} else if v, ok := info.ObjectOf(n).(*types.Var); ok {
				t = v.Type()
			}
		case *ast.CallExpr, *ast.SelectorExpr, *ast.CompositeLit:
			if info.Types[n.(ast.Expr)].IsBuiltin() { // of package unsafe
				return false
			}
			if t = info.TypeOf(n.(ast.Expr)); t == nil {
				bad = n
			}
		}
		if t != nil && t.Underlying() == types.Typ[types.Invalid] {
			bad = n
		}
		return bad == nil
	})
	return bad
}
