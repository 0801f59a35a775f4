package typesys

import (
	"fmt"
	"slices"
	"strings"
)

// nearest returns the known word that is the fewest edits from word, and how many.
func nearest(word string, known []string) (best string, edits int) {
	const longest = 40 // more than any known word, and it bounds the work
	word = strings.ToLower(word[:min(len(word), longest)])
	for _, k := range known {
		if d := distance(word, k); best == "" || d < edits {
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
}

// defaults holds the words of shading languages for what needs no tag here.
var defaults = map[string]string{
	"uniform":  "plain data is a uniform buffer",
	"readonly": `a slice or a storage texture is read-only, and so is one value tagged "storage"`,
	"smooth":   "a float is interpolated with perspective",
	"std140":   "the layout is Go's", "std430": "the layout is Go's",
}

// didYouMean returns the end of a message about an unknown word.
func didYouMean(word string, known []string) string {
	best := synonyms[strings.ToLower(word)]
	if !slices.Contains(known, best) {
		best = strings.ToLower(word) + "unorm" // as in GLSL's rgba8
	}
	if !slices.Contains(known, best) {
		best, _ = nearest(word, known)
	}
	return fmt.Sprintf("did you mean %q?", best)
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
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
