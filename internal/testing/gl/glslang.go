package gl

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

var stageSuffixes = map[shader.Stage]string{shader.VertexStage: "vert", shader.FragmentStage: "frag", shader.ComputeStage: "comp"}

// glslang runs the reference compiler in a folder of the modules' sources. It calls read before it removes that.
func glslang(ctx context.Context, dialect shader.Target, modules []*shader.Module, flags []string, read func(dir string) error) error {
	tool, err := toolchain.Glslang()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "shadergen-glslang")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	cmd := exec.CommandContext(ctx, tool, flags...)
	for i, m := range modules {
		name := fmt.Sprintf("%d.%s", i, stageSuffixes[m.Stage])
		if err := os.WriteFile(filepath.Join(dir, name), m.Code(dialect), 0o666); err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, name)
	}
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("glslang: %w\n%s", err, bytes.TrimSpace(out))
	}
	return read(dir)
}

// Check returns what glslang has against each module's code in one of OpenGL's dialects.
// It takes long to start, so it gets them all at once, and then in halves if it objects.
func Check(ctx context.Context, dialect shader.Target, modules []*shader.Module) []error {
	err := glslang(ctx, dialect, modules, nil, func(string) error { return nil })
	if half := len(modules) / 2; err != nil && half > 0 {
		return append(Check(ctx, dialect, modules[:half]), Check(ctx, dialect, modules[half:])...)
	}
	return slices.Repeat([]error{err}, len(modules))
}

// ToSPIRV returns a module whose only target is SPIR-V, compiled by glslang from m's glsl450.
func ToSPIRV(m *shader.Module) (*shader.Module, error) {
	out, info, env := *m, *m.Target(shader.GLSL450), "vulkan1.0"
	info.Target, info.Profile = shader.SPIRV, "1.0"
	if strings.Contains(m.GLSL450, "GL_KHR_shader_subgroup") {
		info.Profile, env = "1.3", "vulkan1.1"
	}
	out.Targets = []shader.TargetInfo{info}
	return &out, glslang(context.Background(), shader.GLSL450, []*shader.Module{m}, []string{"--target-env", env, "-o", "out.spv"}, func(dir string) error {
		data, err := os.ReadFile(filepath.Join(dir, "out.spv"))
		if err != nil {
			return err
		}
		out.SPIRV = make([]uint32, len(data)/4)
		_, err = binary.Decode(data, binary.LittleEndian, out.SPIRV)
		return err
	})
}
