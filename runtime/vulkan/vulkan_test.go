package vulkan_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

func TestNoDriver(t *testing.T) {
	manifest := filepath.Join(t.TempDir(), "driver.json")
	if err := os.WriteFile(manifest, []byte("{}"), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{manifest, manifest + ".absent"} {
		dev, err := vulkan.Open(vulkan.WithDriver(path))
		if !errors.Is(err, vulkan.ErrNoDriver) {
			t.Fatalf("Open with %s: %v, want ErrNoDriver", path, err)
		}
		if err := vulkan.Dispatch(dev, shader.Compute[shader.None]{}, nil, 1, 1, 1); err == nil {
			t.Error("Dispatch on no device succeeded")
		}
	}
}

func TestMisuse(t *testing.T) {
	dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)), vulkan.WithName("llvmpipe"))
	if err != nil {
		t.Fatal(err)
	}
	err = vulkan.Draw(dev, shader.Vertex[shader.None, shader.None]{}, nil, shader.Fragment[shader.None, shader.None]{}, nil, shader.DrawCall{Count: 3})
	if err == nil || !strings.Contains(err.Error(), "vertex shader is empty") {
		t.Errorf("drawing with zero shaders: %v", err)
	}
	if err := errors.Join(dev.Close(), dev.Close()); err != nil {
		t.Fatal(err)
	}
	s := shader.Compute[shader.None]{Module: shader.Module{Stage: shader.ComputeStage}}
	if err := vulkan.Dispatch(dev, s, nil, 1, 1, 1); !errors.Is(err, vulkan.ErrClosed) {
		t.Errorf("Dispatch after Close: %v", err)
	}
}
