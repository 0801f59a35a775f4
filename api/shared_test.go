package api

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
)

// TestSharedSize follows the size of workgroup memory from the compiler to the device's limit.
func TestSharedSize(t *testing.T) {
	cases := []struct {
		elem string
		want uint32
	}{
		{"gpu.Vec2", 2048 * 8},
		{"gpu.Vec3", 2048 * 16},
		{"struct{ On bool; V gpu.Vec2; N uint32 }", 2048 * 24},
	}
	source := "package release1\nimport \"github.com/shadergen/shadergen/runtime/gpu\"\n"
	for i, c := range cases {
		source += fmt.Sprintf(`
			type R%d struct {
				Out          []%s "shader:\"readwrite\""
				Tile, Unused [2048]%[2]s "shader:\"workgroup\""
			}
			//shader:compute 64
			func F%[1]d(r *R%[1]d, id gpu.Invocation) {
				r.Tile[id.Global.X] = r.Out[id.Global.X]
				id.Barrier()
				r.Out[id.Global.X] = r.Tile[id.Global.X^1]
			}`, i, c.elem)
	}
	path, err := filepath.Abs(fixture + "/shaders.go")
	must(t, err)
	cfg := translate.Config{Targets: []shader.Target{shader.SPIRV}, Overlay: map[string][]byte{path: []byte(source)}}
	result, err := translate.Compile(t.Context(), cfg, "./"+fixture)
	must(t, err)
	for i, c := range cases {
		if got := result.Entries[i].Module.SharedSize; got != c.want {
			t.Errorf("[2048]%s takes %d bytes, want %d", c.elem, got, c.want)
		}
	}

	dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe))) // which has 32 KiB
	must(t, err)
	defer dev.Close()
	type resources struct{ Out [][4]uint32 }
	err = vulkan.Dispatch(dev, shader.Compute[resources]{Module: *result.Entries[2].Module}, new(resources), 1, 1, 1)
	if err == nil || !strings.Contains(err.Error(), "workgroup memory: 49152 is more") {
		t.Errorf("beyond the limit: %v", err)
	}
}
