package translate

import (
	"errors"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/shadergen/shadergen/internal/parallel"
	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/gofile"
)

// checkNames reports the entry points whose generated variable would be declared twice.
func (c Config) checkNames(w *load.Workspace, shaders []gofile.Shader, l *ledger) {
	owners := map[[2]string]*load.Entry{}
	for _, s := range shaders {
		e := s.Entry
		name := gofile.ValueName(e, c.flavor())
		key := [2]string{e.Pkg.Path(), name}
		if where, ok := w.Declared(e, name); ok {
			l.fail(s, diag.Errorf(e.Pos, "entry point %s needs the name %s, which is declared at %s; rename one of them", e.Name, name, where))
		} else if other := owners[key]; other != nil {
			l.fail(s, diag.Errorf(e.Pos, "this entry point and the one at %s both need the name %s; rename one of them", other.Pos, name))
		}
		owners[key] = e
	}
}

// goFiles returns the siblings of each source file that has entry points.
func (c Config) goFiles(w *load.Workspace, shaders []gofile.Shader, l *ledger) []output {
	var groups [][]gofile.Shader
	for i, s := range shaders {
		if i == 0 || s.File != shaders[i-1].File {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	outputs, errs := make([]output, len(groups)), make([]diag.List, len(groups))
	label := c.flavor().Label()
	parallel.For(len(groups), func(i int) {
		first := groups[i][0]
		var data []byte
		data, errs[i] = gofile.Render(w, groups[i], c.flavor(), c.flags()...)
		files := []File{{stamp.OutputFor(first.File, label), data}}
		if data := gofile.RenderGuard(w, first.Entry, c.flavor()); data != nil {
			files = append(files, File{stamp.GuardFor(first.File, label), data})
		}
		for _, f := range files {
			errs[i] = append(errs[i], guard(f.Path, stamp.IsGenerated)...)
		}
		outputs[i] = output{dir: filepath.Dir(first.File), files: files}
	})
	for i, group := range groups {
		l.fail(group[0], errs[i]...)
	}
	return outputs
}

// obsoleteGoFiles returns the generated files of packages that have no place beside those that are written.
// One of another flavor is another run's, unless the two could not be in one package.
func (c Config) obsoleteGoFiles(w *load.Workspace, packages []*load.Package, written []File) (paths []string) {
	sources := w.EntryFiles()
	for _, p := range packages {
		for _, path := range p.Outputs {
			if slices.ContainsFunc(written, func(f File) bool { return f.Path == path }) {
				continue
			}
			source, label := stamp.Split(path)
			text, err := os.ReadFile(stamp.OutputFor(source, label))
			theirs := stamp.FlavorOf(text)
			// One that is too damaged to tell its flavor is left to its own run.
			if errors.Is(err, fs.ErrNotExist) || label == c.flavor().Label() || !slices.Contains(sources, source) || theirs.Label() == label && c.flavor().Replaces(theirs) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// guard reports a file at path that shadergen did not write.
func guard(path string, ours func(content []byte) bool) diag.List {
	start := token.Position{Filename: path, Line: 1, Column: 1}
	switch content, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return diag.List{diag.Errorf(start, "cannot replace the file: %v", errors.Unwrap(err))}
	case !ours(content):
		return diag.List{diag.Errorf(start, "shadergen would overwrite this file, which lacks its generated-code header; rename or remove the file")}
	}
	return nil
}
