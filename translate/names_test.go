package translate_test

import (
	"fmt"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// Neither the MSL nor the stand-in that checks it may trip over a name. The likeliest are the stand-in's own words.
func TestAnyNameSuitsMetal(t *testing.T) {
	words := map[string]bool{"linux": true, "unix": true, "my_cast": true}
	for _, pattern := range []string{"include/*", "attribute.go", "declaration.go", "translate.go"} {
		for _, text := range readAll(t, "../internal/testing/metal/"+pattern) {
			for _, word := range regexp.MustCompile(`\b[A-Za-z_]\w*`).FindAllString(regexp.MustCompile(`//.*`).ReplaceAllString(text, ""), -1) {
				words[word] = token.IsIdentifier(word) && !slices.Contains([]string{"_", "init", "int32", "F", "R"}, word)
			}
		}
	}
	maps.DeleteFunc(words, func(_ string, usable bool) bool { return !usable })
	for kind, c := range map[string]struct{ decl, use string }{
		"function": {"func $(θ int32) int32 { return θ * θ }", "θ = $(θ)"},
		"table":    {"var $ = [2]int32{1, 2}", "θ += $[θ&1]"},
		"type":     {"type $ struct{ $ [2]int32 }", "{ $ := ${[2]int32{θ, 1}}; θ += $.$[θ&1] }"},
	} {
		t.Run(kind, func(t *testing.T) {
			var decls, uses strings.Builder
			for _, word := range slices.Sorted(maps.Keys(words)) {
				fmt.Fprintln(&decls, strings.ReplaceAll(c.decl, "$", word))
				fmt.Fprintln(&uses, strings.ReplaceAll(c.use, "$", word))
			}
			cfg := withSource(t, decls.String()+"func α(θ int32) int32 {\n"+uses.String()+"return θ }", "r.D[0] = α(r.D[1])")
			cfg.Targets = []shader.Target{shader.MSL}
			result, err := translate.Compile(t.Context(), cfg, "./testdata/double")
			toolchain.Check(t, err)
			toolchain.Check(t, metal.Check(result.Entries[0].Module.MSL))
		})
	}
}
