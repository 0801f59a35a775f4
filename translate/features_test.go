package translate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
)

func TestOnlyUsedBindingsNeedFeatures(t *testing.T) {
	result, err := compileDecls(t, translate.Config{}, `
		type R struct {
			Count uint32 'readwrite'
			Sky   gpu.TextureCubeArray
			Wide  gpu.StorageTexture2D 'format=rgba8unorm'
			Thin  gpu.StorageTexture2D 'format=rg16float'
		}
		//shader:fragment
		func A(r *R) gpu.Vec4 { return r.Wide.Load(gpu.IVec2{}) }
		//shader:fragment
		func B(r *R) { r.Count = uint32(r.Sky.Layers()) }
		//shader:vertex
		func C(r *R) gpu.Vec4 { r.Count++; return r.Thin.Load(gpu.IVec2{}) }`)
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"[]", "[cube-array fragment-stores]", "[extended-storage-formats vertex-stores]"} {
		if m := result.Entries[i].Module; fmt.Sprint(m.Features) != want {
			t.Errorf("%s needs %v, want %s", m.Name, m.Features, want)
		}
	}
}

func TestLargePoints(t *testing.T) {
	const source = `
		type Dot struct {
			Clip gpu.Vec4 'position'
			Size float32 'point_size'
		}
		func dot(x, size float32) Dot {
			if x < 0 {
				return Dot{}
			}
			var d Dot
			d.Clip.X, d.Size = gpu.Sin(x)/gpu.Exp(x), size
			return d
		}
		func again(d Dot) Dot {
			d.Clip = d.Clip.Normalize()
			return d
		}
		//shader:vertex
		func F(in struct{ X float32 }) Dot { return %s }`
	for value, large := range map[string]bool{
		"Dot{}": false, "Dot{Size: 1}": false, "dot(in.X, 1)": false, "again(dot(in.X, 1))": false, "again(Dot{Size: 1})": false,
		"Dot{Size: 2}": true, "Dot{Size: in.X}": true, "dot(1, in.X)": true, "again(dot(in.X, 3))": true, "again(Dot{Size: 2})": true,
	} {
		decls := fmt.Sprintf(source, value)
		result, err := compileDecls(t, translate.Config{Targets: []shader.Target{shader.SPIRV, shader.MSL}}, decls)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(result.Entries[0].Module.Features); (got == "[large-points]") != large {
			t.Errorf("%s needs %s", value, got)
		}
		_, err = compileDecls(t, translate.Config{Targets: []shader.Target{shader.HLSL, shader.WGSL}}, decls)
		for _, target := range []string{"hlsl", "wgsl"} {
			if want := "target " + target + " has no large points, and Size"; (err != nil) != large || large && !strings.Contains(err.Error(), want) {
				t.Errorf("%s on %s: %v", value, target, err)
			}
		}
	}
}
