package load

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/token"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A package with assembly mostly has Go files that do the same, behind a tag such as purego or for other processors.
// Those stand in for the files that declare the assembly, and for no others.

// plainPort is a processor like the host's for which few write assembly.
const plainPort = "mips64le"

// withoutAssembly returns the sources of p with portable ones standing in, if it has any that leave no function without a body.
func (w *Workspace) withoutAssembly(p *packages.Package, built []*source) []*source {
	if !slices.ContainsFunc(p.OtherFiles, func(path string) bool { return filepath.Ext(path) == ".s" }) ||
		isStandard(p) && ((&unit{Package: p}).isHostOnly() || p.PkgPath == "internal/bytealg" || strings.HasPrefix(p.PkgPath, "internal/runtime/")) {
		return built
	}
	all := slices.Clone(built)
	for _, path := range p.IgnoredFiles {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			if s := w.read(path); !s.generated && s.err == nil && s.packageName() == p.Name {
				all = append(all, s)
			}
		}
	}
	if len(all) == len(built) {
		return built
	}
	slices.SortFunc(all, func(a, b *source) int { return strings.Compare(a.path, b.path) })
	o := &surveyor{w, map[*source]*survey{}}
	best, fewest := built, len(o.bodiless(built))
	for _, port := range w.ports(slices.DeleteFunc(slices.Clone(built), func(s *source) bool { return o.of(s).bodiless == nil })) {
		other := slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return !s.matches(port) })
		if mixed := o.swap(all, built, other); mixed != nil && len(o.bodiless(mixed)) < fewest {
			best, fewest = mixed, len(o.bodiless(mixed))
		}
	}
	return best
}

// ports returns the builds that may leave out the files that declare assembly: with each tag that they name turned over, and for another processor.
func (w *Workspace) ports(stubs []*source) (ports []build.Context) {
	here := build.Default
	here.BuildTags = w.cfg.Tags
	for _, setting := range w.cfg.Env {
		switch name, value, _ := strings.Cut(setting, "="); {
		case value == "":
		case name == "GOOS":
			here.GOOS = value
		case name == "GOARCH":
			here.GOARCH = value
		}
	}
	var tags []string
	for _, s := range stubs {
		for line := range strings.Lines(string(throughClause(s.text))) {
			if expr, err := constraint.Parse(strings.TrimSpace(line)); err == nil {
				expr.Eval(func(tag string) bool { tags = append(tags, tag); return true })
			}
		}
	}
	slices.Sort(tags)
	for _, tag := range slices.Compact(tags) {
		port := here
		if isPortName(tag) {
			continue
		}
		if port.BuildTags = append(slices.Clip(here.BuildTags), tag); slices.Contains(here.BuildTags, tag) {
			port.BuildTags = slices.DeleteFunc(port.BuildTags, func(other string) bool { return other == tag })
		}
		ports = append(ports, port)
	}
	here.GOARCH, here.ToolTags = plainPort, nil
	return append(ports, here)
}

// isPortName reports whether tag names a processor or a system, as it does if it would constrain a file by ending its name.
func isPortName(tag string) bool {
	return !(&source{path: "file_" + tag + ".go", text: []byte(stubClause)}).matches(build.Context{})
}

func (s *source) matches(port build.Context) bool {
	port.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.text)), nil }
	ok, _ := port.MatchFile(filepath.Split(s.path))
	return ok
}

// A survey is the names that a file declares.
type survey struct{ names, bodiless []string }

// A surveyor surveys each file once.
type surveyor struct {
	*Workspace
	known map[*source]*survey
}

func (o *surveyor) of(s *source) *survey {
	if o.known[s] != nil {
		return o.known[s]
	}
	out := new(survey)
	for _, d := range o.declarations(&file{source: s, syntax: o.tree(s, skimmed)}) {
		for _, id := range d.names {
			if id.Name != "_" && id.Name != "init" {
				out.names = append(out.names, id.Name)
			}
		}
		if fn, ok := d.node.(*ast.FuncDecl); ok && fn.Body == nil && d.tok == token.FUNC {
			out.bodiless = append(out.bodiless, fn.Name.Name)
		}
	}
	o.known[s] = out
	return out
}

func (o *surveyor) bodiless(sources []*source) (names []string) {
	for _, s := range sources {
		names = append(names, o.of(s).bodiless...)
	}
	return names
}

// mentions reports whether s has a name that other declares.
func (o *surveyor) mentions(s, other *source) bool {
	return slices.ContainsFunc(o.of(other).names, func(name string) bool { return hasWord(s.text, name) })
}

// swap returns the files that are built, but as in the other build for those that declare assembly, and for those that
// are tied to them by a name. It returns nil if that would lose an entry point, or put nothing in their place.
func (o *surveyor) swap(all, built, other []*source) []*source {
	differs := func(s *source) bool { return slices.Contains(built, s) != slices.Contains(other, s) }
	swapped := slices.DeleteFunc(slices.Clone(built), func(s *source) bool { return !differs(s) || o.of(s).bodiless == nil })
	for i := 0; i < len(swapped); i++ {
		for _, s := range all {
			if differs(s) && !slices.Contains(swapped, s) && (o.mentions(s, swapped[i]) || o.mentions(swapped[i], s)) {
				swapped = append(swapped, s)
			}
		}
	}
	mixed := slices.DeleteFunc(slices.Clone(all), func(s *source) bool { return slices.Contains(built, s) == slices.Contains(swapped, s) })
	if slices.ContainsFunc(swapped, (*source).hasDirective) || len(swapped) > 0 && !slices.ContainsFunc(swapped, func(s *source) bool { return slices.Contains(other, s) }) {
		return nil
	}
	return mixed
}

// standsIn reports whether s is a source of u that this build leaves out.
func (u *unit) standsIn(s *source) bool { return slices.Contains(u.IgnoredFiles, s.path) }

func (s *source) imports(path string) bool {
	return slices.ContainsFunc(s.head().Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == path })
}

// unlisted returns the unit of a package that only a file which stands in imports, or nil. It adds to graph.
func (w *Workspace) unlisted(path string, graph map[*packages.Package]*unit) *unit {
	w.relisting.Lock()
	defer w.relisting.Unlock()
	known := map[string]*packages.Package{}
	for p := range graph {
		known[p.ID] = p
	}
	if known[path] == nil {
		listed, err := listPackages(w.listConfig(), []string{path})
		if err != nil {
			return nil
		}
		// A package must be one unit, or else its types would not be the same wherever it is imported.
		for p := range packages.Postorder(listed) {
			for name, dep := range p.Imports {
				if known[dep.ID] != nil {
					p.Imports[name] = known[dep.ID]
				}
			}
		}
		known[path] = listed[0]
	}
	return w.unitFor(known[path], graph)
}
