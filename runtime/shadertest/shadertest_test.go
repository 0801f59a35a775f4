package shadertest

import (
	"fmt"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/devicetest"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// A recorder notes what would have been reported.
type recorder struct {
	testing.TB
	log string
}

func (r *recorder) Error(args ...any)                 { r.log += fmt.Sprintln(args...) }
func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }
func (r *recorder) Fatalf(format string, args ...any) { r.Fatal(fmt.Sprintf(format, args...)) }
func (r *recorder) Fatal(args ...any) {
	r.Error(args...)
	runtime.Goexit()
}

// wantReport checks that f reports all of parts, and returns the report.
func wantReport(t *testing.T, f func(testing.TB), parts ...string) string {
	t.Helper()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, t.TempDir())
	}
	r := &recorder{TB: t}
	var wg sync.WaitGroup
	wg.Go(func() { f(r) })
	wg.Wait()
	for _, part := range parts {
		if !strings.Contains(r.log, part) {
			t.Errorf("reported %q, want %q in it", r.log, part)
		}
	}
	return r.log
}

var (
	floatType = &shader.Type{Kind: shader.Float32, Size: 4}
	vec4Type  = &shader.Type{Kind: shader.Vector, Size: 16, Len: 4, Elem: floatType}
)

func TestFirstDifference(t *testing.T) {
	type particle struct {
		Pos gpu.Vec4
		Age int16
		pad int16
	}
	binding := shader.Binding{Field: "Particles", Stride: 20, Type: &shader.Type{Kind: shader.Struct, Size: 20, Members: []shader.Member{
		{Name: "Pos", Type: vec4Type}, {Name: "Age", Offset: 16, Type: &shader.Type{Kind: shader.Int16, Size: 2}},
	}}}
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	fromCPU := []particle{{}, {Pos: gpu.V4(1000, 1, nan, inf)}}
	for want, p := range map[string]particle{
		"<nil>": {Pos: gpu.V4(1000.05, 1, -nan, inf), pad: 1},
		"Particles[1].Pos.Y is 1.001 on the GPU, but 1 on the CPU": {Pos: gpu.V4(1000, 1.001, 0, 0)},
		"Particles[1].Pos.Z is 0 on the GPU, but NaN on the CPU":   {Pos: gpu.V4(1000, 1, 0, 0)},
		"Particles[1].Pos.W is 9 on the GPU, but +Inf on the CPU":  {Pos: gpu.V4(1000, 1, nan, 9)},
		"Particles[1].Age is -1 on the GPU, but 0 on the CPU":      {Pos: fromCPU[1].Pos, Age: -1},
	} {
		r := bufferResult(binding, shader.Vertices([]particle{{}, p}).Bytes)
		if got := fmt.Sprint(r.compare(configure(nil), shader.Vertices(fromCPU).Bytes)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGolden(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "golden.png")
	im := gpu.NewImage(gpu.RGBA16Float, 4, 2)
	im.Set(gpu.Texel{X: 1}, gpu.V4(0.3, 0.6, 5, 0.1))
	golden := func(t testing.TB) { Golden(t, path, im) }
	t.Setenv("SHADERGEN_UPDATE", "")
	wantReport(t, golden, "SHADERGEN_UPDATE=1")
	t.Setenv("SHADERGEN_UPDATE", "1")
	golden(t)
	t.Setenv("SHADERGEN_UPDATE", "")
	golden(t)

	im.Set(gpu.Texel{X: 2, Y: 1}, gpu.Vec4{Y: 0.2})
	Golden(t, path, im, Outliers(0.125))
	Golden(t, path, im, Tolerance(0.25))
	_, diffPath, _ := strings.Cut(wantReport(t, golden, "1 of 8 texels differ", "(2, 1), is {0 0.2 0 0} from the render"), "red in ")
	f, err := os.Open(strings.TrimSpace(diffPath))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	diff, err := png.Decode(f)
	if red := (color.RGBA{255, 0, 0, 255}); err != nil || diff.At(2, 1) != red || diff.At(1, 0) == red {
		t.Errorf("the difference picture does not mark just that pixel (error %v)", err)
	}

	im = gpu.NewImage(gpu.R8Unorm, 1, 1)
	wantReport(t, golden, "the render is 1x1, but the file is 4x2")
	im = nil
	wantReport(t, golden, "nil")
}

func TestChosenDevices(t *testing.T) {
	cs := shader.Compute[shader.None]{
		Module: shader.Module{Name: "Step", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1}},
		Func:   func(*shader.None, gpu.Invocation) {},
	}
	wantReport(t, func(t testing.TB) { Dispatch(t, cs, nil, 1, 1, 1, OnCPU(&cpu.Device{SubgroupSize: 3})) }, "on the CPU", "SubgroupSize of 3")
	wantReport(t, func(t testing.TB) { Dispatch(t, cs, nil, 1, 1, 1, OnGPU(new(vulkan.Device))) }, "on the GPU", "successful Open")
}

func TestWithoutADriver(t *testing.T) {
	t.Setenv("SHADERGEN_REQUIRE_TOOLS", "1")
	noDriver := func(c *config) { c.open = func() (*vulkan.Device, error) { return nil, vulkan.ErrNoDriver } }
	cs := shader.Compute[shader.None]{
		Module: shader.Module{Name: "Step", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1}},
		Func:   func(_ *shader.None, id gpu.Invocation) { _ = 1 / (1 - id.Group.X) },
	}
	wantReport(t, func(t testing.TB) { Dispatch(t, cs, nil, 1, 1, 1, Option{noDriver}) }, "Step ran on the CPU only")
	wantReport(t, func(t testing.TB) { Dispatch(t, cs, nil, 2, 1, 1, Option{noDriver}) }, "on the CPU", "divide by zero")
}

