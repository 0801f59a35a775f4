package ir

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A scanner reads the text form line by line, and each line from the left. It panics with a syntaxError.
type scanner struct {
	lines []string
	line  int    // counting from 1
	rest  string // of that line
}

type syntaxError struct{ error }

func (s *scanner) fail(format string, args ...any) {
	panic(syntaxError{fmt.Errorf("line %d: %s", s.line, fmt.Sprintf(format, args...))})
}

// nextLine moves to the next line that holds more than a comment, and reports whether there is one.
func (s *scanner) nextLine() bool {
	if !s.atEnd() {
		s.fail("unexpected %q", s.rest)
	}
	for s.atEnd() && s.line < len(s.lines) {
		s.rest, s.line = strings.TrimSpace(s.lines[s.line]), s.line+1
	}
	return !s.atEnd()
}

func (s *scanner) atEnd() bool { return s.rest == "" || s.sees("//") }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.rest, prefix) }

func (s *scanner) skip(n int) string {
	text := s.rest[:n]
	s.rest = strings.TrimLeft(s.rest[n:], " \t")
	return text
}

func (s *scanner) accept(prefix string) bool {
	if !s.sees(prefix) {
		return false
	}
	s.skip(len(prefix))
	return true
}

func (s *scanner) expect(prefix string) {
	if !s.accept(prefix) {
		s.fail("want %q before %q", prefix, s.rest)
	}
}

var (
	wordPattern   = regexp.MustCompile(`^[\pL\pN_]+`)
	namePattern   = regexp.MustCompile(`^([\pL\pN_]+|"(\\.|[^"\\])*")(\.\d+)?`)
	numberPattern = regexp.MustCompile(`^-?\d[\d.]*(e[-+]?\d+)?`)
)

func (s *scanner) match(pattern *regexp.Regexp, what string) string {
	text := pattern.FindString(s.rest)
	if text == "" {
		s.fail("want %s before %q", what, s.rest)
	}
	return s.skip(len(text))
}

func (s *scanner) word() string { return s.match(wordPattern, "a word") }

func (s *scanner) integer() int {
	n, err := strconv.Atoi(s.word())
	s.check(err)
	return n
}

func (s *scanner) check(err error) {
	if err != nil {
		s.fail("%v", err)
	}
}

// name reads what a namer wrote, and returns it whole and as the thing's own name.
func (s *scanner) name(sigil string) (key, own string) {
	s.expect(sigil)
	key = s.match(namePattern, "a name")
	own = namePattern.FindStringSubmatch(key)[1]
	if text, err := strconv.Unquote(own); err == nil {
		return key, text
	}
	if '0' <= own[0] && own[0] <= '9' {
		return key, ""
	}
	return key, own
}

// list calls item for each of a list that is separated by commas, and reads the end.
func (s *scanner) list(end string, item func()) {
	for first := true; !s.accept(end); first = false {
		if !first {
			s.expect(",")
		}
		item()
	}
}

// lookUp reads a name that must have been declared.
func lookUp[T any](s *scanner, sigil string, declared map[string]*T) *T {
	key, _ := s.name(sigil)
	if declared[key] == nil {
		s.fail("%s%s is not declared", sigil, key)
	}
	return declared[key]
}

// enum reads the value from 0 to last that prints as the next word.
func enum[T interface {
	~uint8
	fmt.Stringer
}](s *scanner, last T) T {
	word := s.word()
	for v := range last + 1 {
		if v.String() == word {
			return v
		}
	}
	s.fail("unknown word %q", word)
	return 0
}
