package load

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

func (d *decl) isInit() bool { return d.tok == token.FUNC && d.recv == "" && d.names[0].Name == "init" }

// reachInits reaches the init functions of its package that may fill the variable v: those that name it,
// or name a function or a variable that does, and so on. It goes by words, as finding too much only costs time.
func (l *loader) reachInits(v *decl) {
	all := v.file.unit.index().all
	if v.file.unit.isHostOnly() || !slices.ContainsFunc(all, (*decl).isInit) {
		return
	}
	found := map[*decl]bool{}
	for work := slices.Clone(v.names); len(work) > 0; work = work[1:] {
		for _, d := range all {
			if found[d] || d.tok != token.FUNC && d.tok != token.VAR || work[0].Name == "_" || !hasWord(d.text(), work[0].Name) {
				continue
			}
			if found[d] = true; d.isInit() {
				l.reach(l.copyOf(d))
			} else {
				work = append(work, d.names...)
			}
		}
	}
}

// Init returns the init function of pkg that is declared at a place, or nil if there is none in this build.
func (p *Program) Init(pkg *ssa.Package, at token.Position) *ssa.Function {
	for obj, d := range p.decls {
		if fn, ok := obj.(*types.Func); ok && fn.Pkg() == pkg.Pkg && d.isInit() && p.Fset.Position(fn.Pos()) == at {
			return p.SSA.FuncValue(fn)
		}
	}
	return nil
}

// CompareInits orders init functions as Go runs them: after those of the packages that theirs imports, and then as they stand.
func (p *Program) CompareInits(a, b *ssa.Function) int {
	imports := func(fn *ssa.Function) (n int) {
		for range packages.Postorder([]*packages.Package{p.units[fn.Pkg.Pkg].Package}) {
			n++
		}
		return n
	}
	return cmp.Or(imports(a)-imports(b), cmp.Compare(a.Pkg.Pkg.Path(), b.Pkg.Pkg.Path()), p.decls[a.Object()].order-p.decls[b.Object()].order)
}
