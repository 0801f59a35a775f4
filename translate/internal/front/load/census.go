package load

import (
	"go/ast"
	"slices"
)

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
