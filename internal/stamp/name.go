package stamp

import (
	"go/build/constraint"
	"path/filepath"
	"regexp"
	"strings"
)

// A Flavor tells apart the Go files that several runs write for one source file.
// The zero Flavor is that of a package with one go:generate line.
type Flavor struct {
	Build  string // a build constraint for the file
	Suffix string // of the names of its values
}

// FlavorOf returns the flavor that a generated file records.
func FlavorOf(file []byte) (f Flavor) {
	for _, flag := range Flags(file) {
		switch name, value, _ := strings.Cut(flag, "="); name {
		case "-build":
			f.Build = value
		case "-suffix":
			f.Suffix = value
		}
	}
	return f
}

// Constraint parses f.Build. It returns nil if that is empty.
func (f Flavor) Constraint() (constraint.Expr, error) {
	if f.Build == "" {
		return nil, nil
	}
	return constraint.Parse("//go:build " + f.Build)
}

// IsIgnored reports whether no build would have the file, which is then not written.
func (f Flavor) IsIgnored() bool { return f.Build == "ignore" }

// Replaces reports whether a file of flavor f declares the same names as one of g, in a build that surely has both.
func (f Flavor) Replaces(g Flavor) bool {
	return f.Suffix == g.Suffix && (f.Build == "" || g.Build == "")
}

var (
	operators = strings.NewReplacer("!", " not ", "||", " or ")
	labelWord = regexp.MustCompile(`[\pL\d]+`)
	generated = regexp.MustCompile(`^(.*?)(?:\.tags)?_shadergen(?:\.([\pL\d-]+))?(_test)?\.go$`)
)

// Label returns what the names of f's files have to tell them from others, such as "sdl-not-debug".
func (f Flavor) Label() string {
	return strings.ToLower(strings.Join(labelWord.FindAllString(f.Suffix+" "+operators.Replace(f.Build), -1), "-"))
}

// OutputFor returns the path of the file that is generated from a source file.
func OutputFor(source, label string) string { return sibling(source, "", label) }

// GuardFor returns the path of the file that stops a build which selects other files than the output of source was compiled from.
func GuardFor(source, label string) string { return sibling(source, ".tags", label) }

// sibling puts the label after a dot, where the go command does not take it for an operating system.
func sibling(source, mark, label string) string {
	mark = strings.TrimSuffix(mark+"_shadergen."+label, ".")
	if base, ok := strings.CutSuffix(source, "_test.go"); ok {
		return base + mark + "_test.go"
	}
	return strings.TrimSuffix(source, ".go") + mark + ".go"
}

// Split undoes OutputFor and GuardFor. The source is "" for a path that they cannot give.
func Split(output string) (source, label string) {
	dir, name := filepath.Split(output)
	if !strings.Contains(name, "_shadergen") { // which spares most names the search
		return "", ""
	}
	if m := generated.FindStringSubmatch(name); m != nil {
		return dir + m[1] + m[3] + ".go", m[2]
	}
	return "", ""
}

// SourceOf returns the source that [Split] does.
func SourceOf(output string) string {
	source, _ := Split(output)
	return source
}
