package typesys

import (
	"slices"
	"testing"

	"github.com/shadergen/shadergen/runtime/shader"
)

func TestAddedBuffersKeepClearOfTheOtherStage(t *testing.T) {
	for _, preset := range []Preset{Default, D3D11} {
		opt := Options{Targets: []shader.Target{shader.SPIRV, shader.HLSL, shader.WGSL, shader.ESSL310}, Bindings: preset}
		vs := module(t, `func vertex(*struct{ A float32; B []uint8; P float32 'push' }) Vec4`, opt)
		fs := module(t, `func fragment(*struct{ A float32; B []uint8; C, D, E float32; P float32 'push' })`, opt)
		for i, v := range vs.Targets {
			f := fs.Targets[i]
			taken := map[shader.Slot]bool{}
			for _, slot := range f.Slots {
				taken[slot] = true
			}
			if taken[v.Host.Slot] || v.Host.Slot == f.Host.Slot || v.Push != nil && (taken[*v.Push] || *v.Push != *f.Push) {
				t.Errorf("%s, %s: the stages clash:\n%+v\n%+v", v.Target, preset, v, f)
			}
		}
	}
	crowded := module(t, `func vertex(*struct{ A float32 'binding=12' }) Vec4`, Options{Targets: []shader.Target{shader.HLSL}})
	if got := crowded.Targets[0].Host.Slot.Index; got != 13 {
		t.Errorf("the host block is at b%d, want the register after the struct's own", got)
	}
}

func TestOpenGLStagesKeepApartByTags(t *testing.T) {
	opt := Options{Targets: []shader.Target{shader.GLSL430}}
	for fields, want := range map[string][]uint32{
		"A float32 'binding=1'; B float32":                            {1, 2},
		"A float32 'group=1,binding=2'; B float32 'group=2'":          {7, 10},
		"A Texture2D 'binding=3'; B []float32 'binding=1'; C float32": {3, 1, 0},
		"A Texture2D; B []float32; C float32":                         {0, 0, 0},
		"A float32 'group=1,binding=40'; B []float32 'binding=8'":     {5, 0}, // past what every device has
	} {
		var got []uint32
		for _, slot := range module(t, "func fragment(*struct{"+fields+"})", opt).Targets[0].Slots {
			got = append(got, slot.Index)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got the slots %v, want %v", fields, got, want)
		}
	}
}
