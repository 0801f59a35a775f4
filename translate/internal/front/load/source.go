package load

import (
	"bytes"
	"errors"
	"go/token"
	"os"
	"strings"
	"sync"

	"github.com/shadergen/shadergen/internal/stamp"
)

// A source is the text of a Go file.
type source struct {
	path      string
	text      []byte // of a generated file, only up to its package clause
	err       error  // from reading it
	generated bool

	trees [withComments + 1]struct {
		sync.Once
		*syntax
	}
}

func (s *source) isTest() bool { return strings.HasSuffix(s.path, "_test.go") }

func (s *source) start() token.Position { return token.Position{Filename: s.path, Line: 1, Column: 1} }

// read returns the file at path, which it reads once.
func (w *Workspace) read(path string) *source {
	w.files.Lock()
	if w.sources[path] == nil {
		w.sources[path] = sync.OnceValue(func() *source { return readSource(path, w.cfg.Overlay[path]) })
	}
	get := w.sources[path]
	w.files.Unlock()
	return get()
}

func readSource(path string, overlay []byte) *source {
	s := &source{path: path, text: overlay}
	if s.text == nil {
		s.text, s.err = os.ReadFile(path)
	}
	s.text = bytes.TrimPrefix(s.text, []byte("\ufeff"))
	// One that has just vanished was removed by another run.
	if s.generated = stamp.SourceOf(path) != "" && (s.err == nil && stamp.IsGenerated(s.text) || errors.Is(s.err, os.ErrNotExist)); s.generated {
		s.text = bytes.Clone(throughClause(s.text))
	}
	return s
}

// throughClause returns text up to the end of the line of its package clause, or nil.
func throughClause(text []byte) []byte {
	end := 0
	for line := range bytes.Lines(text) {
		if end += len(line); bytes.HasPrefix(line, []byte("package ")) {
			return text[:end]
		}
	}
	return nil
}

// tree parses s, once for each depth, and gives it positions of its own.
func (w *Workspace) tree(s *source, depth parseDepth) *syntax {
	t := &s.trees[depth]
	t.Do(func() {
		w.files.Lock()
		base := w.nextPos
		w.nextPos += len(s.text) + 1
		w.files.Unlock()
		t.syntax = parse(base, s, depth).addTo(w.Fset)
	})
	return t.syntax
}
