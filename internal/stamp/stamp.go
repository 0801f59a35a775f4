// Package stamp knows what ties a generated Go file to its origin: its name, and the line that records its flags.
package stamp

import (
	"bytes"
	"strings"
)

const prefix = "// Flags: "

// Line returns the comment that records flags, none of which has a space in it.
func Line(flags []string) string { return prefix + strings.Join(flags, " ") }

// Flags returns the flags that a generated file records. With the defaults there are none.
func Flags(file []byte) []string {
	for line := range bytes.Lines(file) {
		if rest, ok := bytes.CutPrefix(line, []byte(prefix)); ok {
			return strings.Fields(string(rest))
		}
		if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
	}
	return nil
}

const (
	suffix     = "_shadergen.go"
	testSuffix = "_shadergen_test.go"
	guardMark  = ".tags" // which stands before either
)

// OutputFor returns the path of the file that is generated from a source file.
func OutputFor(source string) string { return sibling(source, "") }

// GuardFor returns the path of the file that stops a build which selects other files than the output of source was compiled from.
func GuardFor(source string) string { return sibling(source, guardMark) }

func sibling(source, mark string) string {
	if base, ok := strings.CutSuffix(source, "_test.go"); ok {
		return base + mark + testSuffix
	}
	return strings.TrimSuffix(source, ".go") + mark + suffix
}

// SourceOf undoes OutputFor and GuardFor. It returns "" for a path that they cannot give.
func SourceOf(output string) string {
	if base, ok := strings.CutSuffix(output, testSuffix); ok {
		return strings.TrimSuffix(base, guardMark) + "_test.go"
	}
	if base, ok := strings.CutSuffix(output, suffix); ok {
		return strings.TrimSuffix(base, guardMark) + ".go"
	}
	return ""
}
