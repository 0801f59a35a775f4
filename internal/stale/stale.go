// Package stale tells whether generated files are what the compiler would write now.
package stale

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shadergen/shadergen/internal/flags"
	"github.com/shadergen/shadergen/internal/stamp"
	"github.com/shadergen/shadergen/translate"
)

// IsCurrent reports whether f is on disk already. Text may have been checked out with CRLF, or saved with a byte order mark.
func IsCurrent(f translate.File) bool {
	old, err := os.ReadFile(f.Path)
	if utf8.Valid(f.Data) && !bytes.Contains(f.Data, []byte("\r")) && !bytes.Contains(f.Data, []byte{0}) {
		old = bytes.ReplaceAll(bytes.TrimPrefix(old, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	}
	return err == nil && bytes.Equal(old, f.Data)
}

// A File is a generated Go file that is out of date.
type File struct {
	Path, Source string
	Err          error // the errors in the source, if it cannot be generated again
}

// String says what is wrong, and what to do.
func (f File) String() string {
	if f.Err != nil {
		return fmt.Sprintf("%s may be out of date, as its package no longer compiles to shaders: mend this, and run go generate\n%v", filepath.Base(f.Path), f.Err)
	}
	return filepath.Base(f.Path) + " is out of date: run go generate"
}

// Find returns the generated Go files among paths that are out of date. It compiles the package in
// build.Dir with the flags that each records, and the Tags and Overlay of build. It passes over a
// file that it cannot judge, as when there is no go command.
func Find(ctx context.Context, build translate.Config, paths []string) (found []File) {
	type outcome struct {
		*translate.Result
		err error
	}
	byFlags := map[string]outcome{}
	for _, path := range paths {
		f := File{Path: path, Source: stamp.SourceOf(path)}
		if f.Source == "" {
			continue
		}
		text, err := os.ReadFile(path)
		recorded := stamp.Flags(text)
		cfg := translate.Config{Dir: build.Dir, Tags: build.Tags, Overlay: build.Overlay}
		fs := flag.NewFlagSet("", flag.ContinueOnError)
		fs.SetOutput(io.Discard)
		flags.BindFlavor(fs, &cfg)
		if flags.Bind(fs, &cfg); err != nil || fs.Parse(recorded) != nil {
			continue
		}
		key := strings.Join(recorded, " ")
		now, known := byFlags[key]
		if !known {
			now.Result, now.err = translate.Compile(ctx, cfg)
			byFlags[key] = now
		}
		if _, inSource := errors.AsType[translate.Diagnostics](now.err); inSource {
			f.Err = now.err
			found = append(found, f)
		} else if now.err == nil && differs(now.Result, path) {
			found = append(found, f)
		}
	}
	return found
}

// differs reports whether writing r would change or remove the file at path, or the guard beside it.
func differs(r *translate.Result, path string) bool {
	source, label := stamp.Split(path)
	concerns := func(other string) bool {
		return other == stamp.OutputFor(source, label) || other == stamp.GuardFor(source, label)
	}
	return slices.ContainsFunc(r.Obsolete, concerns) ||
		slices.ContainsFunc(r.Files, func(f translate.File) bool { return concerns(f.Path) && !IsCurrent(f) })
}
