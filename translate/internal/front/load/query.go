package load

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
)

// This file answers what the writers of output ask about packages, from their syntax alone.

// Declared reports where the package of e, or a test of it, declares name at its
// top level. Generated files do not count.
func (w *Workspace) Declared(e *Entry, name string) (where token.Position, ok bool) {
	u := e.unit
	if d := u.index().names[name]; d != nil {
		return w.Fset.Position(d.names[0].Pos()), true
	}
	for _, s := range u.root.tests {
		if u.ForTest != "" || !bytes.Contains(s.text, []byte(name)) || s.packageName() != u.index().name {
			continue
		}
		for _, d := range w.declarations(&file{source: s, syntax: w.tree(s, skimmed), unit: u}) {
			for _, id := range d.names {
				if id.Name == name && d.recv == "" && id.Pos().IsValid() {
					return w.Fset.Position(id.Pos()), true
				}
			}
		}
	}
	return token.Position{}, false
}

// EntryFiles returns the path of the file of each function that has a directive, well-typed or not.
func (w *Workspace) EntryFiles() (paths []string) {
	for _, c := range w.candidates {
		paths = append(paths, c.decl.file.path)
	}
	return paths
}

// MayHaveEntry reports whether the package in dir, which need not be loaded, has an entry point
// of that name in any build. A file with a directive and a syntax error may have any.
func (w *Workspace) MayHaveEntry(dir, name string) bool {
	return slices.ContainsFunc(goFilesIn(dir), func(path string) bool {
		s := w.read(path)
		if s.generated || !s.hasDirective() {
			return s.err != nil && !s.generated
		}
		tree := w.tree(s, withComments)
		return len(tree.broken) > 0 || slices.ContainsFunc(tree.Decls, func(d ast.Decl) bool {
			fn, ok := d.(*ast.FuncDecl)
			return ok && receiverName(fn)+fn.Name.Name == name && fn.Doc != nil &&
				slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool { return (&source{text: []byte(c.Text)}).hasDirective() })
		})
	})
}
