package kage

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed helpers.kage
var helperText string

// A reference is $NAME for a helper, $T for the variant or $Zero for that uniform.
var reference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(T|Zero|[a-z]\w*)`) })

// helpers holds the text of each helper, with its comment.
var helpers = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for text := range strings.SplitSeq(strings.ReplaceAll(helperText, "\r\n", "\n"), "\n\n") {
		if comment, rest, found := strings.Cut(text, "func $"); found {
			name, rest, _ := strings.Cut(rest, "(")
			all[name] = comment + "func $F(" + strings.TrimSpace(rest)
		}
	}
	return all
})

// isGeneric reports whether a helper has variants.
func isGeneric(name string) bool { return strings.Contains(helpers()[name], "$T") }

// helper defines a helper and those that it calls, and returns its name. The variant is a type or an image's index.
func (w *writer) helper(name, variant string) string {
	key := [2]string{name, variant}
	if defined := w.defined[key]; defined != "" {
		return defined
	}
	if helpers()[name] == "" {
		panic("Kage has no " + name)
	}
	text := reference().ReplaceAllStringFunc(helpers()[name], func(ref string) string {
		switch ref {
		case "$T":
			return variant
		case "$Zero":
			return w.zeroUniform()
		}
		return w.helper(ref[1:], variant)
	})
	// The first image is the one in whose space all are addressed.
	text = strings.NewReplacer("0AtFromSrc0Pos", "0At", "0UnsafeAtFromSrc0Pos", "0UnsafeAt").Replace(text)
	if isGeneric(name) && variant != "float" {
		name += "_" + variant
	}
	w.defined[key] = w.Helper(name, text)
	return w.defined[key]
}

func (w *writer) zeroUniform() string {
	if w.zero == "" {
		w.zero = w.Names.Global("Zero")
		w.DefineGlobal("var " + w.zero + " vec2 // no host sets it, and no driver knows that")
	}
	return w.zero
}
