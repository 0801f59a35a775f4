package translate

import (
	"context"
	"errors"
	"go/token"
	"io/fs"
	"os"

	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/gofile"
	"github.com/shadergen/shadergen/translate/internal/load"
)

// checkNames reports the entry points whose generated variable would be declared twice.
func checkNames(w *load.Workspace, shaders []gofile.Shader) (diags diag.List) {
	owners := map[[2]string]*load.Entry{}
	for _, s := range shaders {
		e := s.Entry
		name := gofile.ValueName(e)
		key := [2]string{e.Pkg.Path(), name}
		if where, ok := w.Declared(e, name); ok {
			diags = append(diags, diag.Errorf(e.Pos, "entry point %s needs the name %s, which is declared at %s; rename one of them", e.Name, name, where))
		} else if other := owners[key]; other != nil {
			diags = append(diags, diag.Errorf(e.Pos, "this entry point and the one at %s both need the name %s; rename one of them", other.Pos, name))
		}
		owners[key] = e
	}
	return diags
}

// addGoFiles adds the sibling of each source file that has entry points.
func (r *Result) addGoFiles(ctx context.Context, w *load.Workspace, shaders []gofile.Shader) diag.List {
	var groups [][]gofile.Shader
	for i, s := range shaders {
		if i == 0 || s.File != shaders[i-1].File {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s)
	}
	for _, p := range w.Packages {
		r.Obsolete = append(r.Obsolete, p.Orphans...)
	}
	r.Files = make([]File, len(groups))
	return gather(ctx, len(groups), func(i int) (diags diag.List) {
		f := &r.Files[i]
		f.Path = load.OutputFor(groups[i][0].File)
		f.Data, diags = gofile.Render(w, groups[i])
		return append(diags, guard(f.Path, load.IsGenerated)...)
	})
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
