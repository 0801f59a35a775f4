// Package randprog makes random, well-typed Go shaders from a seed, and shrinks
// those that show a fault.
//
// A program is one compute shader with the declarations that it needs. It never
// panics, always ends, and uses floats only for small whole
// numbers, so every correct executor gives exactly the same results. Each
// invocation writes only its own part of the buffers.
//
// The generator is a few tables of rules. To cover a new part of Go, add a row:
// it is then counted by [Program.Features] and shrunk like the rest.
package randprog

import (
	"fmt"
	"go/format"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A program is one workgroup of this many invocations, and each of its slices has this many elements.
const (
	invocations = 16
	elements    = 64
)

const gpuPath = "github.com/shadergen/shadergen/runtime/gpu"

// A Program is a generated shader, or a shrunk form of one.
type Program struct {
	Seed  uint64
	decls []decl // the entry point is the last
	edits edits
}

// A decl is a top-level declaration. Its name ends in @, which stands for the
// suffix that tells programs in one package apart.
type decl struct {
	name string
	*node
}

// Generate returns the program for a seed. Every fourth tries struct layouts,
// and the others the language.
func Generate(seed uint64) *Program {
	g := newGenerator(seed)
	if seed%4 == 3 {
		g.layoutEntry()
	} else {
		g.entry(seed%4 == 0)
	}
	return &Program{Seed: seed, decls: g.decls}
}

var (
	topName = regexp.MustCompile(`\w+@`)
	label   = regexp.MustCompile(`L\d+:\n`)
)

// reached returns the declarations that the entry point needs.
func (p *Program) reached() []decl {
	needed := map[string]bool{}
	var need func(name string)
	need = func(name string) {
		if needed[name] {
			return
		}
		needed[name] = true
		for _, d := range p.decls {
			if d.name == name {
				for _, other := range topName.FindAllString(p.edits.text(d.node), -1) {
					need(other)
				}
			}
		}
	}
	need(p.decls[len(p.decls)-1].name)
	return slices.DeleteFunc(slices.Clone(p.decls), func(d decl) bool { return !needed[d.name] })
}

// text returns the unformatted file.
func (p *Program) text(pkg, suffix string) string {
	var b strings.Builder
	for _, d := range p.reached() {
		p.edits.write(&b, d.node)
		b.WriteString("\n\n")
	}
	body := b.String()
	body = label.ReplaceAllStringFunc(body, func(l string) string {
		if strings.Contains(body, " "+strings.Replace(l, ":", "", 1)) {
			return l
		}
		return "" // Go refuses a label that nothing jumps to
	})
	imports := fmt.Sprintf("import %q\n", gpuPath)
	for _, lib := range []string{"sync/atomic", "math/bits", "math"} {
		if strings.Contains(body, path.Base(lib)+".") {
			imports = fmt.Sprintf("import %q\n", lib) + imports
		}
	}
	return fmt.Sprintf("package %s\n\n%s\n%s", pkg, imports, strings.ReplaceAll(body, "@", suffix))
}

// Source returns the program as a file of package pkg. Every top-level name
// ends in suffix, and the entry point is "Shader" + suffix.
func (p *Program) Source(pkg, suffix string) []byte {
	text := []byte(p.text(pkg, suffix))
	if formatted, err := format.Source(text); err == nil {
		return formatted
	}
	return text // whoever compiles it reports the error, with its position
}

// Features counts the program's uses of each of [AllFeatures].
func (p *Program) Features() map[string]int {
	counts := map[string]int{}
	for _, d := range p.reached() {
		p.edits.walk(d.node, func(n *node) bool {
			for _, f := range n.features {
				counts[f]++
			}
			return true
		})
	}
	return counts
}

// AllFeatures lists all that the generator is meant to exercise.
func AllFeatures() []string {
	all := slices.Concat(detailFeatures, operatorFeatures(), layoutFeatures())
	for _, use := range libraryUses {
		all = append(all, use.feature)
	}
	for _, table := range newGenerator(0).rules {
		for _, r := range table {
			all = append(all, r.feature)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// detailFeatures are those that are not a rule of their own.
var detailFeatures = []string{
	"labelled break", "labelled continue", "break", "continue", "fallthrough", "else",
	"break out of range over function", "return out of range over function",
	"nested literal", "keyed literal", "partial literal", "promoted field", "promoted method",
	"named results", "bare return", "value method", "pointer method",
	"pointer to local", "pointer to field", "pointer to element", "pointer to buffer",
	"pointer argument", "slice argument", "function argument", "interface argument",
	"returned pointer", "returned slice", "returned closure", "write to captured variable",
}
