package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"sync"

	"github.com/shadergen/shadergen/translate/internal/diag"
)

// A syntax is a file's tree, which holds no error, and what had to be left out of it.
type syntax struct {
	*ast.File
	lines   *token.File // nil if the tree is empty
	skipped []skipped
	broken  []brokenDecl
	fatal   diag.List // if it could not be read
}

// A brokenDecl is a top-level declaration with a syntax error.
type brokenDecl struct {
	*source // its text, comments included
	names   []*ast.Ident
	recv    string
	err     diag.Diagnostic
}

// A parseDepth says how much of a file is parsed.
type parseDepth int

const (
	skimmed parseDepth = iota // all but its functions
	whole
	withComments
)

// stubClause makes a file of a declaration.
const stubClause = "package p\n"

// parseAt parses text such that its first byte has the position base.
func parseAt(base int, path string, text []byte, mode parser.Mode) (*ast.File, *token.File, error) {
	fset := token.NewFileSet()
	if base > fset.Base() {
		fset.AddFile("", base-1, 0)
	}
	f, err := parser.ParseFile(fset, path, text, mode|parser.SkipObjectResolution)
	return f, fset.File(token.Pos(base)), err
}

// parse parses s for the positions from base on, which no other file may have.
func parse(base int, s *source, depth parseDepth) *syntax {
	var mode parser.Mode
	if depth == withComments || bytes.Contains(s.text, []byte("//go:embed")) {
		mode = parser.ParseComments
	}
	empty := &ast.File{Name: ast.NewIdent("_")}
	if s.err != nil {
		return &syntax{File: empty, fatal: diag.List{diag.Errorf(s.start(), "%v", s.err)}}
	}
	if depth == skimmed {
		if rest, funcs := skim(s.text); len(funcs) > 0 {
			if f, lines, err := parseAt(base, s.path, rest, mode); err == nil {
				return &syntax{File: f, lines: lines, skipped: funcs}
			}
		}
	}
	f, lines, err := parseAt(base, s.path, s.text, mode)
	if err == nil {
		return &syntax{File: f, lines: lines}
	}
	// The parser's own recovery lets one error swallow the declarations after it.
	text, broken := blankBroken(s)
	if f, lines, again := parseAt(base, s.path, text, mode); again == nil {
		return &syntax{File: f, lines: lines, broken: broken}
	}
	// The package clause or the imports are at fault, which spoils every declaration.
	out, start := &syntax{File: empty}, 0
	for _, end := range declarationStarts(s.text) {
		out.broken = append(out.broken, brokenAs(s.text[start:end], syntaxError(s, err)))
		start = end
	}
	return out
}

// addTo makes the positions of the tree known to fset.
func (s *syntax) addTo(fset *token.FileSet) *syntax {
	if s.lines != nil {
		fset.AddExistingFiles(s.lines)
	}
	return s
}

func syntaxError(s *source, err error) diag.Diagnostic {
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && len(list) > 0 {
		return diag.Errorf(list[0].Pos, "syntax error: %s", list[0].Msg)
	}
	return diag.Errorf(s.start(), "%v", err)
}

// lazyRegexp compiles a regular expression when it is first needed, which most runs never do.
func lazyRegexp(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

var (
	funcHead  = lazyRegexp(`(?m)^func[\s\pZ]*(?:\(\s*(?:[\pL\d_]+[\s*]+|\*)?([\pL\d_]+)[^)]*\))?[\s\pZ]*([\pL\d_]+)`)
	otherHead = lazyRegexp(`(?m)^(?:(?:type|var|const)[\s\pZ]+|\t)([\pL_][\pL\d_]*)`)
	groupHead = lazyRegexp(`(?m)^(?:type|var|const)\s*\(`)
)

// brokenAs makes out what a declaration that does not parse was meant to declare.
func brokenAs(chunk []byte, err diag.Diagnostic) brokenDecl {
	b := brokenDecl{source: &source{text: chunk}, err: err}
	if m := funcHead().FindSubmatch(chunk); m != nil {
		b.recv, b.names = string(m[1]), []*ast.Ident{ast.NewIdent(string(m[2]))}
		return b
	}
	n := 1
	if groupHead().Match(chunk) {
		n = -1
	}
	for _, m := range otherHead().FindAllSubmatch(chunk, n) {
		b.names = append(b.names, ast.NewIdent(string(m[1])))
	}
	return b
}

// blankBroken returns the text of s with each declaration that does not parse
// on its own turned into spaces.
func blankBroken(s *source) (text []byte, broken []brokenDecl) {
	text = bytes.Clone(s.text)
	starts := declarationStarts(text)
	for i, start := range starts[:len(starts)-1] {
		chunk := s.text[start:starts[i+1]]
		_, err := parser.ParseFile(token.NewFileSet(), s.path, stubClause+string(chunk), parser.SkipObjectResolution)
		if err == nil {
			continue
		}
		b := brokenAs(chunk, syntaxError(s, err))
		b.err.Pos.Line += bytes.Count(text[:start], []byte("\n")) - 1
		broken = append(broken, b)
		for j, c := range chunk {
			if c != '\n' {
				text[start+j] = ' '
			}
		}
	}
	return text, broken
}

// declarationStarts returns the offsets of the declarations that start in the
// first column, with their comments, and then the length of the text.
func declarationStarts(text []byte) (starts []int) {
	var scan scanner.Scanner
	f := token.NewFileSet().AddFile("", -1, len(text))
	scan.Init(f, text, nil, scanner.ScanComments)
	comments := -1
	for {
		pos, tok, _ := scan.Scan()
		offset := f.Offset(pos)
		atMargin := offset > 0 && text[offset-1] == '\n'
		if comments < 0 {
			comments = offset
		}
		switch {
		case tok == token.EOF:
			return append(starts, len(text))
		case atMargin && tok == token.COMMENT:
			continue
		case atMargin && (tok == token.FUNC || tok == token.TYPE || tok == token.VAR || tok == token.CONST):
			starts = append(starts, comments)
		}
		comments = -1
	}
}

// packageName returns the name in the package clause of s, or "".
func (s *source) packageName() string {
	f, err := parser.ParseFile(token.NewFileSet(), "", s.text, parser.PackageClauseOnly)
	if err != nil {
		return ""
	}
	return f.Name.Name
}
