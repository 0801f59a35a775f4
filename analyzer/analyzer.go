// Package analyzer reports shadergen's errors through go/analysis, for go vet and other linters.
//
// The command shadervet holds it:
//
//	go vet -vettool="$(go tool -n shadervet)" ./...
//
// A shader's helpers may be in any package, and a driver offers the source of only
// one. So for a package that has entry points, the analyzer runs the whole compiler.
package analyzer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"go/ast"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/shadergen/shadergen/internal/entrypoint"
	"github.com/shadergen/shadergen/internal/flags"
	"github.com/shadergen/shadergen/internal/stale"
	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate"
)

// Analyzer reports what shadergen would, and generated files that are out of date.
// Its flags are those of the command that change the code.
var Analyzer = &analysis.Analyzer{
	Name:             "shadergen",
	Doc:              "report Go code that shadergen cannot compile to a shader, and generated files that are out of date",
	Run:              run,
	RunDespiteErrors: true, // the package may name values that are not generated yet
}

var config translate.Config

func init() { flags.Bind(&Analyzer.Flags, &config) }

func run(pass *analysis.Pass) (_ any, err error) {
	r := reporter{Pass: pass, directive: firstDirective(pass.Files...), files: map[string]*token.File{}}
	anchor := r.directive
	for _, f := range pass.Files {
		if !anchor.IsValid() && stamp.SourceOf(pass.Fset.Position(f.Package).Filename) != "" {
			anchor = f.Package // it may have outlived the last entry point
		}
	}
	if !anchor.IsValid() {
		return nil, nil
	}
	r.directive = anchor
	cfg := config
	if cfg.Dir, err = filepath.Abs(filepath.Dir(pass.Fset.Position(anchor).Filename)); err != nil {
		return nil, err
	}
	if tags := flag.Lookup("tags"); tags != nil && cfg.Tags == nil { // go vet passes its own on
		cfg.Tags = flags.Split(tags.Value.String())
	}
	cfg.Overlay = r.readFiles()
	_, err = translate.Compile(context.Background(), cfg)
	diags, inSource := errors.AsType[translate.Diagnostics](err)
	if err != nil && !inSource {
		return nil, err
	}
	for _, d := range diags {
		r.report(d, cfg.Dir)
	}
	// A file is judged by the flags that it records, which need not be the analyzer's.
	for _, f := range stale.Find(context.Background(), cfg, slices.Sorted(maps.Keys(r.files))) {
		if f.Err == nil || len(diags) == 0 {
			r.reportStale(f)
		}
	}
	return nil, nil
}

// reportStale reports at the first directive of the file's source, as editors and linters hide what is said of generated files.
func (r reporter) reportStale(f stale.File) {
	pos := r.find(token.Position{Filename: f.Path, Line: 1})
	for _, source := range r.Files {
		if path, _ := filepath.Abs(r.Fset.Position(source.Package).Filename); path == f.Source {
			pos = cmp.Or(firstDirective(source), source.Package)
		}
	}
	r.Reportf(pos, "%s", f)
}

// firstDirective returns the position of a directive or a mistyped one, if there is any.
func firstDirective(files ...*ast.File) token.Pos {
	for _, f := range files {
		for _, group := range f.Comments {
			for _, c := range group.List {
				if d, err := entrypoint.ParseDirective(c.Text); d != nil || err != nil {
					return c.Pos()
				}
			}
		}
	}
	return token.NoPos
}

// A reporter places diagnostics in the files of one pass, as drivers expect.
type reporter struct {
	*analysis.Pass
	directive token.Pos
	files     map[string]*token.File // by absolute path
}

// readFiles fills in r.files, and returns the contents of those that an editor has not saved.
func (r reporter) readFiles() map[string][]byte {
	unsaved := map[string][]byte{}
	for _, f := range r.Files {
		file, name := r.Fset.File(f.FileStart), r.Fset.Position(f.Package).Filename
		path, _ := filepath.Abs(name) // it has worked for the directory
		saved, err := os.ReadFile(path)
		switch text, unreadable := r.ReadFile(name); {
		case name != file.Name() && err == nil: // cgo has rewritten it
			file = r.Fset.AddFile(name, -1, len(saved))
			file.SetLinesForContent(saved)
		case unreadable == nil && !bytes.Equal(text, saved):
			unsaved[path] = text
		}
		r.files[path] = file
	}
	return unsaved
}

// report reports d where it is or, if that is in another package, at the last call that leads there.
func (r reporter) report(d translate.Diagnostic, dir string) {
	if pos := r.find(d.Pos); pos.IsValid() {
		r.Reportf(pos, "%s", strings.TrimPrefix(d.String(), d.Pos.String()+": "))
		return
	}
	elsewhere := filepath.Dir(d.Pos.Filename) != dir
	for _, call := range slices.Backward(d.Chain) {
		if pos := r.find(call.Pos); pos.IsValid() {
			r.Reportf(pos, "%s", d)
			return
		}
		elsewhere = elsewhere && filepath.Dir(call.Pos.Filename) != dir
	}
	// The rest of the directory, such as its external tests, has a pass of its own.
	if elsewhere {
		r.Reportf(r.directive, "%s", d)
	}
}

func (r reporter) find(p token.Position) token.Pos {
	f := r.files[p.Filename]
	if f == nil || p.Line < 1 || p.Line > f.LineCount() {
		return token.NoPos
	}
	return f.Pos(min(f.Offset(f.LineStart(p.Line))+max(p.Column-1, 0), f.Size()))
}
