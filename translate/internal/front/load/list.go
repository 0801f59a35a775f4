package load

import (
	"bytes"
	"errors"
	"fmt"
	"go/build"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/diag"
)

// A Package is a directory that the patterns name.
type Package struct {
	Path string // its import path
	Dir  string

	// Outputs are its generated files, other than those whose source a build constraint leaves out.
	Outputs []string

	tests    []*source // that the go command has not left out, external ones included
	excluded []string  // the sorted names of the other files that were not looked at
}

// Excludes reports whether the directory has a file of that name that was left
// out, as by a build constraint, so that nothing is known of its entry points.
func (p *Package) Excludes(name string) bool {
	_, found := slices.BinarySearch(p.excluded, name)
	return found
}

// list runs the go command, and returns the units in which to look for entry points.
func (w *Workspace) list(patterns []string) ([]*unit, error) {
	cfg := w.listConfig()
	listed, err := listPackages(cfg, patterns)
	if err != nil {
		return nil, err
	}
	dirs := map[string]*Package{}
	graph := map[*packages.Package]*unit{}
	for _, p := range listed {
		u := w.unitFor(p, graph)
		w.cfg.packageInputs(p)
		if p.Dir == "" || len(p.GoFiles)+len(p.IgnoredFiles) == 0 && len(goFilesIn(p.Dir)) == 0 {
			w.diags = append(w.diags, diag.Errorf(token.Position{}, "%s", u.listError()))
			continue
		}
		pkg := w.scan(u)
		dirs[p.Dir], w.Packages = pkg, append(w.Packages, pkg)
		// Listing tests costs more than all else here, so do it only for their entry points.
		cfg.Tests = cfg.Tests || slices.ContainsFunc(pkg.tests, (*source).hasDirective)
	}
	if cfg.Tests {
		if listed, err = listPackages(cfg, patterns); err != nil {
			return nil, err
		}
	}
	w.listed = listed
	var roots []*unit
	for _, p := range listed {
		if dirs[p.Dir] != nil && !(cfg.Tests && strings.HasSuffix(p.ID, ".test")) {
			u := w.unitFor(p, graph)
			u.root = dirs[p.Dir]
			roots = append(roots, u)
		}
	}
	return roots, nil
}

func (w *Workspace) listConfig() *packages.Config {
	cfg := &packages.Config{
		Context: w.ctx, Dir: w.cfg.Dir, Env: w.cfg.goEnv(), Overlay: w.cfg.Overlay,
		Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedForTest,
	}
	if len(w.cfg.Tags) > 0 {
		cfg.BuildFlags = []string{"-tags=" + strings.Join(w.cfg.Tags, ",")}
	}
	return cfg
}

// goEnv returns the environment of the go command. That ends soon, so unless told otherwise it need hardly collect garbage.
func (c *Config) goEnv() []string {
	env := c.Env
	if env == nil {
		env = os.Environ()
	}
	return append([]string{"GOGC=800"}, env...)
}

func listPackages(cfg *packages.Config, patterns []string) ([]*packages.Package, error) {
	listed, err := packages.Load(cfg, patterns...)
	if err := cfg.Context.Err(); err != nil {
		return nil, err
	}
	if err != nil {
		// go/packages wraps what the go command said in a report of how it exited.
		if _, said, ok := strings.Cut(err.Error(), "stderr: "); ok && strings.TrimSpace(said) != "" {
			err = errors.New(strings.TrimSpace(said))
		}
		return nil, err
	}
	if len(listed) == 0 {
		return nil, fmt.Errorf("no packages match %s; shadergen runs in a Go module", strings.Join(patterns, " "))
	}
	slices.SortFunc(listed, func(a, b *packages.Package) int { return strings.Compare(a.ID, b.ID) })
	return listed, nil
}

// goFilesIn returns the paths of the Go files in dir, whatever their build constraints.
func goFilesIn(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir) // the go command has reported an unreadable one
	for _, e := range entries {
		if name := e.Name(); strings.HasSuffix(name, ".go") && !e.IsDir() && name[0] != '.' && name[0] != '_' {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}

// scan looks through the directory of u for tests and generated files.
func (w *Workspace) scan(u *unit) *Package {
	pkg := &Package{Path: u.PkgPath, Dir: u.Dir}
	var outputs []string
	all, known := goFilesIn(u.Dir), map[string]*source{}
	for _, s := range u.sources() {
		known[s.path] = s
	}
	for _, path := range all {
		s, ignored := known[path], slices.Contains(u.IgnoredFiles, path)
		if ignored && stamp.SourceOf(path) == "" {
			continue
		}
		listed := s != nil || ignored || u.PkgPath == namedByFiles
		if s == nil {
			s = w.read(path)
		}
		switch {
		case s.generated:
			outputs = append(outputs, path)
		case bytes.HasPrefix(s.text, []byte{0xff, 0xfe}) || bytes.HasPrefix(s.text, []byte{0xfe, 0xff}):
			w.diags = append(w.diags, diag.Errorf(s.start(), "the file is saved as UTF-16, and Go source is UTF-8"))
		case !bytes.Contains(bytes.TrimSpace(s.text), []byte("\n")) && bytes.Contains(s.text, []byte("\r//shader:")):
			w.diags = append(w.diags, diag.Errorf(s.start(), "the file's lines end in a carriage return alone, and Go needs LF or CRLF"))
		case listed:
		case s.isTest():
			pkg.tests, known[path] = append(pkg.tests, s), s
		case s.err != nil || s.hasDirective():
			w.diags = append(w.diags, diag.Errorf(s.start(), "the go command cannot use this file: %s", u.listError()))
		}
	}
	for _, path := range all {
		if known[path] == nil {
			pkg.excluded = append(pkg.excluded, filepath.Base(path))
		}
	}
	for _, output := range outputs {
		if !pkg.Excludes(filepath.Base(stamp.SourceOf(output))) {
			pkg.Outputs = append(pkg.Outputs, output)
		}
	}
	return pkg
}

// portableMath returns the files of package math on a port that has no assembly
// for it, so that every function has a Go body, the same one on every host.
func (w *Workspace) portableMath(p *packages.Package) (sources []*source) {
	port := build.Context{GOOS: "linux", GOARCH: "mipsle", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags}
	for _, path := range slices.Concat(p.GoFiles, p.IgnoredFiles) {
		if !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			continue
		}
		s := w.read(path)
		port.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.text)), nil }
		if ok, _ := port.MatchFile(filepath.Split(path)); ok || s.err != nil {
			sources = append(sources, s)
		}
	}
	return sources
}
