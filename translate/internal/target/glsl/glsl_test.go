package glsl_test

// What the code computes is tested by the packages conformance and fuzz.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/shadergen/shadergen/internal/testing/gl"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/typesys"
)

func TestRefusalsNameAnotherDialect(t *testing.T) {
	_, err := translate.Compile(t.Context(), translate.Config{Targets: []shader.Target{shader.GLSL330, shader.GLSL430}}, "./testdata/lacking")
	diags, _ := errors.AsType[translate.Diagnostics](err)
	var got []string
	for _, d := range diags {
		refusal, _, _ := strings.Cut(d.Message, "; or leave ") // the offer to skip the target has tests of its own
		got = append(got, fmt.Sprint(d.Pos.Line, ": ", refusal))
	}
	want := []string{
		"12: target glsl330 has no storage buffers; use essl310 or glsl430 or glsl450, or keep the data in an array, which is a uniform buffer, or in a texture",
		"13: target glsl330 has no count of a texture's levels; use glsl430 or glsl450, or pass it in a uniform",
		"17: target glsl330 has no compute shaders; use essl310 or glsl430 or glsl450",
		"20: target glsl430 has no subgroup operations; use glsl450",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%v\n(-want +got):\n%s", err, diff)
	}
}

func compilePair(t *testing.T, cfg translate.Config) (vs, fs *shader.Module) {
	t.Helper()
	result, err := translate.Compile(t.Context(), cfg, "./testdata/pair")
	toolchain.Check(t, err)
	return result.Entries[0].Module, result.Entries[1].Module
}

func TestStagesAgree(t *testing.T) {
	dialects := []shader.Target{shader.GLSL330, shader.GLSL430, shader.ESSL300, shader.ESSL310}
	vs, fs := compilePair(t, translate.Config{Targets: dialects})
	for _, dialect := range dialects {
		layout, err := shader.Merge(dialect, vs, fs)
		toolchain.Check(t, err)
		var got []string
		for _, e := range layout.Entries {
			got = append(got, fmt.Sprint(e.Slot.Name, " ", e.Slot.Index, " ", len(e.Users)))
			for _, user := range e.Users {
				if source := string([]*shader.Module{vs, fs}[user.Module].Code(dialect)); !strings.Contains(source, " "+e.Slot.Name) {
					t.Errorf("%s is not in:\n%s", e.Slot.Name, source)
				}
			}
		}
		want := []string{"Light_block0 0 2", "Wood_Smooth_unit1 1 1", "Wood_Hard_unit3 3 2", "push_block21 21 2", "host_block22 22 1"}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the names, slots and users %q, want %q", dialect, got, want)
		}
	}
}

func TestPointCoordFollowsTheFlip(t *testing.T) {
	for _, flip := range []bool{false, true} {
		_, fs := compilePair(t, translate.Config{Targets: []shader.Target{shader.GLSL330}, FlipY: flip})
		if strings.Contains(fs.GLSL330, "1.0 - gl_PointCoord.y") != flip {
			t.Errorf("with FlipY %t:\n%s", flip, fs.GLSL330)
		}
	}
}

func TestVulkanOptions(t *testing.T) {
	cfg := translate.Config{Targets: []shader.Target{shader.SPIRV, shader.GLSL450}, Bindings: typesys.SDL3, DebugInfo: true}
	_, fs := compilePair(t, cfg)
	if got, want := fs.Target(shader.GLSL450).Pairs, fs.Target(shader.SPIRV).Pairs; len(got) == 0 || !slices.Equal(got, want) {
		t.Errorf("the pairs are %v, but in SPIR-V %v", got, want)
	}
	if !strings.Contains(fs.GLSL450, `#line 27 "pair.go"`) {
		t.Errorf("no line of Go in:\n%s", fs.GLSL450)
	}
	compiled, err := gl.ToSPIRV(fs)
	toolchain.Check(t, err)
	toolchain.Check(t, toolchain.Validate(compiled.SPIRV, "vulkan1.0"))
}
