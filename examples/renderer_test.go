package examples

import (
	"maps"
	"slices"
	"testing"

	"github.com/shadergen/shadergen/examples/internal/catalog"
	"github.com/shadergen/shadergen/examples/renderer"
	"github.com/shadergen/shadergen/internal/testing/gl"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// These take the renderer's generated code as it is, so go test -tags debug checks the other build.

func TestRendererOnOpenGL(t *testing.T) {
	p := catalog.Picture{Name: "renderer", Render: renderer.Render}
	want := render(t, p, &cpu.Device{})
	for _, dialect := range []shader.Target{shader.GLSL430, shader.ESSL310} {
		mesa := toolchain.Need(t, func() (*gl.Device, error) { return gl.Open(dialect) })
		compare(t, render(t, p, job.Device(mesa.Name(), mesa)), want, "cpu", tolerances[p.Name])
	}
}

func TestRendererHasValidGLSL(t *testing.T) {
	toolchain.Need(t, toolchain.Glslang)
	all := map[string]*shader.Module{}
	for _, m := range []*shader.Module{
		&renderer.MouldShader.Module, &renderer.StitchShader.Module, &renderer.ProjectShader.Module,
		&renderer.FinishShader.Module, &renderer.SpreadShader.Module, &renderer.BackdropShader.Module,
	} {
		addVariants(all, m)
	}
	for _, m := range all {
		_, err := gl.ToSPIRV(m) // from its glsl450
		toolchain.Check(t, err)
	}
	for _, dialect := range []shader.Target{shader.GLSL330, shader.GLSL430, shader.ESSL300, shader.ESSL310} {
		modules := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(m *shader.Module) bool {
			return m.Stage == shader.ComputeStage && m.Target(dialect) == nil
		})
		for _, err := range gl.Check(t.Context(), dialect, modules) {
			toolchain.Check(t, err)
		}
	}
}
