package load

import (
	"bytes"
	"go/ast"
	"go/token"
	"slices"
)

// A reader answers questions about whole packages, reached or not, from their
// syntax alone. It parses a file when a question names a word that the file
// holds, and has trees of its own, because the compiler rewrites the others.
type reader struct {
	fset  *token.FileSet
	texts map[textKey]*text

	searches map[view]int
	words    map[view]map[string][]int // the sources that hold each word
}

type textKey struct {
	unit *unit
	path string
}

// A text is a file as a reader sees it.
type text struct {
	*syntax
	unit   *unit
	locals locals
	parent map[ast.Node]ast.Node
	named  map[string][]*ast.Ident     // all but local variables
	uses   map[*ast.Ident][]*ast.Ident // of each local variable
}

// A view is a unit, with or without its test files.
type view struct {
	*unit
	tests bool
}

// textsWith returns the files of v that may hold a word.
func (r *reader) textsWith(v view, name string) (texts []*text) {
	sources := v.sources()
	if v.tests && v.root != nil && v.ForTest == "" {
		sources = slices.Concat(sources, v.root.tests)
	}
	for _, i := range r.holders(v, sources, name) {
		t := r.texts[textKey{v.unit, sources[i].path}]
		if t == nil {
			t = r.read(v.unit, sources[i])
		}
		// An external test is another package.
		if i < len(v.sources()) || t.Name.Name == v.index().name {
			texts = append(texts, t)
		}
	}
	return texts
}

// holders returns the indices of the sources of v that may hold a word.
// Searching them is quicker than indexing them, until there have been many searches.
func (r *reader) holders(v view, sources []*source, name string) (found []int) {
	if r.texts == nil {
		r.fset, r.texts, r.searches, r.words = token.NewFileSet(), map[textKey]*text{}, map[view]int{}, map[view]map[string][]int{}
	}
	const worthIndexing = 50
	if r.searches[v]++; r.searches[v] == worthIndexing {
		r.words[v] = indexWords(sources)
	}
	if index := r.words[v]; index != nil {
		return index[name]
	}
	for i, s := range sources {
		if bytes.Contains(s.text, []byte(name)) {
			found = append(found, i)
		}
	}
	return found
}

func indexWords(sources []*source) map[string][]int {
	index := map[string][]int{}
	for i, s := range sources {
		for rest := s.text; len(rest) > 0; {
			w := word(rest)
			if known := index[string(w)]; len(w) > 0 && (known == nil || known[len(known)-1] != i) {
				index[string(w)] = append(known, i)
			}
			rest = rest[max(len(w), 1):]
		}
	}
	return index
}

func (r *reader) read(u *unit, s *source) *text {
	t := &text{syntax: parse(r.fset.Base(), s, whole).addTo(r.fset), unit: u, parent: map[ast.Node]ast.Node{}, named: map[string][]*ast.Ident{}, uses: map[*ast.Ident][]*ast.Ident{}}
	r.texts[textKey{u, s.path}] = t
	t.locals = resolve(t.File)
	ast.PreorderStack(t.File, nil, func(n ast.Node, stack []ast.Node) bool {
		if _, isLiteral := n.(*ast.BasicLit); isLiteral || len(stack) == 0 {
			return !isLiteral
		}
		t.parent[n] = stack[len(stack)-1]
		if id, ok := n.(*ast.Ident); ok && id != t.Name {
			if def := t.locals[id]; def != nil && def != id {
				t.uses[def] = append(t.uses[def], id)
			} else {
				t.named[id.Name] = append(t.named[id.Name], id)
			}
		}
		return true
	})
	return t
}

// A node is a piece of syntax and its file.
type node struct {
	*text
	ast.Node
}

func (n node) up() node { return node{n.text, n.parent[n.Node]} }

// idents returns the identifiers in views that spell name, other than uses of local variables.
func (r *reader) idents(name string, views ...view) (ids []node) {
	for _, v := range views {
		for _, t := range r.textsWith(v, name) {
			for _, id := range t.named[name] {
				ids = append(ids, node{t, id})
			}
		}
	}
	return ids
}

// declaredBy returns the top-level function, method or specification that the identifier id names, or nil.
func (id node) declaredBy() ast.Node {
	if id.locals[id.Node.(*ast.Ident)] != id.Node {
		return nil
	}
	switch p := id.up(); p.Node.(type) {
	case *ast.FuncDecl:
		return p.Node
	case *ast.TypeSpec, *ast.ValueSpec:
		if p.up().up().Node == ast.Node(id.File) {
			return p.Node
		}
	}
	return nil
}

// lookup returns the declaration of a package-level name. Its Node is nil if there is none.
func (r *reader) lookup(v view, name string) node {
	for _, id := range r.idents(name, v) {
		d := id.declaredBy()
		if fn, ok := d.(*ast.FuncDecl); d != nil && (!ok || fn.Recv == nil) {
			return node{id.text, d}
		}
	}
	return node{}
}

// methods returns the methods of that name, whatever their receivers.
func (r *reader) methods(name string, views ...view) (found []node) {
	for _, id := range r.idents(name, views...) {
		if fn, ok := id.declaredBy().(*ast.FuncDecl); ok && fn.Recv != nil {
			found = append(found, id.up())
		}
	}
	return found
}

// Declared reports where the package of e, or a test of it, declares name at its
// top level. Generated files do not count.
func (w *Workspace) Declared(e *Entry, name string) (where token.Position, ok bool) {
	u, r := e.unit, &w.reader
	if d := u.index().names[name]; d != nil {
		return w.Fset.Position(d.names[0].Pos()), true
	}
	w.reading.Lock()
	defer w.reading.Unlock()
	for _, s := range u.root.tests {
		if !bytes.Contains(s.text, []byte(name)) {
			continue
		}
		if d := r.lookup(view{u, true}, name); d.Node != nil {
			return r.fset.Position(d.Node.Pos()), true
		}
		break
	}
	return token.Position{}, false
}
