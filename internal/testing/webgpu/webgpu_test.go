package webgpu

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/shader"
)

const doubler = `
@id(3) override step: u32;
@group(1) @binding(2) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn double(@builtin(workgroup_id) id: vec3u) { data[id.x] = 2 * data[id.x] + step; }`

func start(t *testing.T) *Host {
	h := toolchain.Need(t, Start)
	t.Cleanup(func() { toolchain.Check(t, h.Close()) })
	return h
}

func checkValidator(t *testing.T, validate func(string) error) {
	toolchain.Check(t, validate(doubler))
	if err := validate(strings.Replace(doubler, "2 *", "wrong *", 1)); err == nil || !strings.Contains(err.Error(), "wrong") {
		t.Errorf("an unknown name gave %v", err)
	}
	toolchain.Check(t, validate(doubler))
}

func TestDawnValidates(t *testing.T) { checkValidator(t, start(t).Validate) }

func TestWGPUValidates(t *testing.T) {
	w := toolchain.Need(t, OpenWGPU)
	checkValidator(t, w.Validate)
	// Dawn takes these, by its language extensions, so only wgpu shows that the compiler needs none.
	for _, extended := range []string{
		"@group(0) @binding(0) var<uniform> tight: array<f32, 4>;",
		"fn f(p: ptr<storage, u32, read_write>) {}",
	} {
		if w.Validate(extended) == nil {
			t.Errorf("wgpu takes %s", extended)
		}
	}
}

func TestDispatch(t *testing.T) {
	h := start(t)
	data := []uint32{1, 2, 3}
	d := &job.Dispatch{Groups: [3]uint32{2, 1, 1}, Stage: job.Stage{
		Module: &shader.Module{
			Stage: shader.ComputeStage, WGSL: doubler,
			Bindings: []shader.Binding{{Kind: shader.StorageBuffer, Access: shader.ReadWrite, Stride: 4, Used: true}},
			Specs:    []shader.SpecConstant{{ID: 3, Kind: shader.Uint32, Used: true}},
			Targets:  []shader.TargetInfo{{Target: shader.WGSL, Entry: "double", Slots: []shader.Slot{{Group: 1, Index: 2}}}},
		},
		Resources: []job.Resource{{Bytes: shader.Vertices(data).Bytes}}, Specs: []uint32{10},
	}}
	toolchain.Check(t, h.Dispatch(d))
	toolchain.Check(t, h.process.cmd.Process.Kill())
	if h.Dispatch(d) == nil {
		t.Error("a host that had ended gave no error")
	}
	toolchain.Check(t, h.Dispatch(d))
	if want := []uint32{34, 38, 3}; !slices.Equal(data, want) {
		t.Errorf("got %v, want %v", data, want)
	}

	d.Module.Bindings[0].Access = shader.ReadOnly
	if h.Dispatch(d) == nil {
		t.Error("reflection that does not fit the code gave no error")
	}
	d.Resources[0].Bytes = nil
	if err := h.Dispatch(d); !errors.Is(err, ErrUnsupported) {
		t.Errorf("an empty slice gave %v", err)
	}
}
