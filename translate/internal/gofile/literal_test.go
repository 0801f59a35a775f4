package gofile

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
)

func TestTextMeansWhatItSays(t *testing.T) {
	for text, raw := range map[string]bool{
		"plain\n\tcode θ\n":          true,
		"`0\n` + evil + `\n":         false,
		"a\r\nb":                     false,
		"a\n\x00\xff\ufeff":          false,
		"a\n//go:generate rm -r .\n": false,
	} {
		w := new(writer)
		expr := string(w.fillIn(w.sourceCode(text)))
		got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, expr)
		if err != nil || constant.StringVal(got.Value) != text || strings.Contains(expr, "\n") != raw {
			t.Errorf("%q is written %s, which is %v, %v", text, expr, got.Value, err)
		}
	}
}

func TestImpliedByName(t *testing.T) {
	for name, want := range map[string][]string{
		"linux.go":              nil,
		"a_linux_b.go":          nil,
		"a_b_windows.go":        {"windows"},
		"a_js_wasm_test.go":     {"js", "wasm"},
		"a_amd64_linux.go":      {"linux"},
		"a_darwin.extra.go":     {"darwin"},
		"linux_linux_arm64.go":  {"linux", "arm64"},
		"a_test_linux_extra.go": nil,
	} {
		if got := impliedByName(name); !slices.Equal(got, want) {
			t.Errorf("%s implies %v, want %v", name, got, want)
		}
	}
}
