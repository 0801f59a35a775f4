package cfamily

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A Namer turns Go's names into identifiers. No name that it gives hides
// another, so a declaration cannot change what any expression means.
type Namer struct {
	reserved func(string) bool
	live     map[string]bool
	given    map[string]bool // ever, since a global may be named after the locals that it must not meet
	suffix   map[string]int  // the last one tried for each stem, within this function
	scopes   [][]string
}

// NewNamer returns a namer that avoids the reserved names.
func NewNamer(reserved func(string) bool) *Namer {
	return &Namer{reserved: reserved, live: map[string]bool{}, given: map[string]bool{}, suffix: map[string]int{}}
}

// Global returns a name for the rest of the file: the first hint that is free, or else one like the first.
func (n *Namer) Global(hints ...string) string { return n.pick(n.given, hints) }

// Local returns a name that is free again after the current block. With no hint, it is a temporary's.
func (n *Namer) Local(hint string) string {
	if hint == "" {
		return n.scoped(n.numbered(n.live, "t"))
	}
	return n.scoped(n.pick(n.live, []string{hint}))
}

func (n *Namer) pick(taken map[string]bool, hints []string) string {
	for _, hint := range hints {
		if name := identifier(hint); !taken[name] && !n.reserved(name) {
			return n.take(name)
		}
	}
	stem := identifier(hints[0])
	if n.reserved(stem + "_0") { // it is the prefix that is reserved
		stem = "v_" + stem
	} else if n.reserved(stem) && !taken[stem+"_"] && !n.reserved(stem+"_") {
		return n.take(stem + "_")
	}
	return n.numbered(taken, stem+"_")
}

func (n *Namer) numbered(taken map[string]bool, stem string) string {
	for {
		n.suffix[stem]++
		if name := stem + strconv.Itoa(n.suffix[stem]); !taken[name] && !n.reserved(name) {
			return n.take(name)
		}
	}
}

func (n *Namer) take(name string) string {
	n.live[name], n.given[name] = true, true
	return name
}

func (n *Namer) scoped(name string) string {
	top := &n.scopes[len(n.scopes)-1]
	*top = append(*top, name)
	return name
}

func (n *Namer) open() { n.scopes = append(n.scopes, nil) }

func (n *Namer) close() {
	last := len(n.scopes) - 1
	for _, name := range n.scopes[last] {
		delete(n.live, name)
	}
	if n.scopes = n.scopes[:last]; last == 0 {
		clear(n.suffix)
	}
}

var greek = strings.Fields("alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega")

// maxHint keeps a name within the 1,024 characters that GLSL takes, however its letters are spelled.
const maxHint = 256

// identifier returns hint in ASCII letters, digits and single inner underscores, starting with a letter.
func identifier(hint string) string {
	hint = hint[:min(len(hint), maxHint)]
	if hint != "" && hint[0] > '9' && !strings.ContainsFunc(hint, func(r rune) bool { return !isAlnum(r) }) {
		return hint
	}
	var b strings.Builder
	for _, r := range hint {
		switch lower := unicode.ToLower(r); {
		case isAlnum(r):
			b.WriteRune(r)
		case 'α' <= lower && lower <= 'ω':
			name := greek[lower-'α']
			if lower != r {
				name = strings.ToUpper(name[:1]) + name[1:]
			}
			b.WriteString(name)
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			fmt.Fprintf(&b, "u%04x", r)
		default:
			b.WriteByte(' ')
		}
	}
	name := strings.Join(strings.Fields(b.String()), "_")
	if name == "" || name[0] <= '9' {
		return "v" + name
	}
	return name
}

func isAlnum(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}

// Words returns the set of the words in text.
func Words(text string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

// Pattern returns a test for the names that match a regular expression. It compiles
// that when it is first asked, and remembers its answers, as most names recur in every shader.
func Pattern(expr string) func(name string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
	var answers sync.Map
	return func(name string) bool {
		matches, known := answers.Load(name)
		if !known {
			matches, _ = answers.LoadOrStore(name, compiled().MatchString(name))
		}
		return matches.(bool)
	}
}
