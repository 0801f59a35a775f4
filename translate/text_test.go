package translate_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/shadergen/shadergen/translate"
)

// compileFile compiles a module that has one source file.
func compileFile(t *testing.T, cfg translate.Config, name, text string) (*translate.Result, error) {
	t.Helper()
	cfg.Dir, cfg.OutDir = t.TempDir(), "out"
	for name, text := range map[string]string{"go.mod": "module a\n\ngo 1.26\n", name: text} {
		if err := os.WriteFile(filepath.Join(cfg.Dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return translate.Compile(t.Context(), cfg)
}

const tidy = `// Package a has a shader.
package a

type Item struct{ V float32 }

type R struct {
	Data []Item ` + "`shader:\"readwrite,group=1\"`" + `
}

//shader:compute 8 2
func F(r *R) { r.Data[0].V++ }
`

func TestSourceAsPeopleSaveAndTypeIt(t *testing.T) {
	want, err := compileFile(t, translate.Config{}, "a.go", tidy)
	if err != nil {
		t.Fatal(err)
	}
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(tidy)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	const same = ""
	// The assertions at the end of the Go file repeat each tag as it is written.
	tagOf := func(source string) string { return regexp.MustCompile("`.*`").FindString(source) }
	for _, c := range [][3]string{
		{"\n", "\r\n", same},
		{"\n", " \t\n", same},
		{"// Package", "\ufeff// Package", same},
		{"++ }\n", "++ }", same},
		{"\t", "    ", same},
		{"has a shader", "a un nuanceur, 着色器 🎨", same},
		{"8 2", " 8\t 2", same},
		{" 8 2", "\u00a08\u00a02", same},
		{"8 2", "8, 2,", same},
		{"8 2", "8 2 // a tile", same},
		{"8 2", "0x8 2 1\n// F counts.", same},
		{"//shader", "  //shader", same},
		{"readwrite,group=1", " readwrite , group = 1, ", same},
		{"readwrite,", "readwrite,\u00a0", same},
		{"`shader:", "`json:\"shader\"  shader:", same},

		{"\n", "\r", "carriage return"},
		{tidy, wide, "UTF-16"},
		{"has a shader", "caf\xe9", "UTF-8"},
		{"type Item", "type\u00a0Item", "U+00A0"},
		{"func F", "func\u00a0F", "U+00A0"},
		{"//shader", "// shader", `write "//shader:compute 8 2"`},
		{"//shader", "//\u00a0shader", `write "//shader:compute 8 2"`},
		{"//shader", "//\u200bshader", `write "//shader:compute 8 2"`},
		{"//shader:compute", "//Shader:Compute", "lower case"},
		{"shader:compute", "shader: compute", "no space"},
		{"shader:compute", "shader：compute", `write "//shader:compute 8 2"`},
		{"//shader:compute 8 2", "/* shader:compute 8 2 */", `write "//shader:compute 8 2"`},
		{"8 2\n", "8 2\n\n", "no blank line"},
		{"8 2", "8x2", "separate sizes with spaces"},
		{"readwrite", "ReadWrite", `did you mean "readwrite"`},
		{"readwrite,", "readwrite ", "needs commas"},
		{"readwrite,", "readwrite;", "needs commas"},
		{"`shader:", "`shader: ", "no space around the colon"},
		{"`shader:", "`Shader:", "lower case"},
		{`"readwrite,group=1"`, "“readwrite,group=1”", "with quotes"},
		{`"readwrite,group=1"`, "readwrite", "with quotes"},
	} {
		source := strings.ReplaceAll(tidy, c[0], c[1])
		got, err := compileFile(t, translate.Config{}, "a.go", source)
		wantData := bytes.Replace(want.Files[0].Data, []byte(tagOf(tidy)), []byte(tagOf(source)), 1)
		if c[2] == same && (err != nil || len(got.Files) == 0 || !bytes.Equal(got.Files[0].Data, wantData)) {
			t.Errorf("%q for %q changes the result: %v", c[1], c[0], err)
		} else if c[2] != same && (err == nil || !strings.Contains(err.Error(), c[2])) {
			t.Errorf("%.40q for %.40q: got %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

// inert matches the comments and strings of a line of shader code. It knows of no
// escape, as not all the languages do, and of every line break that any of them has.
var inert = regexp.MustCompile(`//[^\n\r\v\f\x{85}\x{2028}\x{2029}]*|(?m)^#line \d+ "[^"\\\n\r\v\f\x{85}\x{2028}\x{2029}]*"$`)

func TestUserTextStaysText(t *testing.T) {
	texts := []string{"\"EVIL", "\\\"EVIL", "`+EVIL+`", "`0\n`EVIL", "\nEVIL", "\rEVIL", "\vEVIL", "\u0085EVIL", "\u2028EVIL", "*/EVIL", "\n//go:generate EVIL"}
	const form = "package a\n\ntype Ünï𝒳 struct{ É float32 %[1]q }\n\n// %[2]s\n//shader:fragment\n" +
		"func Größe(r *struct{ Ü Ünï𝒳 %[1]q }) float32 {\n%[3]s\nif r.Ü.É < 0 { panic(%[1]q) }\nprintln(%[1]q)\nπ := r.Ü.É\nreturn π * π\n}\n"
	for _, text := range texts {
		oneLine := strings.ReplaceAll(text, "\n", "")
		name, redirect := "a"+strings.ReplaceAll(text, "/", "")+".go", "//line "+oneLine+".go:7:1"
		for _, c := range [][2]string{{name, ""}, {"a.go", redirect}} {
			if c[1] == "" && runtime.GOOS == "windows" {
				continue // it has no such names
			}
			cfg := translate.Config{DebugInfo: true, Targets: translate.Targets()}
			if cfg.Debug = c[1] != ""; cfg.Debug {
				cfg.Targets = cfg.Targets[:4] // those that can write a buffer from a fragment shader
			}
			result, err := compileFile(t, cfg, c[0], fmt.Sprintf(form, text, oneLine, c[1]))
			if err != nil {
				t.Errorf("%q: %v", c, err)
				continue
			}
			for _, f := range result.Files {
				if problem := escaped(f); problem != "" {
					t.Errorf("%q in %s: %s", c, filepath.Ext(f.Path), problem)
				}
			}
		}
	}
}

// escaped returns how the word EVIL has got out of a string or comment of f, or "".
func escaped(f translate.File) string {
	code := f.Data
	switch filepath.Ext(f.Path) {
	case ".spv": // its strings are counted, not quoted
		return ""
	case ".json":
		if !json.Valid(code) {
			return "it is not JSON"
		}
		return ""
	case ".go":
		if out, err := format.Source(code); err != nil || !bytes.Equal(out, code) || bytes.Contains(code, []byte("\n//go:generate")) {
			return fmt.Sprint("it is not formatted Go, or has a directive: ", err)
		}
		code = regexp.MustCompile("`[^`]*`"+`|"(\\.|[^"\\\n])*"|//.*`).ReplaceAll(code, nil)
		code = regexp.MustCompile(`\b_a\w*`).ReplaceAll(code, nil) // names made from the file's
	default:
		code = inert.ReplaceAll(code, nil)
	}
	return string(regexp.MustCompile(`.*EVIL.*`).Find(code))
}
