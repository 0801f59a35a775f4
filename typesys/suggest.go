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
	"read_write": "readwrite", "uav": "readwrite", "attribute": "location", "color": "location",
	"frag_depth": "depth", "sv_depth": "depth", "sv_coverage": "sample_mask", "psize": "point_size",
	"function_constant": "spec", "per_instance": "instance", "instanced": "instance",
}

// needless holds the words of shading languages for what needs no tag here, and why.
var needless = map[string]string{
	"uniform": isUniform, "cbuffer": isUniform, "constant": isUniform,
	"readonly": isReadOnly, "read": isReadOnly, "const": isReadOnly,
	"smooth": isSmooth, "linear": isSmooth, "perspective": isSmooth, "center": isSmooth,
	"std140": isGoLayout, "std430": isGoLayout, "scalar": isGoLayout, "packed": isGoLayout,
	"column_major": "a matrix is an array of its columns",
	"in":           isByRole, "out": isByRole, "stage_in": isByRole, "varying": isByRole,
	"sampler": isByType, "texture": isByType,
	"highp": "every number has the precision of its Go type",
}

const (
	isUniform  = "plain data is a uniform buffer"
	isReadOnly = `a slice or a storage texture is read-only, and so is one value tagged "storage"`
	isSmooth   = "a float is interpolated with perspective"
	isGoLayout = "the layout is Go's"
	isByRole   = "a struct taken by value is the stage's input, and the result is its output"
	isByType   = "the field's type says what it binds"
)

// lacking holds the words of shading languages for what no tag here does, and what to do instead.
var lacking = map[string]string{
	"coherent": useAtomics, "globallycoherent": useAtomics, "volatile": useAtomics,
	"atomic":   `tag the field "readwrite" or "workgroup", and use the atomic functions of package gpu on it`,
	"restrict": "remove it",
	"layer":    "a shader cannot choose the layer that it draws to, so draw to each in turn",
	"viewport": oneViewport, "viewport_index": oneViewport,
	"offset": useBlanks, "packoffset": useBlanks, "align": useBlanks, "size": useBlanks, "stride": useBlanks,
	"row_major": "a matrix is an array of its columns, so transpose it",
	"mediump":   fullPrecision, "lowp": fullPrecision,
	"precise":       "an explicit conversion, as in float32(x*y), rounds where it stands",
	"index":         "for dual-source blending, use blend_src=",
	"cull_distance": `use "clip_distance"`,
	"builtin":       useContext, "vertex_id": useContext, "vertex_index": useContext, "instance_id": useContext,
	"instance_index": useContext, "front_facing": useContext, "sample_id": useContext, "sample_index": useContext,
}

const (
	useAtomics    = "invocations share memory through the atomic functions of package gpu, or within a workgroup across a Barrier"
	oneViewport   = "a shader cannot choose its viewport, so draw to each in turn"
	useBlanks     = isGoLayout + ", so pad with _ fields"
	fullPrecision = "every number has the precision of its Go type, so remove it"
	useContext    = "built-in inputs are the fields of a gpu.Vertex, gpu.Fragment or gpu.Invocation parameter"
)

// didYouMean returns the end of a message about an unknown word: the known
// word that it is a synonym or a near miss of, or else all of them.
func didYouMean(word string, known []string) string {
	word = strings.ToLower(word)
	best, edits := nearest(word, known)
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
