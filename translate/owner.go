package translate

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/gofile"
)

// unlisted is what the go command calls a package that is given as a list of files.
const unlisted = "command-line-arguments"

// moduleOf returns the path and the folder of the module that dir lies in, or two empty strings.
func moduleOf(dir string) (modulePath, root string) {
	for ; ; dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			return modfile.ModulePath(text), dir
		}
		if dir == filepath.Dir(dir) {
			return "", ""
		}
	}
}

// ownerName returns the import path under which the package in dir owns files, however the command line named it.
func ownerName(pkgPath, dir string) string {
	if test, ok := strings.CutPrefix(pkgPath, unlisted); ok {
		modulePath, root := moduleOf(dir)
		if rel, err := filepath.Rel(root, dir); err == nil {
			return path.Join(cmp.Or(modulePath, unlisted), filepath.ToSlash(rel)) + test
		}
	}
	return pkgPath
}

func ownerOf(s gofile.Shader) string { return ownerName(s.Pkg.Path(), filepath.Dir(s.File)) }

// checkOwner reports that the files of s under -dir, of which old is the reflection, are another package's.
// An entry point that has moved within its module takes its files along.
func checkOwner(w *load.Workspace, s gofile.Shader, old *reflection, jsonPath string) diag.List {
	if old == nil {
		return nil
	}
	owner := strings.TrimSuffix(old.Package, "_test")
	if owner == "" || owner == strings.TrimSuffix(ownerOf(s), "_test") || owner == unlisted && old.Source == filepath.Base(s.File) {
		return nil
	}
	modulePath, root := moduleOf(filepath.Dir(s.File))
	if rest, inside := strings.CutPrefix(owner+"/", modulePath+"/"); inside && !w.MayHaveEntry(filepath.Join(root, rest), old.Name) {
		return nil
	}
	return diag.List{diag.Errorf(s.Pos, "%s would overwrite %s and the code beside it, which are those of %s in package %s; "+
		"rename one entry point, or give each package its own -dir, or remove the files if that one is gone", s.Name, jsonPath, old.Name, old.Package)}
}
