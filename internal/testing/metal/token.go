package metal

import (
	"fmt"
	"regexp"
	"strings"
)

// A token is a word, number or sign of the source. A whole attribute list or
// preprocessor line is one token too.
type token struct {
	text  string
	blank string // the space and comments before it
	out   string // what clang gets in its place
	line  int
	match int // for a bracket, the index of its partner
}

func (t *token) isName() bool       { return t.text != "" && isLetter(t.text[0]) }
func (t *token) isAttributes() bool { return strings.HasPrefix(t.text, "[[") }
func (t *token) opens() bool        { return t.text == "(" || t.text == "[" || t.text == "{" }

func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }

var (
	blankPattern = regexp.MustCompile(`^(?:\s+|//.*|(?s:/\*.*?\*/))*`)
	tokenPattern = regexp.MustCompile(`^(?:[A-Za-z_]\w*|0[xX](?:[pP][-+]|[\w.])*|\.?\d(?:[eE][-+]|[\w.])*|` +
		`\[\[(?s:.*?)\]\]|#(?:\\\n|.)*|"(?:\\.|[^"\\\n])*"|::|->|&&|\|\||<<|[-+*/%&|^<=!]=|[-+*/%&|^<>=!~?:;,.(){}\[\]])`)
	partners = map[string]string{")": "(", "]": "[", "}": "{"}
)

// tokenize returns the tokens of source, with its brackets paired.
func tokenize(source string) ([]token, error) {
	var tokens []token
	var open []int
	for line := 1; ; {
		t := token{blank: blankPattern.FindString(source)}
		source = source[len(t.blank):]
		t.line = line + strings.Count(t.blank, "\n")
		if source == "" {
			break
		}
		if t.text = tokenPattern.FindString(source); t.text == "" {
			return nil, fmt.Errorf("line %d: unexpected %.1q", t.line, source)
		}
		source = source[len(t.text):]
		line = t.line + strings.Count(t.text, "\n")
		if t.out = t.text; t.text == "__restrict" {
			continue // a promise about aliasing, which spirv-cross writes and nothing here needs
		}
		if t.opens() {
			open = append(open, len(tokens))
		} else if partner, ok := partners[t.text]; ok {
			if len(open) == 0 || tokens[open[len(open)-1]].text != partner {
				return nil, fmt.Errorf("line %d: unmatched %s", t.line, t.text)
			}
			t.match, open = open[len(open)-1], open[:len(open)-1]
			tokens[t.match].match = len(tokens)
		}
		tokens = append(tokens, t)
	}
	if len(open) > 0 {
		return nil, fmt.Errorf("line %d: unmatched %s", tokens[open[0]].line, tokens[open[0]].text)
	}
	return tokens, nil
}

// A span is the tokens from one index up to another.
type span struct{ from, to int }

// at returns a token, or an empty one outside the file.
func (f *file) at(i int) *token {
	if i < 0 || i >= len(f.tokens) {
		return &token{}
	}
	return &f.tokens[i]
}

func (f *file) text(i int) string { return f.at(i).text }

// skip returns the index after a token or, if it opens a bracket, after its partner.
func (f *file) skip(i int) int {
	if f.at(i).opens() {
		return f.at(i).match + 1
	}
	return i + 1
}

// skipAngles returns the index after template arguments that start at i, or i if none do.
func (f *file) skipAngles(i int) int {
	if f.text(i) != "<" {
		return i
	}
	for j, depth := i, 0; ; j = f.skip(j) {
		switch f.text(j) {
		case "<":
			depth++
		case ">":
			if depth--; depth == 0 {
				return j + 1
			}
		case ";", "{", "}", ")", "]", "&&", "||", "?", "":
			return i
		}
	}
}

// until returns the index of the first of stops, or of the bracket that closes around i.
func (f *file) until(i int, stops set) int {
	for f.text(i) != "" && !stops[f.text(i)] && partners[f.text(i)] == "" {
		if f.at(i).isName() && f.lookup(i) == nil {
			i = f.skipAngles(i + 1)
		} else {
			i = f.skip(i)
		}
	}
	return i
}

// list splits what lies in the bracket at open by its commas.
func (f *file) list(open int) []span {
	var items []span
	for i := open + 1; i < f.at(open).match; {
		end := f.until(i, itemEnds)
		items = append(items, span{i, end})
		i = end + 1
	}
	return items
}

type set map[string]bool

func setOf(words string) set {
	s := set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

var (
	itemEnds      = setOf(", ;")
	statementEnds = setOf(";")
)
