package translate_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/typesys"
)

func forSDL(t *testing.T, decls string, targets ...shader.Target) (*translate.Result, error) {
	return compileDecls(t, translate.Config{Targets: targets, Bindings: typesys.SDL3}, decls)
}

// compileDecls compiles declarations, in which ' stands for a tag's quotes.
func compileDecls(t *testing.T, cfg translate.Config, decls string) (*translate.Result, error) {
	path, err := filepath.Abs("testdata/double/double.go")
	if err != nil {
		t.Fatal(err)
	}
	source := "package double\nimport \"github.com/shadergen/shadergen/runtime/gpu\"\n" + strings.NewReplacer(" '", " `shader:\"", "'", "\"`").Replace(decls)
	cfg.Overlay = map[string][]byte{path: []byte(source)}
	return translate.Compile(t.Context(), cfg, "./testdata/double")
}

func TestSDLLimits(t *testing.T) {
	const four, image = "A, B, C, D float32", "I gpu.StorageTexture2D 'format=r32float'"
	for _, c := range []struct {
		target              shader.Target
		fields, value, want string
	}{
		{shader.SPIRV, "U [1024]float32", "r.U[1023]", ""},
		{shader.SPIRV, "U [1025]float32", "0", "not the 4100 of U"},
		{shader.SPIRV, "A, B, C, D, E, F, G, H, I []int32", "0", "8 read-only storage buffers a stage, and none is left for I"},
		{shader.SPIRV, "M gpu.Texture2DMS", "0", "multisampled texture such as M"},
		{shader.SPIRV, "S float32 'spec'", "r.S", "specialization constant such as S"},
		{shader.HLSL, "S float32 'spec'", "r.S", ""},
		{shader.SPIRV, image, "r.I.Load(gpu.IVec2{}).X", "only read, such as I"},
		{shader.MSL, image, "r.I.Load(gpu.IVec2{}).X", ""},
		{shader.HLSL, four, "r.D", ""},
		{shader.HLSL, four, "float32(id.Groups.X)", "needs one more"},
		{shader.MSL, four, "r.D", "the lengths of slices take one"},
	} {
		_, err := forSDL(t, fmt.Sprintf("type R struct{ Out []float32 'readwrite'; %s }\n//shader:compute 1\nfunc F(r *R, id gpu.Invocation) { r.Out[0] = %s }", c.fields, c.value), c.target)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s, %s: got %v, want %q", c.target, c.fields, err, c.want)
		}
	}
}

func TestSDLVertexInputs(t *testing.T) {
	result, err := forSDL(t, "type V struct{ P gpu.Vec4 'location=2,semantic=POSITION0' }\n//shader:vertex\nfunc F(v V) gpu.Vec4 { return v.P }", shader.HLSL)
	if err != nil {
		t.Fatal(err)
	}
	if code := result.Entries[0].Module.HLSL; !strings.Contains(code, "P : TEXCOORD2") {
		t.Errorf("the attribute lacks the semantic that SDL gives its location:\n%s", code)
	}
}