func TestSequence(t *testing.T) {
	type outcome struct {
		Counts  []uint32
		picture *gpu.Image
	}
	// The CPU runs the function that it is given, and the GPU the code of the real one.
	sequence := func(bump func(*devicetest.Tally, gpu.Invocation), shade float32) func(device.Device) (outcome, error) {
		return func(dev device.Device) (o outcome, err error) {
			counts, err := device.NewBuffer[uint32](dev, 3)
			if err != nil {
				return o, err
			}
			defer counts.Free()
			cs, b := devicetest.BumpShader, device.NewBatch(dev)
			cs.Func = bump
			for n := range 3 {
				device.Dispatch(b, cs, &devicetest.Tally{Step: 5, Count: counts.Slice()}, device.Elements(n+1))
			}
			_, onCPU := dev.(*cpu.Device)
			o = outcome{make([]uint32, 3), gpu.NewImage(gpu.R32Float, 1, 1)}
			device.Copy(b, o.Counts, counts.Slice())
			devicetest.Fill(b, gpu.Select(1, shade, onCPU), 0, shader.DrawCall{Color: []shader.ColorTarget{{Image: o.picture}}})
			return o, b.Run(t.Context())
		}
	}
	if got := Sequence(t, sequence(devicetest.Bump, 1.001)); fmt.Sprint(got.Counts) != "[15 10 5]" {
		t.Errorf("the counts are %v", got.Counts)
	}
	wrong := func(r *devicetest.Tally, id gpu.Invocation) { r.Count[id.Global.X] += r.Step + id.Global.X }
	wantReport(t, func(t testing.TB) { Sequence(t, sequence(wrong, 1)) }, "result.Counts[1] is 10 on the GPU, but 12 on the CPU")
	wantReport(t, func(t testing.TB) { Sequence(t, sequence(devicetest.Bump, 2)) }, "result.picture: 1 of 1 texels differ")
	wantReport(t, func(t testing.TB) {
		Sequence(t, func(dev device.Device) ([]uint32, error) {
			b, err := device.NewBuffer[uint32](dev, 1)
			return b.Slice(), err
		})
	}, "result is still on the device")
}
