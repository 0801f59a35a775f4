package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	gomodule "golang.org/x/mod/module"
	"golang.org/x/tools/go/packages"
)

// A host is all the code that may run beside the shaders: what their packages import, and the whole of the main modules.
// A package of the user's is one unit with its tests and with the files that build constraints leave out,
// as the generated code serves every build.
type host struct {
	*Workspace
	listed  map[string]*packages.Package // by import path
	folders map[string]*folder           // by directory
	byPath  map[string]*folder
	units   map[hostKey]*unit
	linked  map[*source][][]int

	// searched returns the folders in which any code may name a variable. It reads them all.
	searched func() ([]*folder, error)
}

// A folder is the directory of a package.
type folder struct {
	*packages.Package // with only Dir, PkgPath and Module, if the go command has not listed it
	isMain            bool
	sources           func() []*source // first those of this build
	assembly          func() []*source
}

type hostKey struct {
	*folder
	name string // of the package
}

func newHost(w *Workspace) *host {
	h := &host{
		Workspace: w, listed: map[string]*packages.Package{}, folders: map[string]*folder{}, byPath: map[string]*folder{},
		units: map[hostKey]*unit{}, linked: map[*source][][]int{},
	}
	h.addListed(w.listed)
	imported := slices.Collect(maps.Values(h.listed))
	h.searched = sync.OnceValues(func() ([]*folder, error) {
		all, err := h.mainFolders()
		for _, p := range imported {
			if !isStandard(p) && p.Dir != "" {
				all = append(all, h.folder(p))
			}
		}
		slices.SortFunc(all, func(a, b *folder) int { return cmp.Compare(a.Dir, b.Dir) })
		return slices.Compact(all), err
	})
	return h
}

// namedByFiles is the import path that the go command gives a package whose files are its arguments.
const namedByFiles = "command-line-arguments"

func isStandard(p *packages.Package) bool { return p.Module == nil && p.PkgPath != namedByFiles }

func (h *host) addListed(roots []*packages.Package) {
	for p := range packages.Postorder(roots) {
		if h.listed[p.PkgPath] == nil && p.ForTest == "" {
			h.listed[p.PkgPath] = p
		}
	}
}

// mainFolders returns the directories of the main modules that have Go files, for whichever build.
func (h *host) mainFolders() (folders []*folder, err error) {
	cmd := exec.CommandContext(h.ctx, "go", "list", "-m", "-json")
	var complaint bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = h.cfg.Dir, h.cfg.goEnv(), &complaint
	if h.cfg.Dir != "" { // as go/packages does, so that paths through a link are spelled alike
		cmd.Env = append(cmd.Env, "PWD="+h.cfg.Dir)
	}
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go list -m: %w: %s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	for modules := json.NewDecoder(bytes.NewReader(out)); modules.More(); {
		m := new(packages.Module)
		if err := modules.Decode(m); err != nil {
			return nil, err
		}
		// What cannot be read, the go command cannot build either.
		_ = fs.WalkDir(os.DirFS(m.Dir), ".", func(rel string, e fs.DirEntry, err error) error {
			if err != nil || !e.IsDir() {
				return nil
			}
			dir := filepath.Join(m.Dir, rel)
			if rel != "." && !isInModule(dir) {
				return fs.SkipDir
			}
			if len(goFilesIn(dir)) > 0 {
				f := h.folder(&packages.Package{Dir: dir, PkgPath: path.Join(m.Path, rel), Module: m})
				folders, h.byPath[path.Join(m.Path, rel)] = append(folders, f), f
			}
			return nil
		})
	}
	return folders, nil
}

// isInModule reports whether ./... in the parent of dir would look in it.
func isInModule(dir string) bool {
	name := filepath.Base(dir)
	_, err := os.Stat(filepath.Join(dir, "go.mod"))
	return err != nil && name != "testdata" && name != "vendor" && name[0] != '.' && name[0] != '_'
}

func (h *host) folder(p *packages.Package) *folder {
	if h.folders[p.Dir] != nil {
		return h.folders[p.Dir]
	}
	if listed := h.listed[p.PkgPath]; listed != nil && listed.Dir == p.Dir {
		p = listed
	}
	f := &folder{Package: p, isMain: p.PkgPath == namedByFiles || p.Module != nil && p.Module.Main}
	h.folders[p.Dir] = f
	f.sources = sync.OnceValue(func() []*source {
		sources := h.sourcesOf(p)
		if !isUsers(p) && !slices.ContainsFunc(h.Packages, func(root *Package) bool { return root.Dir == p.Dir }) {
			return sources
		}
		for _, path := range goFilesIn(p.Dir) {
			if s := h.read(path); !s.generated && !slices.Contains(sources, s) {
				sources = append(sources, s)
			}
		}
		return sources
	})
	f.assembly = sync.OnceValue(func() (sources []*source) {
		entries, _ := os.ReadDir(p.Dir)
		for _, e := range entries {
			if ext := filepath.Ext(e.Name()); ext == ".s" || ext == ".h" {
				sources = append(sources, h.read(filepath.Join(p.Dir, e.Name())))
			}
		}
		return sources
	})
	return f
}

// unit returns the package of that name in f.
func (h *host) unit(f *folder, name string) *unit {
	if u := h.units[hostKey{f, name}]; u != nil {
		return u
	}
	u := &unit{Package: &packages.Package{ID: f.PkgPath, PkgPath: f.PkgPath, Name: name, Dir: f.Dir, Module: f.Module}}
	h.units[hostKey{f, name}] = u
	if strings.HasSuffix(name, "_test") {
		u.PkgPath += "_test"
	}
	u.index = sync.OnceValue(func() *index { return h.newIndex(u) })
	u.sources = sync.OnceValue(func() []*source {
		return slices.DeleteFunc(slices.Clone(f.sources()), func(s *source) bool { return !isStandard(f.Package) && s.packageName() != name })
	})
	list := sync.OnceFunc(func() { h.listImports(u) })
	u.imports = func(path string) *unit {
		if dep := f.Imports[path]; dep != nil { // the standard library's may be vendored
			path = dep.PkgPath
		}
		if h.imported(path) == nil && path != "C" {
			list()
		}
		return h.imported(path)
	}
	return u
}

// imported returns the unit that has an import path, or nil if it is not known.
func (h *host) imported(path string) *unit {
	f := h.byPath[path]
	if p := h.listed[path]; f == nil && p != nil && p.Dir != "" {
		f = h.folder(p)
	}
	if f == nil {
		return nil
	}
	if f.Name == "" || !isStandard(f.Package) && len(f.Errors) > 0 || f.PkgPath == namedByFiles {
		for _, s := range f.sources() {
			if name := s.packageName(); name != "" && name != "main" && !s.isTest() {
				return h.unit(f, name)
			}
		}
	}
	return h.unit(f, f.Name)
}

// listImports asks the go command about the imports of u that are not known.
// If it fails they stay so, and the code that uses them counts as not compiling.
func (h *host) listImports(u *unit) {
	var paths []string
	for _, f := range u.index().files {
		for _, spec := range f.Imports {
			if path := importPath(spec); path != "C" && h.byPath[path] == nil && h.listed[path] == nil && gomodule.CheckImportPath(path) == nil {
				paths = append(paths, path)
			}
		}
	}
	if len(paths) > 0 {
		listed, _ := listPackages(h.listConfig(), paths)
		h.addListed(listed)
	}
}
