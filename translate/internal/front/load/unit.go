package load

import (
	"cmp"
	"go/ast"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/shadergen/shadergen/internal/parallel"
	"github.com/shadergen/shadergen/translate/internal/diag"
)

// A unit is a package as the compiler sees it. One with its tests is a unit of its own.
type unit struct {
	*packages.Package
	root    *Package // nil for a dependency
	sources func() []*source
	imports func(path string) *unit // nil for one that the go command does not know
	index   func() *index           // parses it
}

// An index holds the declarations of a unit.
type index struct {
	name    string // in its first file
	files   []*file
	all     []*decl
	names   map[string]*decl
	methods map[string][]*decl // by the name of the receiver's type
	fatal   diag.List          // from files that could not be read
}

// A file is a parsed source.
type file struct {
	*source
	*syntax
	unit *unit
}

// A decl is a function, or one specification of a type, constant or variable declaration.
// Those in an index never change; a loader works on copies.
type decl struct {
	file    *file
	node    ast.Node // nil if it has a syntax error, or is skipped
	skipped *skipped // until it is reached
	names   []*ast.Ident
	tok     token.Token
	recv    string // for a method, the name of its receiver's type

	repeats *decl // for a constant without a value, the one whose value it repeats
	order   int   // its place in the index

	part    *part    // of a copy
	origin  ast.Node // the node that it was copied from, unless that was skipped
	reached bool
	locals  locals // from when it is followed until it is checked

	// Errors in its head make it unusable. Those in a function's body only keep that from running.
	headErrs, bodyErrs diag.List
	explained          bool // load has said what is wrong better than the type checker would

	inits map[string]initializer // by variable
}

func (d *decl) errors() diag.List { return slices.Concat(d.headErrs, d.bodyErrs).Sorted() }

// errsAt returns the list in which an error at pos belongs.
func (d *decl) errsAt(pos token.Pos) *diag.List {
	if fn, ok := d.node.(*ast.FuncDecl); ok && fn.Body != nil && pos >= fn.Body.Pos() {
		return &d.bodyErrs
	}
	return &d.headErrs
}

// fail records errors that are found before type checking.
func (d *decl) fail(pos token.Pos, errs ...diag.Diagnostic) {
	if len(errs) > 0 {
		list := d.errsAt(pos)
		*list, d.explained = append(*list, errs...), true
	}
}

// unitFor returns the unit of p, and adds those of its dependencies to graph.
func (w *Workspace) unitFor(p *packages.Package, graph map[*packages.Package]*unit) *unit {
	if graph[p] != nil {
		return graph[p]
	}
	u, imports := &unit{Package: p}, map[string]*unit{}
	graph[p] = u
	for path, dep := range p.Imports {
		imports[path] = w.unitFor(dep, graph)
	}
	u.imports = func(path string) *unit {
		if imports[path] == nil && slices.ContainsFunc(u.sources(), func(s *source) bool { return u.standsIn(s) && s.imports(path) }) {
			return w.unlisted(path, graph)
		}
		return imports[path]
	}
	u.index = sync.OnceValue(func() *index { return w.newIndex(u) })
	u.sources = sync.OnceValue(func() []*source { return w.sourcesOf(p) })
	return u
}

// sourcesOf reads the files of p that are not generated.
func (w *Workspace) sourcesOf(p *packages.Package) (sources []*source) {
	if p.PkgPath == "math" {
		return w.portableMath(p)
	}
	w.cfg.packageInputs(p)
	for _, path := range slices.Sorted(slices.Values(p.GoFiles)) {
		if s := w.read(path); !s.generated {
			sources = append(sources, s)
		}
	}
	return w.withoutAssembly(p, sources)
}

func (u *unit) listError() string {
	if len(u.Errors) == 0 {
		return "no Go files in " + u.ID
	}
	return strings.Join(strings.Fields(u.Errors[0].Msg), " ")
}

func (w *Workspace) newIndex(u *unit) *index {
	x := &index{files: w.parseFiles(u), names: map[string]*decl{}, methods: map[string][]*decl{}}
	var first *file
	for _, f := range x.files {
		decls := w.declarations(f)
		x.fatal, x.all = append(x.fatal, f.fatal...), append(x.all, decls...)
		if first == nil && f.Package.IsValid() {
			first, x.name = f, f.Name.Name
		}
		for _, d := range decls {
			if f.Package.IsValid() && f.Name.Name != x.name {
				d.fail(token.NoPos, w.errorf(f.Name.Pos(), "this file is in package %s, and %s beside it is in package %s", f.Name.Name, filepath.Base(first.path), x.name))
			}
		}
	}
	for i, d := range x.all {
		d.order = i
		for _, id := range d.names {
			if d.recv != "" || id.Name == "_" || id.Name == "init" {
				continue
			}
			if first := x.names[id.Name]; first == nil {
				x.names[id.Name] = d
			} else if d.node != nil || d.skipped != nil {
				first.fail(token.NoPos, w.errorf(id.Pos(), "%s is declared twice in this package", id.Name))
				d.fail(token.NoPos, first.headErrs...)
			}
		}
	}
	for _, d := range x.all {
		if d.recv != "" {
			d.recv = x.unalias(d.recv)
			x.methods[d.recv] = append(x.methods[d.recv], d)
		}
	}
	return x
}

