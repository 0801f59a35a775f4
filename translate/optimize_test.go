package translate_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// The corpus shows that optimized code is right. These show that it is optimized, by what its MSL lacks.
func TestOptimizations(t *testing.T) {
	const prelude = `import "github.com/shadergen/shadergen/runtime/gpu"
type shape interface{ area() int32 }
type square int32
type circle struct{ r int32 }
func (s square) area() int32 { return int32(s * s) }
func (c *circle) area() int32 { return 3 * c.r * c.r }
func count(n int32) func(func(int32) bool) { return func(yield func(int32) bool) { for i := range n { if !yield(i) { return } } } }
func bump(p *int32) { *p++ }
var _ gpu.Vec2`
	for _, c := range []struct{ name, body, absent, present string }{
		{"range needs no check", "for i := range r.D { r.D[i]++ }", `if \(`, `for \(int i = 0; .*; i\+\+\)`},
		{"nor does counting down", "for i := len(r.D) - 1; i >= 0; i-- { r.D[i]++ }", `if \(`, `for \(`},
		{"nor a neighbour", "for i := 1; i < len(r.D); i++ { r.D[i] += r.D[i-1] }", `if \(`, `for \(`},
		{"nor a callee", "for i := range r.D { bump(&r.D[i]) }", `if \(`, `void bump\(`},
		{"nor a masked index", "for i, x := range r.D { t := [4]int32{5, 6, 7, 9}; r.D[i] = t[x&3] }", `min\(|if \(`, `constant array<int, 4>`},
		{"an unknown index is checked", "for _, x := range r.D { r.D[x] = 1 }", `^$`, `if \(`},
		{"a masked shift needs no guard", "for i, x := range r.D { r.D[i] = 1 << (x & 31) }", `\?`, `<<`},
		{"a remainder of an index is plain", "for i := range r.D { r.D[i] = int32(i % 7) }", ` / `, `% 7`},
		{"constants fold", "for i := range r.D { v := gpu.V3(3, 0, 4); r.D[i] = int32(v.Len()) }", `length\(|float3`, `= 5;`},
		{"a struct is taken apart", "for i := range r.D { var c circle; for range i { c.r += 2 }; r.D[i] = c.r }", `struct circle`, `c_r`},
		{"an iterator is a loop", "for i := range r.D { for j := range count(9) { if j == r.D[i] { break }; r.D[i]++ } }", `bool|jump`, `i_1 < 9`},
		{"a chosen type needs no tag", "for i, x := range r.D { var s shape = square(x); if x > 0 { s = &circle{x} }; r.D[i] = s.area() }", `kind`, `circle_area\(`},
		{"an array that a loop fills is not zeroed", "for i, x := range r.D { var a [9]int32; for j := range a { a[j] = x * int32(j) }; r.D[i] = a[x&7] }", `\{\}|= 0;\n`, `array<int, 9> a;`},
		{"unless an element is left out", "for i, x := range r.D { var a [9]int32; for j := range 8 { a[j] = x * int32(j) }; r.D[i] = a[x&15] }", `9> a;`, `9> a = `},
		{"dead code goes", "for i := range r.D { x := r.D[i] * 77; if i < 0 { r.D[i] = x } else { r.D[i] = 1 } }", `77`, `= 1;`},
	} {
		t.Run(c.name, func(t *testing.T) {
			cfg := withSource(t, prelude, c.body)
			cfg.Targets = []shader.Target{shader.MSL}
			result, err := translate.Compile(t.Context(), cfg, "./testdata/double")
			if err != nil {
				t.Fatal(err)
			}
			code := strings.TrimSpace(result.Entries[0].Module.MSL)
			if regexp.MustCompile(c.absent).MatchString(code) || !regexp.MustCompile(c.present).MatchString(code) {
				t.Errorf("want %q and not %q in\n%s", c.present, c.absent, code)
			}
		})
	}
}
