package load

import (
	"fmt"
	"go/token"
	"maps"
	"path"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// SupportPath is the import path of the package that [Config.Support] holds.
const SupportPath = "shadergen/support"

// Support is the package that [Config.Support] holds. Building it takes longer than
// building most shaders, few of which need it, so that waits until one does.
type Support struct {
	unit  *unit
	build func() *ssa.Package
}

func newSupport(w *Workspace) *Support {
	u := &unit{Package: &packages.Package{PkgPath: SupportPath}, imports: func(string) *unit { return nil }}
	u.index = sync.OnceValue(func() *index { return w.newIndex(u) })
	u.sources = sync.OnceValue(func() (sources []*source) {
		for _, name := range slices.Sorted(maps.Keys(w.cfg.Support)) {
			sources = append(sources, &source{path: path.Join(SupportPath, name), text: w.cfg.Support[name]})
		}
		return sources
	})
	return &Support{u, sync.OnceValue(func() *ssa.Package {
		l := newLoader(w)
		for _, d := range u.index().all {
			l.reach(l.copyOf(d))
		}
		if err := l.finish(); err != nil {
			panic(err)
		}
		for _, d := range l.queue {
			if d.tok == token.VAR || len(d.errors()) > 0 {
				panic(fmt.Sprintf("%s in the support package is a variable, or has errors: %v", d.names, d.errors()))
			}
		}
		return l.part(u).ssa
	})}
}

// Func returns the function of that name, or nil. It panics if the package is faulty.
func (s *Support) Func(name string) *ssa.Function {
	if s.unit.index().names[name] == nil {
		return nil
	}
	return s.build().Func(name)
}
