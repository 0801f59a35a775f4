// Package suggest guesses which word of a tag, a directive or a flag the user meant.
package suggest

import (
	"fmt"
	"slices"
	"strings"
)

// Nearest returns the known word that is the fewest edits from word, and how many.
func Nearest(word string, known []string) (best string, edits int) {
	const longest = 40 // more than any known word, and it bounds the work
	word = strings.ToLower(word[:min(len(word), longest)])
	for _, k := range known {
		if d := Distance(word, k); best == "" || d < edits {
			best, edits = k, d
		}
	}
	return best, edits
}

// synonyms maps what shading languages call things to the words of tags and directives.
var synonyms = map[string]string{
	"pixel": "fragment", "frag": "fragment", "vert": "vertex", "kernel": "compute", "comp": "compute",
	"set": "group", "space": "group", "register": "binding", "loc": "location",
	"rw": "readwrite", "write": "writeonly", "buffer": "storage",
	"shared": "workgroup", "groupshared": "workgroup", "threadgroup": "workgroup",
	"push_constant": "push", "constant_id": "spec", "override": "spec",
	"sv_position": "position", "pos": "position", "nointerpolation": "flat",
	"read_write": "readwrite", "uav": "readwrite", "attribute": "location", "color": "location",
	"frag_depth": "depth", "sv_depth": "depth", "sv_coverage": "sample_mask", "psize": "point_size",
	"function_constant": "spec", "per_instance": "instance", "instanced": "instance",
}

// DidYouMean returns the end of a message about an unknown word: the known
// word that it is a synonym or a near miss of, or else all of them.
func DidYouMean(word string, known []string) string {
	word = strings.ToLower(word)
	best, edits := Nearest(word, known)
	if len(known) > 1 && (edits > min(len(word)/4+1, 2) || edits >= len(word)-1) {
		best = ""
	}
	for _, guess := range []string{synonyms[word], word + "unorm", best} { // GLSL has rgba8
		if slices.Contains(known, guess) {
			return fmt.Sprintf("did you mean %q?", guess)
		}
	}
	return "use one of " + strings.Join(known, ", ")
}

// Distance counts the insertions, deletions, changes and swaps that turn a into b.
func Distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-2][j-2])
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			}
		}
	}
	return d[len(a)][len(b)]
}
