package translate

import (
	"path/filepath"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/diag"
	"github.com/shadergen/shadergen/translate/internal/front/load"
	"github.com/shadergen/shadergen/translate/internal/gofile"
)

// A ledger holds the errors of a run, and which packages they hold back. Those keep their files as they are.
type ledger struct {
	diags  diag.List
	broken map[string]bool // by folder
}

// newLedger starts from the errors of finding the entry points and of compiling them.
func newLedger(w *load.Workspace, found diag.List, shaders []gofile.Shader, compiled diag.List) *ledger {
	l := &ledger{diags: slices.Concat(found, compiled), broken: map[string]bool{}}
	for _, d := range found {
		dir := filepath.Dir(d.Pos.Filename)
		placed := d.Pos.Filename == "" || slices.ContainsFunc(w.Packages, func(p *load.Package) bool { return p.Dir == dir })
		for _, p := range w.Packages { // after a //line directive, an error may be anyone's
			l.broken[p.Dir] = l.broken[p.Dir] || p.Dir == dir || !placed
		}
	}
	// An error of compiling may lie in any helper, so what counts is which entry points have no code.
	missing := map[string]int{}
	for _, path := range w.EntryFiles() {
		missing[path]++
	}
	for _, s := range shaders {
		if s.Module != nil {
			missing[s.File]--
		}
	}
	for path, n := range missing {
		if n > 0 {
			l.broken[filepath.Dir(path)] = true
		}
	}
	return l
}

// fail records errors, if there are any, that hold back the package of s.
func (l *ledger) fail(s gofile.Shader, errs ...diag.Diagnostic) {
	if len(errs) > 0 {
		l.diags, l.broken[filepath.Dir(s.File)] = append(l.diags, errs...), true
	}
}

// sound returns the shaders whose packages have had no error so far.
func (l *ledger) sound(shaders []gofile.Shader) []gofile.Shader {
	return slices.DeleteFunc(slices.Clone(shaders), func(s gofile.Shader) bool { return l.broken[filepath.Dir(s.File)] })
}

// An output is some files, and the folder of the package that they are for.
type output struct {
	dir      string
	files    []File
	replaced []string // earlier files that these make obsolete
}
