package load

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"
	"unicode/utf8"
)

// A shader reaches few of a package's functions. So those are only located, by matching brackets,
// and each is parsed when it is reached. Whatever looks unusual is left to the parser.
// That saves a millisecond for each thousand lines of host code, which is most of a run on a large package.

// A skipped function is one that has not been parsed.
type skipped struct {
	start, end int // from its keyword to the end of its last line
	name       int // the offset of its name
	recv       string
}

// skim returns text with its functions, and the comments above them, turned into
// spaces. It returns nil if the brackets do not match, or if positions are redirected.
func skim(text []byte) (rest []byte, funcs []skipped) {
	if bytes.Contains(text, []byte("//line ")) || bytes.Contains(text, []byte("/*line ")) {
		return nil, nil
	}
	rest = bytes.Clone(text)
	for from := 0; from < len(text); {
		start, end, closed := nextDeclaration(text, from)
		if end < 0 {
			return nil, nil
		}
		if fn, ok := functionAt(text, start, end); ok && closed {
			funcs = append(funcs, fn)
			for i, c := range text[from:end] {
				if c != '\n' {
					rest[from+i] = ' '
				}
			}
		}
		from = end
	}
	return rest, funcs
}

// nextDeclaration returns the span from the first token after from to the first
// end of a line outside brackets, and whether that is one declaration that ends
// with a brace. The end is negative if there is a syntax error on the way.
func nextDeclaration(text []byte, from int) (start, end int, closed bool) {
	start, depth, several := len(text), 0, false
	for i := from; i < len(text); i++ {
		c := text[i]
		switch c {
		case ' ', '\t', '\r':
			continue
		case '\n':
			if depth == 0 && start < i {
				return start, i, closed && !several
			} else if depth > 0 && bytes.HasPrefix(text[i:], []byte("\nfunc ")) {
				return start, -1, false
			}
			continue
		case '/':
			if after := endOfComment(text, i); after != i {
				if i = after - 1; after < 0 {
					return start, -1, false
				}
				several = several || depth == 0 && start < i && text[i] == '/' // it may hide the end of a line
				continue
			}
		case '"', '\'', '`':
			start, i = min(start, i), closingQuote(text, i)
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case ';':
			several = several || depth == 0
		}
		if i < 0 || depth < 0 {
			return start, -1, false
		}
		start, closed = min(start, i), c == '}'
	}
	if depth > 0 {
		return start, -1, false
	}
	return start, len(text), closed && !several
}

// endOfComment returns the offset after the comment at i: i if there is none, and -1 if it never ends.
func endOfComment(text []byte, i int) int {
	switch {
	case bytes.HasPrefix(text[i:], []byte("//")):
		if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
			return i + n
		}
		return len(text)
	case bytes.HasPrefix(text[i:], []byte("/*")):
		if n := bytes.Index(text[i+2:], []byte("*/")); n >= 0 {
			return i + n + len("/**/")
		}
		return -1
	}
	return i
}

// closingQuote returns the offset of the quote that matches the one at i, or -1.
func closingQuote(text []byte, i int) int {
	quote := text[i]
	for i++; i < len(text); i++ {
		switch c := text[i]; {
		case c == quote:
			return i
		case quote == '`':
		case c == '\\':
			i++
		case c == '\n':
			return -1
		}
	}
	return -1
}

// functionAt reads the receiver and name of a function that is written as gofmt would.
func functionAt(text []byte, start, end int) (fn skipped, ok bool) {
	head, ok := bytes.CutPrefix(text[start:end], []byte("func "))
	if !ok || start < len(stubClause) {
		return fn, false
	}
	if inside, isMethod := bytes.CutPrefix(head, []byte("(")); isMethod {
		var recv []byte
		recv, head, _ = bytes.Cut(inside, []byte(") "))
		if name := leadingWord(recv); bytes.HasPrefix(recv[len(name):], []byte(" ")) {
			recv = recv[len(name)+1:]
		}
		recv = bytes.TrimPrefix(recv, []byte("*"))
		if fn.recv = string(leadingWord(recv)); fn.recv == "" || len(recv) > len(fn.recv) && recv[len(fn.recv)] != '[' {
			return fn, false
		}
	}
	name := leadingWord(head)
	fn.start, fn.end, fn.name = start, end, end-len(head)
	return fn, token.IsIdentifier(string(name)) && len(head) > len(name) && strings.IndexByte("([", head[len(name)]) >= 0
}

// leadingWord returns the letters and digits with which text starts.
func leadingWord(text []byte) []byte {
	for i, c := range text {
		if c < utf8.RuneSelf && c != '_' && (c|' ' < 'a' || c|' ' > 'z') && (c < '0' || c > '9') {
			return text[:i]
		}
	}
	return text
}

// parseSkipped gives d the syntax of its function, or else its syntax error.
func (d *decl) parseSkipped() {
	f, fn := d.file, d.skipped
	d.skipped = nil
	tree, _, err := parseAt(int(f.FileStart)+fn.start-len(stubClause), f.path, append([]byte(stubClause), f.text[fn.start:fn.end]...), 0)
	if err != nil {
		e := syntaxError(f.source, err)
		e.Pos = f.lines.Position(f.FileStart + token.Pos(fn.start+e.Pos.Offset-len(stubClause)))
		d.tok, d.headErrs = token.ILLEGAL, append(d.headErrs, e)
		return
	}
	node := tree.Decls[0].(*ast.FuncDecl)
	d.node, d.names = node, []*ast.Ident{node.Name}
}
