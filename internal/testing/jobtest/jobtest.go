// Package jobtest checks that an executor binds and draws as a job says. Its
// shaders are written by hand, so that a fault here is not the compiler's.
//
// They are HLSL, which glslang can turn into SPIR-V, with VULKAN defined. A
// register's number is its slot on every target.
package jobtest

import (
	"testing"
	"unsafe"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

// An Executor is what is tested.
type Executor interface {
	Dispatch(*job.Dispatch) error
	Draw(*job.Draw) error
}

// A Suite is the checks, for one executor.
type Suite struct {
	Executor

	// Compile gives a module with HLSL the code that the executor runs. It may be nil.
	Compile func(*testing.T, *shader.Module)
}

// Run runs each check as a subtest.
func (s Suite) Run(t *testing.T) {
	t.Run("buffers", s.buffers)
	t.Run("textures", s.textures)
	t.Run("formats", s.formats)
	t.Run("geometry", s.geometry)
	t.Run("shared resources", s.sharing)
	t.Run("vertex formats", s.vertexFormats)
	t.Run("topologies", s.topologies)
	t.Run("blending", s.blending)
	t.Run("multisampling", s.multisampling)
}

// Slots that no binding of these checks takes.
const pushSlot, hostSlot = 12, 13

// module completes m. Each binding is used, and its Number is its slot.
func (s Suite) module(t *testing.T, m shader.Module, host ...shader.HostValue) *shader.Module {
	t.Helper()
	m.Name = t.Name()
	info := shader.TargetInfo{Target: shader.SPIRV, Entry: "main"}
	for i := range m.Bindings {
		m.Bindings[i].Used = true
		info.Slots = append(info.Slots, shader.Slot{Index: m.Bindings[i].Number})
	}
	if len(host) > 0 {
		info.Host = shader.HostBlock{Slot: shader.Slot{Index: hostSlot}, Size: 16, Values: host}
	}
	hlsl := info
	hlsl.Target, hlsl.Profile = shader.HLSL, profiles[m.Stage]
	if m.Push.Used {
		hlsl.Push = &shader.Slot{Index: pushSlot}
	}
	for _, c := range m.Specs {
		hlsl.SpecNames = append(hlsl.SpecNames, "SPEC_"+c.Name)
	}
	m.Targets = []shader.TargetInfo{info, hlsl}
	if s.Compile != nil {
		s.Compile(t, &m)
	}
	return &m
}

var profiles = map[shader.Stage]string{shader.VertexStage: "vs_5_0", shader.FragmentStage: "ps_5_0", shader.ComputeStage: "cs_5_0"}

func (s Suite) compute(t *testing.T, hlsl string, bindings []shader.Binding, resources ...job.Resource) {
	t.Helper()
	m := s.module(t, shader.Module{Stage: shader.ComputeStage, HLSL: hlsl, Bindings: bindings, WorkgroupSize: [3]uint32{1, 1, 1}})
	check(t, s.Dispatch(&job.Dispatch{Stage: job.Stage{Module: m, Resources: resources}, Groups: [3]uint32{1, 1, 1}}))
}

func (s Suite) draw(t *testing.T, vs, fs *shader.Module, call shader.DrawCall) {
	t.Helper()
	d, err := job.NewDraw(vs, nil, fs, nil, call)
	check(t, err)
	check(t, s.Draw(d))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func bytesOf[T any](values ...T) []byte { return shader.Vertices(values).Bytes }

func pixels[T any](img *gpu.Image) []T {
	var texel T
	return unsafe.Slice((*T)(unsafe.Pointer(&img.Levels[0][0])), len(img.Levels[0])/int(unsafe.Sizeof(texel)))
}

func image(f gpu.Format, width, height, depth int, levels ...[]byte) *gpu.Image {
	if levels == nil {
		levels = [][]byte{make([]byte, width*height*depth*f.Size())}
	}
	return &gpu.Image{Format: f, Width: width, Height: height, Depth: depth, Samples: 1, Levels: levels}
}

// results is a writable buffer of words at u0.
var results = shader.Binding{Field: "Results", Kind: shader.StorageBuffer, Access: shader.ReadWrite, Stride: 4}

func texture(number uint32, dim shader.Dimension, kind shader.SampleType) shader.Binding {
	return shader.Binding{Kind: shader.SampledTexture, Access: shader.ReadOnly, Number: number, Dimension: dim, SampleType: kind}
}

func images(list ...*gpu.Image) job.Resource { return job.Resource{Images: list} }

// colours describes a fragment shader's outputs, at locations from 0.
func colours(kinds ...shader.Kind) shader.Interface {
	var out shader.Interface
	for i, k := range kinds {
		out.Variables = append(out.Variables, shader.Variable{Location: uint32(i), Type: &shader.Type{Kind: k}})
	}
	return out
}
