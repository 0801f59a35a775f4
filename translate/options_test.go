package translate_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/d3d"
	"github.com/shadergen/shadergen/internal/testing/metal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
	"github.com/shadergen/shadergen/translate"
	"github.com/shadergen/shadergen/translate/testdata/options"
)

// A build is the shaders of testdata/options under one configuration.
type build struct{ corner, paint, sum *shader.Module }

func buildOptions(t *testing.T, cfg translate.Config) build {
	t.Helper()
	result, err := translate.Compile(t.Context(), cfg, "./testdata/options")
	if err != nil {
		t.Fatal(err)
	}
	return build{result.Entries[0].Module, result.Entries[1].Module, result.Entries[2].Module}
}

func (b build) modules() []*shader.Module { return []*shader.Module{b.corner, b.paint, b.sum} }

func openValidated(t *testing.T) *vulkan.Device {
	toolchain.Need(t, toolchain.ValidationLayer)
	dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)), vulkan.WithValidation())
	toolchain.Check(t, err)
	t.Cleanup(func() { toolchain.Check(t, dev.Close()) })
	return dev
}

// picture draws a triangle that faces front in the top half, and one that faces back in the bottom half.
func (b build) picture(t *testing.T, dev *vulkan.Device) []gpu.Vec4 {
	t.Helper()
	const size = 8
	scene := &options.Scene{Tint: gpu.Splat4(1), Corners: []gpu.Vec2{
		{X: -1, Y: 0}, {X: 1, Y: 0}, {X: -1, Y: 1},
		{X: -1, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: -1},
	}}
	pixels := make([]gpu.Vec4, size*size)
	target, err := gpu.ImageFromSlice(gpu.RGBA32Float, size, size, 1, pixels)
	toolchain.Check(t, err)
	toolchain.Check(t, vulkan.Draw(dev,
		shader.Vertex[options.Scene, options.Varyings]{Module: *b.corner}, scene,
		shader.Fragment[options.Scene, options.Varyings]{Module: *b.paint}, scene,
		shader.DrawCall{Color: []shader.ColorTarget{{Image: target}}, Count: len(scene.Corners)}))
	return pixels
}

// run checks two pixels of the picture, and the numbers of Sum.
func (b build) run(t *testing.T, dev *vulkan.Device) {
	t.Helper()
	const front, back = 2, 1
	pixels := b.picture(t, dev)
	if got, want := []gpu.Vec4{pixels[0], pixels[63]}, []gpu.Vec4{gpu.V4(0.875, 0.5, -0.25, front), gpu.V4(-0.875, 7.5, -0.25, back)}; !slices.Equal(got, want) {
		t.Errorf("the first and last pixels are %v, want %v", got, want)
	}
	sums := options.Sums{Scale: 3, In: []int32{1, 2, 3, 4, 5}, Out: make([]int32, 4)}
	toolchain.Check(t, vulkan.Dispatch(dev, shader.Compute[options.Sums]{Module: *b.sum}, &sums, 1, 1, 1))
	if want := []int32{12 ^ 0x55 + 5, 9 ^ 0x55 + 5, 6 ^ 0x55 + 5, 3 ^ 0x55 + 5}; !slices.Equal(sums.Out, want) {
		t.Errorf("Sum gave %v, want %v", sums.Out, want)
	}
}

func TestFlipYDrawsTheSamePicture(t *testing.T) {
	dev := openValidated(t)
	want := buildOptions(t, translate.Config{}).picture(t, dev)
	flipped := buildOptions(t, translate.Config{FlipY: true})
	flipped.run(t, dev)
	if !slices.Equal(flipped.picture(t, dev), want) {
		t.Error("the picture differs")
	}
	flipped.corner.Target(shader.SPIRV).FlipY = false
	if slices.Equal(flipped.picture(t, dev), want) {
		t.Error("the code does not flip: the picture is right for a host that flips as well")
	}
}

func TestClipSpaceChangesOnlyTheTargetsThatNeedIt(t *testing.T) {
	targets := []shader.Target{shader.SPIRV, shader.HLSL, shader.MSL, shader.WGSL, shader.GLSL430, shader.GLSL450}
	plain := buildOptions(t, translate.Config{Targets: targets}).corner
	for _, c := range []struct {
		cfg     translate.Config
		changed []shader.Target
	}{
		{translate.Config{Targets: targets, FlipY: true}, []shader.Target{shader.SPIRV, shader.GLSL430, shader.GLSL450}},
		{translate.Config{Targets: targets, GLDepth: true}, []shader.Target{shader.GLSL430}},
	} {
		m := buildOptions(t, c.cfg).corner
		for _, info := range m.Targets {
			want, changed := slices.Contains(c.changed, info.Target), !bytes.Equal(m.Code(info.Target), plain.Code(info.Target))
			if changed != want || info.FlipY != (want && c.cfg.FlipY) || info.SignedDepth != (want && c.cfg.GLDepth) {
				t.Errorf("%s with %+v: changed is %v, FlipY %v and SignedDepth %v", info.Target, c.cfg, changed, info.FlipY, info.SignedDepth)
			}
		}
	}
}

