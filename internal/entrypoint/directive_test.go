package entrypoint

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

var directiveCases = map[string]string{
	"//shader:vertex \r":                     "&{vertex [] false []} <nil>",
	"//shader:fragment\tearly_tests":         "&{fragment [] true []} <nil>",
	"//shader:compute  8, lib.N 0x2 // why":  "&{compute [8 lib.N 0x2] false []} <nil>",
	"// shader: the part that runs on a GPU": "<nil> <nil>",
	"// Shader: vertex colours are linear":   "<nil> <nil>",
	"// shader vertex":                       "<nil> <nil>",
	"//\t//shader:vertex":                    "<nil> <nil>",
	"//shared:compute 1":                     `write "//shader:compute 1"`,
	"// shader:compute 64":                   `write "//shader:compute 64"`,
	"// shader:compute":                      `write "//shader:compute"`,
	"//Shader:Vertex":                        `write "//shader:vertex"`,
	"//shader: fragment":                     `write "//shader:fragment"`,
	"//shader vertex":                        `write "//shader:vertex"`,
	"//shadergen:vertex":                     `write "//shader:vertex"`,
	"/* shader:vertex */":                    `write "//shader:vertex"`,
	"//shader:Compute 1":                     `did you mean "compute"?`,
	"//shader:pixel":                         `did you mean "fragment"?`,
	"//shader:kernel 1":                      `did you mean "compute"?`,
	"//shader-compute 8":                     `write "//shader:compute 8"`,
	"// shader-vertex pairs are linked":      "<nil> <nil>",
	"//go:shader compute 8":                  "is not a directive",
	"// +shader:vertex":                      "is not a directive",
	"//go:generate shadergen":                "<nil> <nil>",
	"// +build shader":                       "<nil> <nil>",
	"//shader:skip wgsl, msl // why":         "&{ [] false [wgsl msl]} <nil>",
	"//shader:skip":                          "takes the targets",
	"//shader:skp wgsl":                      `did you mean "skip"?`,
	"// shader:skip wgsl":                    `write "//shader:skip wgsl"`,
	"// Shader: skip the rest":               "<nil> <nil>",
	"//shader:compute":                       "one to three numbers",
	"//shader:compute 1 1 1 1":               "one to three numbers",
	"//shader:compute 8x8":                   "separate sizes with spaces",
	"//shader:vertex main":                   "takes no arguments",
	"//shader:fragment early":                "only option",
	"// shader:compute 8x8":                  "is not a directive",
}

func TestParseDirective(t *testing.T) {
	for text, want := range directiveCases {
		if got := fmt.Sprintln(ParseDirective(text)); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// FuzzParseDirective checks that no //shader: line is ignored, and that
// whatever is accepted means the same when written plainly.
func FuzzParseDirective(f *testing.F) {
	for text := range directiveCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text, _, _ = strings.Cut(text, "\n")
		d, err := ParseDirective(text)
		if d == nil {
			if rest, ok := strings.CutPrefix(text, "//shader:"); ok && err == nil && strings.TrimLeft(rest, " \t\f\r") == rest {
				t.Errorf("%q was ignored", text)
			}
			return
		}
		if d.Skip != nil {
			return
		}
		plain := fmt.Sprintf("//shader:%s %s%s", d.Stage, strings.Join(d.Size, " "), map[bool]string{true: "early_tests"}[d.EarlyTests])
		if again, err := ParseDirective(plain); err != nil || !reflect.DeepEqual(d, again) {
			t.Errorf("%q gave %v, and %q gave %v, %v", text, d, plain, again, err)
		}
	})
}
