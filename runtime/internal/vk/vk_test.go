package vk

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/jobtest"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// A testDevice takes jobs, and lets a test at the driver's insides.
type testDevice struct{ *Device }

func (d testDevice) Driver() hal.Driver             { return d.Device }
func (d testDevice) Dispatch(j *job.Dispatch) error { return job.Runtime{Device: d}.Dispatch(j) }
func (d testDevice) Draw(j *job.Draw) error         { return job.Runtime{Device: d}.Draw(j) }

// open returns a validated device. Closing it makes the layer name any leaked object.
func open(t *testing.T, driver func() (string, error)) testDevice {
	t.Helper()
	toolchain.Need(t, toolchain.ValidationLayer)
	d, err := Open(Options{ICD: toolchain.Need(t, driver), Validate: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return testDevice{d}
}

var compiled sync.Map // HLSL to SPIR-V, as glslang is slow to start

// compile sets m.SPIRV from m.HLSL, which may hold GLSL too.
func compile(t *testing.T, m *shader.Module) {
	t.Helper()
	if code, ok := compiled.Load(m.HLSL); ok {
		m.SPIRV = code.([]uint32)
		return
	}
	out := filepath.Join(t.TempDir(), "out.spv")
	cmd := exec.Command(toolchain.Need(t, toolchain.Glslang), "--stdin", "-V", "-e", "main", "-S", string(m.Stage[:4]), "-o", out)
	if !strings.HasPrefix(m.HLSL, "#version") {
		cmd.Args = append(cmd.Args, "-D")
	}
	cmd.Stdin = strings.NewReader(m.HLSL)
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	data, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	m.SPIRV = make([]uint32, len(data)/4)
	binary.Decode(data, binary.LittleEndian, m.SPIRV)
	if slices.Contains(m.Features, shader.FeatureDualSourceBlending) {
		m.SPIRV = secondSource(m.SPIRV)
	}
	compiled.Store(m.HLSL, m.SPIRV)
}

// secondSource moves location 1 to location 0, index 1, for which glslang's HLSL has no words.
func secondSource(code []uint32) []uint32 {
	const decorIndex = 32
	for i := 5; ; i += int(code[i] >> 16) {
		if id := code[i+1]; slices.Equal(code[i:i+4], instruction(opDecorate, id, decorLocation, 1)) {
			code[i+3] = 0
			return slices.Insert(code, i, instruction(opDecorate, id, decorIndex, 1)...)
		}
	}
}

func TestJobs(t *testing.T) {
	t.Run("system", func(t *testing.T) {
		jobtest.Suite{Executor: open(t, toolchain.SystemLavapipe), Compile: compile}.Run(t)
	})
	t.Run("conda, staged as on a discrete GPU", func(t *testing.T) {
		d := open(t, toolchain.CondaLavapipe)
		if other := open(t, toolchain.SystemLavapipe); other.Name() == d.Name() {
			t.Errorf("both manifests gave %s", d.Name())
		}
		d.staged = true
		jobtest.Suite{Executor: d, Compile: compile}.Run(t)
	})
}

// adder returns a job that adds a specialization constant to *n.
func adder(t *testing.T, n *uint32, step uint32) *job.Dispatch {
	m := &shader.Module{
		Name: "Add", Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1},
		HLSL: `RWByteAddressBuffer n : register(u0);
			[[vk::constant_id(0)]] const uint step = 0;
			[numthreads(1, 1, 1)] void main() { n.Store(0, n.Load(0) + step); }`,
		Targets:  []shader.TargetInfo{{Target: shader.SPIRV, Entry: "main", Slots: []shader.Slot{{}}}},
		Bindings: []shader.Binding{{Field: "N", Path: shader.Path{0}, Kind: shader.StorageBuffer, Access: shader.ReadWrite, Size: 4, Used: true}},
		Specs:    []shader.SpecConstant{{Path: shader.Path{1}, Kind: shader.Uint32, Used: true}},
	}
	compile(t, m)
	j, err := job.NewDispatch(m, &struct {
		n    *uint32
		step uint32
	}{n, step}, 1, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	return j
}

func TestGoroutinesAndCache(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	sums := make([]uint32, maxPipelines+6)
	var wg sync.WaitGroup
	for i := range sums {
		j := adder(t, &sums[i], uint32(i))
		wg.Go(func() {
			if err := errors.Join(d.Dispatch(j), d.Dispatch(j)); err != nil || sums[i] != 2*uint32(i) {
				t.Errorf("adding %d twice gave %d, %v", i, sums[i], err)
			}
		})
	}
	wg.Wait()
	if len(d.pipelines) != maxPipelines {
		t.Errorf("%d pipelines are kept, want %d", len(d.pipelines), maxPipelines)
	}
}

func TestTime(t *testing.T) {
	var n uint32
	if took, err := (job.Runtime{Device: open(t, toolchain.SystemLavapipe)}).Time(adder(t, &n, 1), 3); err != nil || took <= 0 || n != 0 {
		t.Errorf("Time = %v, %v, and left n = %d", took, err, n)
	}
}

func TestFailures(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	healthy := d.commands
	for _, c := range []struct {
		want  string
		spoil func(*job.Dispatch)
	}{
		{"validation layer", func(j *job.Dispatch) { j.Module.Bindings[0].Kind = shader.UniformBuffer }},
		{"needs the feature rays", func(j *job.Dispatch) { j.Module.Features = []shader.Feature{"rays"} }},
		{"has no SPIR-V", func(j *job.Dispatch) { j.Module.SPIRV = nil }},
		{"number of groups", func(j *job.Dispatch) { j.Module.Targets[0].Slots[0].Group = 1000 }},
		{ErrOutOfMemory.Error(), func(*job.Dispatch) {
			d.freeSpareBlocks()
			d.AllocateMemory = func(handle, *memoryInfo, uintptr, *handle) result { return errorOutOfDeviceMemory }
		}},
	} {
		var n uint32
		j := adder(t, &n, 1)
		c.spoil(j)
		if err := d.Dispatch(j); err == nil || !strings.Contains(err.Error(), c.want) || n != 0 {
			t.Errorf("got %v and n = %d, want an error with %q and no change", err, n, c.want)
		}
		d.commands = healthy
		if err := d.Dispatch(adder(t, &n, 1)); err != nil || n != 1 {
			t.Errorf("after %q: n = %d, %v", c.want, n, err)
		}
	}

	j := adder(t, new(uint32), 1)
	d.QueueSubmit = func(handle, uint32, *submitInfo, handle) result { return errorDeviceLost }
	lost := d.Dispatch(j)
	d.commands = healthy
	if later := d.Dispatch(j); !errors.Is(lost, ErrDeviceLost) || !errors.Is(later, ErrDeviceLost) {
		t.Errorf("on a lost device: %v, then %v", lost, later)
	}
	if err := d.Close(); err != nil {
		t.Error(err)
	}
	if err := d.Dispatch(j); !errors.Is(err, hal.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestCloseNamesLeaks(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	d.DestroyBuffer = func(_, _ handle, _ uintptr) {}
	if err := errors.Join(d.Dispatch(adder(t, new(uint32), 1)), d.Close()); err == nil || !strings.Contains(err.Error(), "not been destroyed") {
		t.Errorf("leaking a buffer gave %v", err)
	}
}

func TestChooseDevice(t *testing.T) {
	icd := toolchain.Need(t, toolchain.SystemLavapipe)
	if _, err := Open(Options{ICD: icd, Device: "abacus"}); err == nil || !strings.Contains(err.Error(), "llvmpipe") {
		t.Errorf("an unknown name gave %v, want the names that there are", err)
	}
	d, err := Open(Options{ICD: icd, Device: "LLVMpipe"})
	if err != nil {
		t.Fatal(err)
	}
	defer d.Close()
	if !strings.HasPrefix(d.Name(), "llvmpipe") {
		t.Errorf("opened %q", d.Name())
	}
}

// TestCombinedSampler binds as the sdl3 preset does, and leaves a gap among the groups.
func TestCombinedSampler(t *testing.T) {
	m := &shader.Module{
		Stage: shader.ComputeStage, WorkgroupSize: [3]uint32{1, 1, 1},
		HLSL: `#version 450
			layout(set = 0, binding = 1) uniform sampler2D pair;
			layout(set = 2, binding = 0) buffer Out { float result; };
			void main() { result = textureLod(pair, vec2(1.25, 0), 0).x; }`,
		Bindings: []shader.Binding{
			{Kind: shader.SampledTexture, Dimension: shader.Dim2D, SampleType: shader.SampleFloat, Used: true},
			{Kind: shader.Sampler, SamplerType: shader.Filtering, Used: true},
			{Kind: shader.StorageBuffer, Access: shader.ReadWrite, Size: 4, Used: true},
		},
		Targets: []shader.TargetInfo{{
			Target: shader.SPIRV, Entry: "main", Slots: []shader.Slot{2: {Group: 2}},
			Pairs: []shader.SamplerPair{{Sampler: 1, Slot: shader.Slot{Index: 1}}},
		}},
	}
	compile(t, m)
	img, result := gpu.NewImage(gpu.R8Unorm, 2, 1), []float32{0}
	img.Levels[0][1] = 255
	err := open(t, toolchain.SystemLavapipe).Dispatch(&job.Dispatch{Groups: [3]uint32{1, 1, 1}, Stage: job.Stage{Module: m, Resources: []job.Resource{
		{Images: []*gpu.Image{img}},
		{Sampler: gpu.ComparisonSampler{Sampler: gpu.Sampler{WrapU: gpu.ClampToEdge}}},
		{Bytes: shader.Vertices(result).Bytes},
	}}})
	if err != nil || result[0] != 1 {
		t.Errorf("sampled %v, %v; want 1", result[0], err)
	}
}

func TestStagesDisagree(t *testing.T) {
	stage := func(value byte) *hal.Stage {
		m := &shader.Module{Push: shader.PushRange{Used: true}}
		place := hal.Place{Region: hal.Region{Memory: &hal.Memory{Bytes: []byte{value}}, Size: 1}}
		return &hal.Stage{Bound: shader.Bound{Module: m, Push: []byte{value}, Resources: make([]shader.Resource, 1)}, Places: []hal.Place{place}}
	}
	stages := []*hal.Stage{stage(1), stage(2)}
	if try(func() {
		checkAgreement(&shader.LayoutEntry{Users: []shader.SlotUser{{Module: 0}, {Module: 1}}}, stages)
	}) == nil {
		t.Error("one slot took two values")
	}
	if try(func() { pushBytes(stages) }) == nil {
		t.Error("the push constants took two values")
	}
}