func (w *Workspace) parseFiles(u *unit) []*file {
	sources := u.sources()
	files := make([]*file, len(sources))
	parallel.For(len(files), func(i int) {
		s, depth := sources[i], skimmed
		if u.root != nil && s.hasDirective() {
			depth = withComments
		}
		files[i] = &file{source: s, syntax: w.tree(s, depth), unit: u}
	})
	return files
}

// unalias returns the name of the type that a receiver's type name stands for.
func (x *index) unalias(name string) string {
	for range len(x.names) { // a cycle of aliases is the type checker's to report
		d := x.names[name]
		if d == nil {
			break
		}
		spec, ok := d.node.(*ast.TypeSpec)
		if !ok || !spec.Assign.IsValid() {
			break
		}
		name = baseName(spec.Type)
	}
	return name
}

func (w *Workspace) declarations(f *file) (decls []*decl) {
	for _, node := range f.Decls {
		switch node := node.(type) {
		case *ast.FuncDecl:
			decls = append(decls, &decl{file: f, node: node, names: declaredNames(node), tok: token.FUNC, recv: receiverName(node)})
		case *ast.GenDecl:
			var valued *decl
			for _, spec := range node.Specs {
				d := &decl{file: f, node: spec, names: declaredNames(spec), tok: node.Tok}
				switch spec := spec.(type) {
				case *ast.ImportSpec:
					continue
				case *ast.ValueSpec:
					if len(spec.Values) > 0 {
						valued = d
					} else if node.Tok == token.CONST {
						d.repeats = valued
					} else if embeds(node.Doc) || embeds(spec.Doc) {
						d.fail(token.NoPos, w.errorf(spec.Pos(), "%s is filled by //go:embed, which a shader does not see; pass the data in a buffer", spec.Names[0].Name))
					}
				}
				decls = append(decls, d)
			}
		}
	}
	for i, fn := range f.skipped {
		name := &ast.Ident{NamePos: f.FileStart + token.Pos(fn.name), Name: string(leadingWord(f.text[fn.name:]))}
		decls = append(decls, &decl{file: f, skipped: &f.skipped[i], names: []*ast.Ident{name}, tok: token.FUNC, recv: fn.recv})
	}
	slices.SortStableFunc(decls, func(a, b *decl) int { return cmp.Compare(a.names[0].Pos(), b.names[0].Pos()) })
	for _, b := range f.broken {
		decls = append(decls, &decl{file: f, names: b.names, recv: b.recv, headErrs: diag.List{b.err}})
	}
	return decls
}

func declaredNames(node ast.Node) []*ast.Ident {
	switch node := node.(type) {
	case *ast.FuncDecl:
		return []*ast.Ident{node.Name}
	case *ast.TypeSpec:
		return []*ast.Ident{node.Name}
	case *ast.ValueSpec:
		return node.Names
	}
	return nil
}

func embeds(doc *ast.CommentGroup) bool {
	return doc != nil && slices.ContainsFunc(doc.List, func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, "//go:embed") })
}

func receiverName(fn *ast.FuncDecl) string {
	if fn.Recv == nil || len(fn.Recv.List) == 0 {
		return ""
	}
	return baseName(fn.Recv.List[0].Type)
}

// baseName returns T for T, *T, T[A] and pkg.T.
func baseName(e ast.Expr) string {
	switch e := withoutTypeArgs(e).(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return baseName(e.X)
	}
	return "_"
}

// withoutTypeArgs strips parentheses and type arguments.
func withoutTypeArgs(e ast.Expr) ast.Expr {
	switch x := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		return ast.Unparen(x.X)
	case *ast.IndexListExpr:
		return ast.Unparen(x.X)
	default:
		return x
	}
}

func importPath(spec *ast.ImportSpec) string {
	p, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return p
}

// importName returns the name by which a file of u knows an import.
func (u *unit) importName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	dep := u.imports(importPath(spec))
	switch {
	case dep == nil || dep.Name == "":
		return path.Base(importPath(spec))
	case len(dep.Errors) > 0 && len(dep.sources()) > 0:
		// The go command may have taken the name from a damaged generated file.
		return dep.sources()[0].packageName()
	}
	return dep.Name
}

// importNamed returns the import that f knows by name, or nil.
func (u *unit) importNamed(f *ast.File, name string) *ast.ImportSpec {
	for _, spec := range f.Imports {
		if u.importName(spec) == name {
			return spec
		}
	}
	return nil
}
