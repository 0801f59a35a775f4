package wgsl_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
)

// Each of these costs something, and so must appear in the named cases and in no other.
var measures = map[string][]string{
	"workgroupUniformLoad(&Limit).y": {"SharedLimit"},
	"fn uniform_":                    {"AtomicLimit", "Continues", "StorageLimit"},
	"derivative_uniformity":          {"BranchedSlope"},
	"fn runtime_":                    {"Overrides"},
	"atomic<":                        {"AtomicLimit", "Atomics"},
	"storageBarrier":                 {"Atomics", "StorageLimit"},
	"@size(":                         {"Atomics", "Padding"},
	"Tile[local_index] = 0u":         nil,
	"enable ":                        nil,
	"requires ":                      nil,
}

// Each refused shader is given as its resources, its stage, its context and its body.
var refusals = map[string][4]string{
	"stores in a vertex shader": {"B []int32 `shader:\"readwrite\"`", "vertex", "Vertex", "r.B[c.Index] = 1; return gpu.Vec4{}"},
	"writable storage textures in a vertex shader": {
		"T gpu.StorageTexture2D `shader:\"readwrite,format=r32float\"`", "vertex", "Vertex", "return r.T.Load(gpu.IV2(1, 1))"},
	"read-write storage textures of rg32float": {
		"T gpu.StorageTexture2D `shader:\"readwrite,format=rg32float\"`", "fragment", "Fragment", "return r.T.Load(gpu.IV2(1, 1))"},
	"filtering of depth textures":        {"T gpu.DepthTexture2D; S gpu.Sampler", "fragment", "Fragment", "return r.T.Gather(r.S, c.Coord.XY())"},
	"constant arrays of more than 32767": {"I int32 }; var Table = [40000]float32{1: 2}; type _ struct{", "fragment", "Fragment", "return gpu.Splat4(Table[r.I])"},
	"statements nested this deep":        {"X float32", "fragment", "Fragment", nest(63)},
}

// chain returns an if with n alternatives.
func chain(n int) string {
	var arms []string
	for i := range n {
		arms = append(arms, fmt.Sprintf("if r.X < %d { r2 = gpu.Sin(c.Coord.X*%[1]d) + c.Ddx(c.Coord.Y) }", i))
	}
	return "var r2 float32\n" + strings.Join(arms, " else ") + "\nif r2 > 0 { return c.Coord }\n"
}

// nest returns n ifs, each in the middle of the last.
func nest(n int) string {
	return "x := r.X\n" + strings.Repeat("if x = gpu.Sin(x); x < r.X {\n", n) + strings.Repeat("x *= x }\n", n) + "return gpu.Splat4(x)"
}

func source(pkg string, parts [4]string) string {
	partner := "//shader:vertex\nfunc V() gpu.Vec4 { return gpu.Vec4{} }"
	if parts[1] == "vertex" {
		partner = "//shader:fragment\nfunc F() {}"
	}
	return fmt.Sprintf(`//case:draw V Call

package %s
import ("github.com/shadergen/shadergen/runtime/gpu"; "github.com/shadergen/shadergen/runtime/shader")
func Call() shader.DrawCall { return shader.DrawCall{Count: 3, Color: []shader.ColorTarget{{Image: gpu.NewImage(gpu.RGBA32Float, 2, 2)}}} }
%s
type R struct{ %s }
//shader:%s
func %s(r *R, c gpu.%s) gpu.Vec4 { %s }
`, pkg, partner, parts[0], parts[1], strings.ToUpper(parts[1][:1]), parts[2], parts[3])
}

func TestCases(t *testing.T) {
	pass.Verify = true
	files := map[string]string{"deep/deep.go": source("deep", [4]string{"X float32", "fragment", "Fragment", chain(120) + "return gpu.Vec4{}"})}
	refusedFor := map[string]string{}
	for i, feature := range slices.Sorted(maps.Keys(refusals)) {
		pkg := fmt.Sprint("refused", i)
		files[pkg+"/p.go"], refusedFor[pkg+".F"] = source(pkg, refusals[feature]), feature
	}
	cases, err := rig.Build(t.Context(), rig.Config{
		Packages: []string{"github.com/shadergen/shadergen/translate/internal/target/wgsl/testdata/cases"},
		Files:    files, Targets: []shader.Target{shader.WGSL},
	})
	toolchain.Check(t, err)

	found := map[string][]string{}
	cases = slices.DeleteFunc(cases, func(c *rig.Case) bool {
		if feature := refusedFor[c.Name]; feature != "" {
			if c.Err == nil || !strings.Contains(c.Err.Error(), "target wgsl has no "+feature) {
				t.Errorf("%s gave %v", feature, c.Err)
			}
			delete(refusedFor, c.Name)
			return true
		}
		if c.Err != nil {
			t.Fatalf("%s: %v", c.Name, c.Err)
		}
		for text := range measures {
			if m := c.Modules[len(c.Modules)-1]; strings.Contains(m.WGSL, text) && c.Name != "deep.F" {
				found[text] = append(found[text], m.Name)
			}
		}
		return false
	})
	if len(refusedFor) > 0 {
		t.Errorf("these were not built: %v", refusedFor)
	}
	for text, want := range measures {
		if slices.Sort(found[text]); !slices.Equal(found[text], want) {
			t.Errorf("%q is in %v, want %v", text, found[text], want)
		}
	}

	bench := new(rig.Bench)
	defer bench.Close()
	for _, e := range bench.Executors() {
		if e.Target != shader.WGSL {
			continue
		}
		t.Run(e.Name, func(t *testing.T) {
			toolchain.Check(t, e.Open())
			for i, err := range e.Run(t.Context(), cases) {
				if modules := cases[i].Modules; err != nil {
					t.Errorf("%v\n%s", err, modules[len(modules)-1].WGSL)
				}
			}
		})
	}
}
