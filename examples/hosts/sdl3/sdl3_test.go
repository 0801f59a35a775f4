package main

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// TestHost runs itself again in a process of its own, since the validation
// layer that SDL loads reports only by printing.
func TestHost(t *testing.T) {
	library := toolchain.Need(t, toolchain.SDL3)
	driver := toolchain.Need(t, toolchain.SystemLavapipe)
	toolchain.Need(t, toolchain.ValidationLayer)
	if os.Getenv("SDL3_TEST_CHILD") == "" {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestHost$", "-test.v")
		cmd.Env = append(os.Environ(), "SDL3_TEST_CHILD=1", "VK_DRIVER_FILES="+driver, "VK_ICD_FILENAMES="+driver, "SDL_ASSERT=abort", "SDL_LOGGING=gpu=info")
		out, err := cmd.CombinedOutput()
		t.Logf("%s", out)
		if err != nil {
			t.Fatal(err)
		}
		if text := string(out); !strings.Contains(text, "Validation layers enabled") || strings.Contains(text, "Validation Error") {
			t.Error("the validation layer was not loaded, or objects")
		}
		return
	}
	d, err := open(library, true)
	if err != nil {
		t.Fatal(err)
	}
	defer d.close()
	// These are not subtests, which would run on other threads.
	checkPlace(t, d)
	checkSlots(t, d)
	checkMesh(t, d)
}

func checkPlace(t *testing.T, d *device) {
	const points, tolerance = 100, 1e-5
	got, err := placePoints(d, points)
	toolchain.Check(t, err)
	want := Placement{World: make([]gpu.Vec3, points), Local: got.Local, Pose: got.Pose}
	for i := range uint32(points) {
		Place(&want, gpu.Invocation{Global: gpu.UVec3{X: i}})
		if !(got.World[i].Sub(want.World[i]).Len() <= tolerance) {
			t.Fatalf("point %d is %v, and in Go %v", i, got.World[i], want.World[i])
		}
	}
}

func checkSlots(t *testing.T, d *device) {
	row := func(texels ...uint8) gpu.Texture2D {
		texture, err := gpu.Texture2DFromSlice(gpu.R8Unorm, len(texels), 1, texels)
		toolchain.Check(t, err)
		return texture
	}
	got := jumble{
		Sums: make([]float32, 4), Unused: []float32{9}, Bytes: []uint8{1, 2, 3, 4, 5}, Scale: 2, Bias: 1000,
		Sampler: gpu.Sampler{Mag: gpu.Nearest, Min: gpu.Nearest, WrapU: gpu.ClampToEdge},
		Loaded:  row(255, 0, 255, 0), Sampled: row(0, 255),
	}
	want := got
	want.Sums = make([]float32, 4)
	for i := range uint32(4) {
		gather(&want, gpu.Invocation{Global: gpu.UVec3{X: i}})
	}
	toolchain.Check(t, d.dispatch(&gatherShader.Module, &got, 1, 1, 1))
	if !slices.Equal(got.Sums, want.Sums) || got.Count != want.Count {
		t.Errorf("gather gave %v and %d, and in Go %v and %d", got.Sums, got.Count, want.Sums, want.Count)
	}
}

func checkMesh(t *testing.T, d *device) {
	const width, height = 320, 200
	// The pictures may differ by this much, in 8-bit levels of each pixel's worst channel.
	const maxMean, outlierLevels, maxOutliers = 0.5, 8, 0.005
	drawn, err := drawMesh(d, width, height)
	toolchain.Check(t, err)
	dev, err := vulkan.Open()
	toolchain.Check(t, err)
	defer dev.Close()
	scene, call := mesh.Setup(width, height)
	toolchain.Check(t, vulkan.Draw(dev, mesh.TransformShader, scene, mesh.ShadeShader, scene, call))

	got, want := drawn.Picture().Pix, call.Color[0].Image.Picture().Pix
	var mean, outliers float64
	for pixel := range width * height {
		var worst uint8
		for i := 4 * pixel; i < 4*pixel+4; i++ {
			worst = max(worst, max(got[i], want[i])-min(got[i], want[i]))
		}
		if mean += float64(worst) / (width * height); worst > outlierLevels {
			outliers += 1.0 / (width * height)
		}
	}
	t.Logf("against Vulkan: mean %.3f, outliers %.4f", mean, outliers)
	if mean > maxMean || outliers > maxOutliers {
		t.Errorf("that is beyond a mean of %v, or %v outliers", maxMean, maxOutliers)
	}
}
