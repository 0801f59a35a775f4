//go:build !js

package main

import (
	"bytes"
	"encoding/base64"
	"image/color"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/internal/testing/browser"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// The pictures may differ by this much, in 8-bit levels of each pixel's worst channel.
const (
	maxMean       = 0.5
	outlierLevels = 8
	maxOutliers   = 0.005 // of the pixels
)

func TestDrawsWhatVulkanDraws(t *testing.T) {
	toolchain.Need(t, toolchain.Chromium)
	dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)))
	toolchain.Check(t, err)
	defer dev.Close()

	page, err := browser.Open(t.Context(), toolchain.Need(t, build), "/")
	toolchain.Check(t, err)
	defer page.Close()
	var url string
	if err := page.Eval(t.Context(), `drawn.then(() => document.querySelector("canvas").toDataURL())`, &url); err != nil {
		t.Fatalf("%v\n%s", err, strings.Join(page.Console(), "\n"))
	}
	data, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(url, "data:image/png;base64,"))
	toolchain.Check(t, err)
	got, err := png.Decode(bytes.NewReader(data))
	toolchain.Check(t, err)

	size := got.Bounds().Size()
	scene, call := mesh.Setup(size.X, size.Y)
	toolchain.Check(t, vulkan.Draw(dev, mesh.TransformShader, scene, mesh.ShadeShader, scene, call))
	want := call.Color[0].Image.Picture()

	var mean, outliers float64
	share := 1 / float64(size.X*size.Y)
	for y := range size.Y {
		for x := range size.X {
			a, b := color.NRGBAModel.Convert(got.At(x, y)).(color.NRGBA), want.NRGBAAt(x, y)
			worst := max(distance(a.R, b.R), distance(a.G, b.G), distance(a.B, b.B), distance(a.A, b.A))
			if mean += share * float64(worst); worst > outlierLevels {
				outliers += share
			}
		}
	}
	t.Logf("mean %.3f, outliers %.4f", mean, outliers)
	if mean > maxMean || outliers > maxOutliers {
		t.Errorf("that is beyond a mean of %v, or %v outliers", maxMean, maxOutliers)
	}
}

func distance(a, b uint8) uint8 { return max(a, b) - min(a, b) }

func TestTheManualQuotesThisProgram(t *testing.T) {
	read := func(path string) string {
		data, err := os.ReadFile(path)
		toolchain.Check(t, err)
		return string(data)
	}
	source := read("pipeline_js.go") + read("bindings_js.go")
	blocks := strings.Split(read("../../../docs/hosts/webgpu.md"), "```go")[1:]
	if len(blocks) == 0 {
		t.Error("the page has no code")
	}
	for _, block := range blocks {
		if code, _, _ := strings.Cut(block, "```"); !strings.Contains(source, code) {
			t.Errorf("the program does not have:%s", code)
		}
	}
}
