package translate_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// compileKage compiles a file that may import package gpu.
func compileKage(t *testing.T, source string) (*translate.Result, error) {
	clone, err := filepath.Abs("..")
	dir := t.TempDir()
	for name, text := range map[string]string{
		"go.work": fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", clone), "go.mod": "module a\n\ngo 1.26.0\n", "a.go": source,
	} {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOWORK", "")
	return translate.Compile(t.Context(), translate.Config{Dir: dir, Targets: []shader.Target{shader.Kage}})
}

func TestKageRefusals(t *testing.T) {
	const fragment = "//shader:fragment\nfunc "
	refused := map[string]string{
		"vertex shaders":             "//shader:vertex\nfunc A() gpu.Vec4 { return gpu.Vec4{} }",
		"compute shaders":            "//shader:compute 1\nfunc B() {}",
		"storage buffers":            fragment + "C(r *struct{ S []gpu.Vec4 }) gpu.Vec4 { return r.S[0] }",
		"fifth texture":              fragment + "D(r *struct{ T [5]gpu.Texture2D }) gpu.Vec4 { return r.T[4].Load(gpu.IVec2{}, 0) }",
		"textures but gpu.Texture2D": fragment + "E(r *struct{ T gpu.Texture3D }) gpu.Vec4 { return r.T.Load(gpu.IVec3{}, 0) }",
		"float64":                    fragment + "F(r *struct{ X float64 }) float32 { return float32(r.X * r.X) }",
		"second colour target":       "type Two struct{ A, B gpu.Vec4 }\n" + fragment + "G() Two { return Two{} }",
		"integer colours":            fragment + "H() uint32 { return 1 }",
		"draws without a colour":     fragment + "I() {}",
		"fine derivatives":           fragment + "J(f gpu.Fragment) float32 { return f.DdxFine(f.Coord.X) }",
		"room for the varying":       "type Many struct{ P gpu.Vec4 `shader:\"position\"`; A, B gpu.Vec3 }\n" + fragment + "K(v Many) gpu.Vec3 { return v.B }",
		"flat or integer varyings":   "type ID struct{ P gpu.Vec4 `shader:\"position\"`; N int32 }\n" + fragment + "L(v ID) float32 { return float32(v.N) }",
		"room for 4090 numbers":      fragment + "M(r *struct{ A [4090]float32 }, f gpu.Fragment) float32 { return r.A[int(f.Coord.X)] }",
	}
	source := "package a\n\nimport \"github.com/shadergen/shadergen/runtime/gpu\"\n"
	for _, decl := range refused {
		source += "\n" + decl + "\n"
	}
	_, err := compileKage(t, source)
	if err == nil {
		t.Fatal("nothing was refused")
	}
	for feature := range refused {
		if !regexp.MustCompile(`a\.go:\d+:\d+: target kage has no ` + regexp.QuoteMeta(feature) + `.*; .+; .*//shader:skip kage`).MatchString(err.Error()) {
			t.Fatalf("no message has a position, %q and a remedy:\n%v", feature, err)
		}
	}
}

// Kage takes uniforms only with a capital, and lets a function or a local hide a built-in one.
func TestKageNames(t *testing.T) {
	result, err := compileKage(t, `package a

import "github.com/shadergen/shadergen/runtime/gpu"

type R struct{ gain, Ünï, Zero, Fragment float32 }

func imageDstOrigin(x float32) float32 { return gpu.Sin(x) * x }

//shader:fragment
func A(r *R, f gpu.Fragment) float32 {
	sin, dstPos := imageDstOrigin(f.Coord.X)+r.gain, imageDstOrigin(r.Ünï)+r.Zero
	return gpu.Sin(sin) + sin + dstPos*dstPos + r.Fragment
}
`)
	if err != nil {
		t.Fatal(err)
	}
	m := result.Entries[0].Module
	for _, clash := range []string{"func imageDstOrigin(", "\tsin :=", "\tdstPos :=", "var Fragment "} {
		if strings.Contains(m.Kage, clash) {
			t.Errorf("the code has %q:\n%s", clash, m.Kage)
		}
	}
	uniforms := regexp.MustCompile(`(?m)^var [A-Z]\w* float$`).FindAllString(m.Kage, -1)
	if len(uniforms) != 4 || len(m.Target(shader.Kage).Uniforms) != 4 || strings.Count(m.Kage, "var Zero ") != 1 {
		t.Errorf("the code should have four exported floats, each with its own name:\n%s", m.Kage)
	}
}
