package dxbc_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/pass"
	"github.com/shadergen/shadergen/translate/internal/testing/rig"
	"github.com/shadergen/shadergen/typesys"
)

const header = "package %s\nimport (\"github.com/shadergen/shadergen/runtime/gpu\"; \"github.com/shadergen/shadergen/runtime/shader\")\nvar _ gpu.Vec2; var _ shader.Module\n"

func build(t *testing.T, cfg rig.Config) []*rig.Case {
	pass.Verify = true
	cases, err := rig.Build(t.Context(), cfg)
	toolchain.Check(t, err)
	return cases
}

func TestCases(t *testing.T) {
	cases := build(t, rig.Config{
		Packages: []string{"github.com/shadergen/shadergen/translate/internal/target/dxbc/testdata/cases"}, Targets: []shader.Target{shader.DXBC},
	})
	for _, c := range cases {
		toolchain.Check(t, c.Err)
		if size := len(c.Modules[0].DXBC); size > 16<<10 {
			t.Errorf("%s takes %d bytes, so it does not copy by loops", c.Name, size)
		}
	}
	bench := new(rig.Bench)
	defer bench.Close()
	for _, e := range bench.Executors() {
		if e.Name == "dxbc-check" || e.Name == "dxbc-d3d12" {
			toolchain.Check(t, e.Open())
			for _, err := range e.Run(t.Context(), cases) {
				if err != nil {
					t.Error(err)
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	// Each has declarations on line 4, and the body of a compute shader on line 7.
	refusals := []struct{ decls, body, want string }{
		{"", "var a [5000]int32; a[r.B[0]] = 1; r.B[0] = a[r.B[1]]", `p.go:7:\d+: target dxbc has room for 4096 registers.*use target hlsl`},
		{"var Table = [5000]int32{1: 2}", "r.B[0] = Table[r.B[0]]", `p.go:\d+:\d+: target dxbc has room for 4096 elements of constant tables, and this needs 5000`},
		{"", "r.B[0] = id.SubgroupSumInt32(r.B[1])", "subgroup operations"},
		{"", "r.B[0] = r.Mode", "specialization constants"},
	}
	files := map[string]string{}
	for i, r := range refusals {
		files[fmt.Sprintf("p%d/p.go", i)] = fmt.Sprintf(header, fmt.Sprint("p", i)) + r.decls +
			"\ntype R struct{ B []int32 `shader:\"readwrite\"`; Mode int32 `shader:\"spec\"` }\n//shader:compute 1\nfunc F(r *R, id gpu.Invocation) { " + r.body + " }\n"
	}
	cases := build(t, rig.Config{Files: files, Targets: []shader.Target{shader.DXBC}})
	if len(cases) != len(refusals) {
		t.Fatalf("%d cases were built", len(cases))
	}
	for _, c := range cases {
		want := refusals[c.Name[1]-'0'].want
		if c.Lacks(shader.DXBC) != want && !regexp.MustCompile(want).MatchString(fmt.Sprint(c.Err)) {
			t.Errorf("%s gave %v, want %s", c.Name, c.Err, want)
		}
	}
}

const pair = `
type Light struct { At gpu.Vec3; Kind int32 }
type Frame struct { View gpu.Mat4; Lights [2]Light }
type R struct { Frame Frame; Albedo gpu.Texture2D; Linear gpu.Sampler }
type Vertex struct { At gpu.Vec3 'semantic=POSITION'; Joints gpu.UVec4 }
type Varyings struct {
	UV     gpu.Vec2
	Kind   int32
	Normal gpu.Vec3 'centroid'
	Fog    float32
	Shade  float32 'flat'
	At     gpu.Vec4 'position'
	Clip   [5]float32 'clip_distance'
	Depth  float32 'centroid'
}
type Targets struct { Color gpu.Vec4; ID uint32; Depth float32 'depth' }

func Call() shader.DrawCall { return shader.DrawCall{Count: 3, Vertices: []shader.VertexData{shader.Vertices(make([]Vertex, 3))},
	Color: []shader.ColorTarget{{Image: gpu.NewImage(gpu.RGBA32Float, 2, 2)}, {Image: gpu.NewImage(gpu.R32Uint, 2, 2)}}} }

//shader:vertex
func V(r *R, v Vertex, c gpu.Vertex) Varyings {
	return Varyings{At: r.Frame.View.MulVec(v.At.Extend(1)), Kind: r.Frame.Lights[(v.Joints.X+c.Index)%2].Kind}
}

//shader:fragment
//case:draw V Call
func F(r *R, v Varyings, f gpu.Fragment) Targets {
	if f.FrontFacing {
		v.Fog += v.Shade + v.Depth
	}
	return Targets{r.Albedo.Sample(f, r.Linear, v.UV).Scale(v.Normal.X), uint32(v.Kind), v.Fog}
}`

// An engine may link a stage of DXBC with one from FXC, and reads the layout of a constant buffer through D3DReflect.
func TestReflection(t *testing.T) {
	source := fmt.Sprintf(header, "p") + regexp.MustCompile("'(.*)'").ReplaceAllString(strings.Replace(pair, "; Joints", "\nJoints", 1), "`shader:\"$1\"`")
	c := build(t, rig.Config{Files: map[string]string{"p/p.go": source}, Targets: []shader.Target{shader.DXBC}})[0]
	toolchain.Check(t, c.Err)
	forFXC, err := c.Under(typesys.D3D11, shader.HLSL)
	toolchain.Check(t, err)
	host := toolchain.Need(t, d3d.Start)
	defer host.Close()
	comments := func(code []byte) (lines []string) {
		r, err := host.Inspect(code)
		toolchain.Check(t, err)
		for line := range strings.Lines(r.Assembly) {
			if text, ok := strings.CutPrefix(line, "//"); ok {
				lines = append(lines, strings.Join(strings.Fields(text), " "))
			}
		}
		return lines
	}
	signatures := func(lines []string) string {
		return strings.Join(lines[slices.Index(lines, "Input signature:"):len(lines)-1], "\n")
	}
	for i, m := range forFXC.Modules {
		theirs, err := host.FXC(m.HLSL, m.Target(shader.HLSL).Profile)
		toolchain.Check(t, err)
		if got, want := signatures(comments(c.Modules[i].DXBC)), signatures(comments(theirs.Bytecode)); got != want {
			t.Errorf("%s has\n%s\nand from FXC\n%s", m.Name, got, want)
		}
	}
	got := comments(c.Modules[0].DXBC)
	for _, want := range []string{
		"cbuffer Frame", "float4x4 View; // Offset: 0", "float3 At; // Offset: 64", "int Kind; // Offset: 76",
		"} Lights[2]; // Offset: 64", "} Frame; // Offset: 0 Size: 96", "Frame cbuffer NA NA cb0 1", "host cbuffer NA NA cb12 1",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("D3DDisassemble does not say %q, but\n%s", want, strings.Join(got, "\n"))
		}
	}
}
