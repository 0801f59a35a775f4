package randprog

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
)

type importer map[string]*types.Package

func (m importer) Import(path string) (*types.Package, error) { return m[path], nil }

var imports = sync.OnceValues(func() (importer, error) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, gpuPath, "math", "math/bits", "sync/atomic")
	m := importer{}
	for _, p := range pkgs {
		m[p.PkgPath] = p.Types
		for _, e := range p.Errors {
			err = errors.Join(err, e)
		}
	}
	return m, err
})

// Check reports whether p is well typed. It works only in a module that can import runtime/gpu.
func (p *Program) Check() error {
	m, err := imports()
	if err != nil {
		return fmt.Errorf("loading what programs import: %w", err)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "program.go", p.text("p", ""), parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	config := types.Config{Importer: m, Sizes: types.SizesFor("gc", "amd64")}
	_, err = config.Check("p", fset, []*ast.File{file}, nil)
	return err
}

func (p *Program) size() int { return len(p.text("p", "")) }

// An edit puts something shorter in the place of a node.
type edit struct {
	old, new *node
	saves    int
}

func (p *Program) with(e edit) *Program {
	q := &Program{Seed: p.Seed, decls: p.decls, edits: edits{e.old: e.new}}
	maps.Copy(q.edits, p.edits)
	return q
}

var nothing = src("")

// replacements returns what may stand for n without letting the program panic
// or loop. Some are not well typed.
func (p *Program) replacements(n *node) (list []*node) {
	// within adds the outermost descendants of n that are wanted.
	within := func(want func(*node) bool) (found []*node) {
		p.edits.walk(n, func(d *node) bool {
			if d != n && want(d) {
				found = append(found, d)
				return false
			}
			return true
		})
		return found
	}
	switch {
	case n.role == subscript:
		return []*node{src("0")}
	case n.role == removable:
		list = append(list, nothing)
		inner := within(func(d *node) bool { return d.role == removable })
		if len(inner) > 1 {
			all := join("", inner)
			all.role = removable
			list = append(list, all)
		}
		return append(list, inner...)
	case n.typ == nil:
		return nil
	case n.typ.kind == boolKind:
		list = append(list, src("true"))
	case n.typ.isScalar():
		list = append(list, src("$(1)", n.typ))
	}
	if n.typ.isData() {
		list = append(list, src(n.typ.zero()))
	}
	return append(list, within(func(d *node) bool { return d.typ != nil && d.typ.is(n.typ) })...)
}

// candidates returns every edit of p, the biggest first.
func (p *Program) candidates() (list []edit) {
	for _, d := range p.reached() {
		p.edits.walk(d.node, func(n *node) bool {
			replacements, size := p.replacements(n), 0
			if replacements != nil {
				size = len(p.edits.text(n))
			}
			for _, r := range replacements {
				if saves := size - len(p.edits.text(r)); saves > 0 {
					list = append(list, edit{n, r, saves})
				}
			}
			return true
		})
	}
	slices.SortStableFunc(list, func(a, b edit) int { return cmp.Compare(b.saves, a.saves) })
	return list
}

// Shrink returns a smaller program that still fails. Trying a program is slow
// and trying many together is not, so fails is given up to batch well-typed
// programs at a time, and says which of them fail in the way that p does. If it
// returns nil, Shrink stops with what it has.
func Shrink(p *Program, batch int, fails func([]*Program) []bool) *Program {
	// An edit that did not work is not tried again until all others have been.
	type key struct {
		old *node
		new string
	}
	tried, shrunk := map[key]bool{}, false
	for {
		var chosen []edit
		var programs []*Program
		for _, e := range p.candidates() {
			if k := (key{e.old, p.edits.text(e.new)}); len(programs) < batch && !tried[k] {
				if q := p.with(e); q.Check() == nil {
					tried[k] = true
					chosen, programs = append(chosen, e), append(programs, q)
				}
			}
		}
		if programs == nil {
			if !shrunk {
				return p
			}
			tried, shrunk = map[key]bool{}, false
			continue
		}
		results := fails(programs)
		if results == nil {
			return p
		}
		// Edits that work alone mostly work together: pile them up, and keep the highest pile that fails.
		piles := []*Program{p}
		for i, e := range chosen {
			if top := piles[len(piles)-1]; results[i] {
				delete(tried, key{e.old, p.edits.text(e.new)})
				if q := top.with(e); q.size() < top.size() && q.Check() == nil {
					piles = append(piles, q)
				}
			}
		}
		if len(piles) == 1 {
			continue
		}
		p, shrunk = piles[1], true
		if higher := piles[2:]; len(higher) > 0 {
			for i, failed := range fails(higher) {
				if failed {
					p = higher[i]
				}
			}
		}
	}
}