func TestSPIRVVersions(t *testing.T) {
	dev := openValidated(t)
	for minor, env := range []string{"vulkan1.0", "vulkan1.1", "vulkan1.1", "vulkan1.1", "vulkan1.1spv1.4", "vulkan1.2", "vulkan1.3"} {
		version := fmt.Sprint("1.", minor)
		t.Run(version, func(t *testing.T) {
			b := buildOptions(t, translate.Config{Targets: []shader.Target{shader.SPIRV}, SPIRVVersion: version})
			for _, m := range b.modules() {
				if profile := m.Target(shader.SPIRV).Profile; m.SPIRV[1] != uint32(1<<16|minor<<8) || profile != version {
					t.Errorf("%s has the version word %#x and the profile %s", m.Name, m.SPIRV[1], profile)
				}
				toolchain.Check(t, toolchain.Validate(m.SPIRV, env))
			}
			b.run(t, dev)
		})
	}
}

// checkMarks looks in m's code for each line of the source that says it is marked there.
func checkMarks(t *testing.T, m *shader.Module, code string, pattern func(file string, line int) string) {
	t.Helper()
	marks := 0
	for _, file := range []string{"options.go", "helper.go"} {
		source, err := os.ReadFile("testdata/options/" + file)
		toolchain.Check(t, err)
		for i, line := range strings.Split(string(source), "\n") {
			if !strings.HasSuffix(strings.TrimSpace(line), "marked in "+m.Name) {
				continue
			}
			if marks++; !regexp.MustCompile(pattern(file, i+1)).MatchString(code) {
				t.Errorf("nothing is marked %s:%d in\n%s", file, i+1, code)
			}
		}
	}
	if marks == 0 || strings.Contains(code, "testdata") {
		t.Errorf("%s has %d marks to look for, or its code has a path", m.Name, marks)
	}
}

func TestDebugInfo(t *testing.T) {
	b := buildOptions(t, translate.Config{DebugInfo: true})
	for _, m := range b.modules() {
		for _, code := range []string{m.HLSL, m.MSL} {
			checkMarks(t, m, code, func(file string, line int) string { return fmt.Sprintf("(?m)^#line %d %q$", line, file) })
		}
	}
	if m := buildOptions(t, translate.Config{}).sum; strings.Contains(m.HLSL+m.MSL+string(m.Code(shader.SPIRV)), "helper.go") {
		t.Error("the code names a Go file without being asked to")
	}
	t.Run("spirv", func(t *testing.T) {
		for _, m := range b.modules() {
			toolchain.Check(t, toolchain.Validate(m.SPIRV, "vulkan1.0"))
			dis := exec.Command(toolchain.Need(t, toolchain.SPIRVDis), "-")
			dis.Stdin = bytes.NewReader(m.Code(shader.SPIRV))
			text, err := dis.Output()
			toolchain.Check(t, err)
			if !bytes.Contains(text, []byte("//shader:"+m.Stage)) {
				t.Errorf("%s does not embed its Go source", m.Name)
			}
			ids := map[string]string{}
			for _, match := range regexp.MustCompile(`(%\w+) = OpString "(.*)"`).FindAllStringSubmatch(string(text), -1) {
				ids[match[2]] = match[1]
			}
			checkMarks(t, m, string(text), func(file string, line int) string { return fmt.Sprintf("OpLine %s %d ", ids[file], line) })
		}
		b.run(t, openValidated(t))
	})
	t.Run("msl", func(t *testing.T) {
		for _, err := range metal.CheckAll(t.Context(), []string{b.corner.MSL, b.paint.MSL, b.sum.MSL}) {
			toolchain.Check(t, err)
		}
	})
}

func TestStrip(t *testing.T) {
	named, stripped := buildOptions(t, translate.Config{}), buildOptions(t, translate.Config{Strip: true})
	for _, name := range []string{"Sum", "Scale", "Out"} { // a function, a push constant and a buffer
		if !bytes.Contains(named.sum.Code(shader.SPIRV), []byte(name)) || bytes.Contains(stripped.sum.Code(shader.SPIRV), []byte(name)) {
			t.Errorf("%s must be in the SPIR-V by default, and only then", name)
		}
	}
	stripped.run(t, openValidated(t))
}

// TestHLSLOptions covers register spaces and line marks together, as starting the compilers is slow.
func TestHLSLOptions(t *testing.T) {
	host := toolchain.Need(t, d3d.Start)
	defer host.Close()
	for _, marked := range []bool{false, true} {
		b := buildOptions(t, translate.Config{Targets: []shader.Target{shader.HLSL}, DebugInfo: marked})
		for m, want := range map[*shader.Module][2]string{
			b.corner: {"vs_6_0", "register(t0, space1)"}, b.paint: {"ps_6_0", "register(b0)"}, b.sum: {"cs_6_0", "register(u0, space1)"},
		} {
			profile := m.Target(shader.HLSL).Profile
			if profile != want[0] || !strings.Contains(m.HLSL, want[1]) {
				t.Errorf("want %v, got %s and\n%s", want, profile, m.HLSL)
			}
			_, err := host.DXC(m.HLSL, profile, 2021)
			toolchain.Check(t, err)
			if _, err = host.FXC(m.HLSL, profile[:len("cs_")]+"5_1"); !regexp.MustCompile("-targets dxbc.*-bindings d3d11").MatchString(fmt.Sprint(err)) {
				t.Errorf("FXC gave %v, want an error that names the other routes", err)
			}
		}
	}
}
