package main

import (
	"image"
	"os"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/internal/testing/browser"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

const width, height = 320, 240

// onVulkan draws examples/mesh itself, with its own generated code.
func onVulkan(t *testing.T, adjust func(*shader.DrawCall)) image.Image {
	toolchain.Need(t, toolchain.SystemLavapipe)
	dev, err := vulkan.Open()
	toolchain.Check(t, err)
	defer dev.Close()
	scene, call := mesh.Setup(width, height)
	adjust(&call)
	toolchain.Check(t, vulkan.Draw(dev, mesh.TransformShader, scene, mesh.ShadeShader, scene, call))
	return call.Color[0].Image.Picture()
}

// compare lets one pixel in 200 differ by more than 4 in 255, since drivers choose mip levels and cover edges in their own ways.
func compare(t *testing.T, got, want image.Image) {
	far := func(a, b uint32) bool { return max(a, b)-min(a, b) > 4<<8 }
	differing := 0
	for y := range height {
		for x := range width {
			r0, g0, b0, _ := got.At(x, y).RGBA()
			r1, g1, b1, _ := want.At(x, y).RGBA()
			if far(r0, r1) || far(g0, g1) || far(b0, b1) {
				differing++
			}
		}
	}
	if t.Logf("%d of %d pixels differ from Vulkan's", differing, width*height); differing > width*height/200 {
		t.Fail()
	}
}

func TestOpenGL(t *testing.T) {
	toolchain.Need(t, toolchain.MesaEGL)
	t.Setenv("MESA_GL_VERSION_OVERRIDE", "3.3") // or it would give its latest
	got, err := render(width, height)
	toolchain.Check(t, err)
	compare(t, got, onVulkan(t, func(*shader.DrawCall) {}))
}

func TestWebGL(t *testing.T) {
	oneSample := func(call *shader.DrawCall) {
		call.Color[0].Image = gpu.NewImage(call.Color[0].Image.Format, width, height)
		call.Depth.Image = gpu.NewImage(gpu.Depth32Float, width, height)
	}
	webGL := toolchain.Need(t, browser.OpenWebGL)
	defer webGL.Close()
	scene, call := mesh.Setup(width, height)
	oneSample(&call)
	draw, err := job.NewDraw(&mesh.TransformShaderGL.Module, scene, &mesh.ShadeShaderGL.Module, scene, call)
	toolchain.Check(t, err)
	toolchain.Check(t, webGL.Draw(draw))
	compare(t, call.Color[0].Image.Picture(), onVulkan(t, oneSample))
}

func TestManualQuotesThisCode(t *testing.T) {
	var code string
	for _, name := range []string{"../../mesh/shaders.go", "pipeline.go", "resources.go", "render.go"} {
		text, err := os.ReadFile(name)
		toolchain.Check(t, err)
		code += string(text)
	}
	page, err := os.ReadFile("../../../docs/hosts/opengl.md")
	toolchain.Check(t, err)
	blocks := strings.Split(string(page), "```go\n")[1:]
	if len(blocks) == 0 {
		t.Error("the page has no code")
	}
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	for _, block := range blocks {
		if block, _, _ = strings.Cut(block, "```"); !strings.Contains(squeeze(code), squeeze(block)) {
			t.Errorf("the example does not have:\n%s", block)
		}
	}
}
