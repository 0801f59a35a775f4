package translate_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/gl"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/testdata/sdl"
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
		{shader.SPIRV, image, "r.I.Load(gpu.IVec2{}).X", ""},
		{shader.SPIRV, "L gpu.Texture1D", "0", "no 1D textures such as L"},
		{shader.HLSL, "N gpu.UTexture2D", "0", "integer texture such as N only as storage"},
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

func TestSDLPipelines(t *testing.T) {
	const vertex = "\n//shader:vertex\nfunc F(v V) gpu.Vec4 { return gpu.Vec4{} }"
	for source, want := range map[string]string{
		"type V struct{ A [16]gpu.Vec4 }" + vertex:                                                                          "",
		"type V struct{ A [2]uint16; M gpu.Mat4 }" + vertex:                                                                 "",
		"type V struct{\nA [13]gpu.Vec4\nM gpu.Mat4 }" + vertex:                                                             "double.go:5:1: SDL3 has 16 locations",
		"type V struct{\nA uint16\n_ uint16 }" + vertex:                                                                     "double.go:4:1: SDL3 has no attribute of one 8- or 16-bit number, such as A",
		"type C struct{ A gpu.Vec4 'blend_src=0'; B gpu.Vec4 'blend_src=1' }\n//shader:fragment\nfunc F() (c C) { return }": "no dual-source blending",
	} {
		_, err := forSDL(t, source, shader.SPIRV)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

// On Vulkan SDL binds such a texture as a sampled image, and so does the runtime.
func TestSDLReadsStorageTextures(t *testing.T) {
	result, err := translate.Compile(t.Context(), translate.Config{Targets: []shader.Target{shader.SPIRV, shader.GLSL450}, Bindings: typesys.SDL3}, "./testdata/sdl")
	toolchain.Check(t, err)
	m := result.Entries[0].Module
	toolchain.Check(t, toolchain.Validate(m.SPIRV, "vulkan1.0"))
	_, err = gl.ToSPIRV(m)
	toolchain.Check(t, err)
	layout, err := shader.Merge(shader.SPIRV, m)
	toolchain.Check(t, err)
	if kind := layout.Entries[0].Binding.Kind; kind != shader.SampledTexture || !strings.Contains(m.GLSL450, "utexture2D") {
		t.Errorf("the layout has a %s, and the code is:\n%s", kind, m.GLSL450)
	}

	dev, err := vulkan.Open()
	if errors.Is(err, vulkan.ErrNoDriver) {
		toolchain.Skip(t, err)
	}
	toolchain.Check(t, err)
	defer dev.Close()
	image := gpu.NewImage(gpu.RGBA8Uint, 2, 1)
	copy(image.Levels[0], []byte{0, 10, 0, 0, 0, 20, 0, 0})
	r := &sdl.Resources{Tiles: gpu.NewUStorageTexture2D(image), Out: make([]uint32, 2)}
	toolchain.Check(t, vulkan.Dispatch(dev, shader.Compute[sdl.Resources]{Module: *m}, r, 1, 1, 1))
	if !slices.Equal(r.Out, []uint32{12, 22}) {
		t.Errorf("got %v, want [12 22]", r.Out)
	}
}
