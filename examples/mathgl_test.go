package examples

import (
	"image"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

// operations counts the instructions in the functions of a SPIR-V module.
func operations(m *shader.Module) (n int) {
	const opFunction = 54
	for words := m.SPIRV[5:]; len(words) > 0; words = words[words[0]>>16:] {
		if n > 0 || words[0]&0xffff == opFunction {
			n++
		}
	}
	return n
}

// The mesh example in mgl32 and math32 has the same memory layout, so it can draw the example's own scene.
func TestMeshInMathGL(t *testing.T) {
	result, err := translate.Compile(t.Context(), translate.Config{Targets: []shader.Target{shader.SPIRV}}, "./mesh", "./testdata/mathgl")
	if err != nil {
		t.Fatal(err)
	}
	original, own := result.Entries[:2], result.Entries[2:]
	for i := range own {
		got, want := own[i].Module, original[i].Module
		locations := func(m *shader.Module) []any { return []any{m.VertexBuffers, m.Inputs, m.Outputs, m.Bindings} }
		if diff := cmp.Diff(locations(want), locations(got), cmpopts.IgnoreFields(shader.Type{}, "Name")); diff != "" {
			t.Errorf("the reflection of %s differs (-gpu +mgl32):\n%s", got.Name, diff)
		}
		n, limit := operations(got), operations(want)
		if t.Logf("%s has %d instructions, and the original %d", got.Name, n, limit); 10*n > 11*limit {
			t.Errorf("%s has more than 1.1 times the original's instructions", got.Name)
		}
	}
	for _, b := range backends {
		t.Run(b.name, func(t *testing.T) {
			dev := b.open(t)
			draw := func(entries []translate.Entry) *image.NRGBA {
				vs, fs := mesh.TransformShader, mesh.ShadeShader
				vs.Module, fs.Module = *entries[0].Module, *entries[1].Module
				scene, call := mesh.Setup(width, height)
				if err := device.Draw(dev, vs, scene, fs, scene, call); err != nil {
					t.Fatal(err)
				}
				return call.Color[0].Image.Picture()
			}
			compare(t, draw(own), draw(original), "the original", tolerance{0.01, 0})
		})
	}
}
