package shader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/shadergen/shadergen/examples/mesh"
	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func ExampleBound() {
	sim := particles.New(100)
	var bound shader.Bound
	if err := bound.Bind(&particles.StepShader.Module, sim); err != nil {
		fmt.Println(err)
	}
	slots, _ := bound.Slots(shader.MSL, shader.HostInputs{})
	for _, s := range slots {
		fmt.Printf("buffer %d: %s, %d bytes\n", s.Slot.Index, s.Binding.Field, s.Size)
	}
	fmt.Println("the length is", slots[2].Bytes[0])
	// Output:
	// buffer 0: Particles, 2800 bytes
	// buffer 1: push constants, 32 bytes
	// buffer 2: host block, 16 bytes
	// the length is 100
}

func TestBoundAllocatesNothingInAFrame(t *testing.T) {
	scene, _ := mesh.Setup(8, 8)
	sim := particles.New(3)
	for m, resources := range map[*shader.Module]any{&mesh.ShadeShader.Module: scene, &particles.StepShader.Module: sim} {
		var b shader.Bound
		n := testing.AllocsPerRun(10, func() {
			if err := b.Bind(m, resources); err != nil {
				t.Fatal(err)
			}
			if slots, err := b.Slots(shader.MSL, shader.HostInputs{}); err != nil || len(slots) < 3 {
				t.Fatal(slots, err)
			}
		})
		if n != 0 {
			t.Errorf("%s: %v allocations in a frame", m.Name, n)
		}
	}
}

func TestSlots(t *testing.T) {
	type resources struct {
		in, out []uint32
		maps    [2]gpu.Texture2D
		sampler gpu.Sampler
		spare   *float32
	}
	m := &shader.Module{
		Name: "Run", Conflicts: [][2]int{{0, 1}}, Capacities: []int{1},
		Bindings: []shader.Binding{
			{Field: "in", Path: shader.Path{0}, Kind: shader.StorageBuffer, Stride: 4, Used: true},
			{Field: "out", Path: shader.Path{1}, Kind: shader.StorageBuffer, Access: shader.ReadWrite, Stride: 4, Used: true},
			{Field: "maps", Path: shader.Path{2}, Kind: shader.SampledTexture, Count: 2, Used: true},
			{Field: "sampler", Path: shader.Path{3}, Kind: shader.Sampler, Used: true},
			{Field: "spare", Path: shader.Path{4}, Kind: shader.UniformBuffer, Size: 4, AllocSize: 16},
		},
		Targets: []shader.TargetInfo{{
			Target: shader.GLSL430, Slots: make([]shader.Slot, 5),
			Pairs: []shader.SamplerPair{{Texture: 2, Element: 1, Sampler: 3, Slot: shader.Slot{Index: 7}}, {Texture: 2, Sampler: -1}},
			Host:  shader.HostBlock{Size: 16, Values: []shader.HostValue{{Kind: shader.HostLevels, Binding: 2, Element: 1}, {Kind: shader.HostGroupsY, Offset: 4}}},
		}},
	}
	mipped := gpu.NewImage(gpu.R8Unorm, 4, 4)
	mipped.GenerateMips()
	r := resources{spare: nil, out: make([]uint32, 2), maps: [2]gpu.Texture2D{1: gpu.NewTexture2D(mipped)}, sampler: gpu.Sampler{WrapU: gpu.ClampToEdge}}
	var b shader.Bound
	slots := func(list func(shader.Target, shader.HostInputs) ([]shader.BoundSlot, error)) ([]shader.BoundSlot, error) {
		if err := b.Bind(m, &r); err != nil {
			return nil, err
		}
		return list(shader.GLSL430, shader.HostInputs{Groups: [3]uint32{1, 9, 1}})
	}

	if all, err := slots(b.AllSlots); err != nil || len(all) != 6 || all[2].Binding.Field != "spare" || all[2].Bytes != nil {
		t.Errorf("all the slots are %+v, %v", all, err)
	}
	used, err := slots(b.Slots)
	if err != nil || len(used) != 5 {
		t.Fatalf("the slots are %+v, %v", used, err)
	}
	if used[1].Bytes[4] = 5; used[0].Size != 0 || r.out[1] != 5 {
		t.Errorf("the empty slice has a size of %d, and a write gave %v", used[0].Size, r.out)
	}
	if p := used[2]; p.Slot.Index != 7 || p.Images[0] != mipped || p.Sampler.Sampler != r.sampler || used[3].Sampler.Min != gpu.Nearest {
		t.Errorf("the pairs are %+v", used[2:4])
	}
	if host := used[4].Bytes; !slices.Equal(host[:8], []byte{3, 0, 0, 0, 9, 0, 0, 0}) {
		t.Errorf("the host block is %v", host)
	}

	r.in = r.out[1:]
	if _, err := slots(b.Slots); !strings.Contains(fmt.Sprint(err), "in and out overlap") {
		t.Errorf("overlapping slices gave %v", err)
	}
	r.in, r.out = nil, r.out[:1]
	if _, err := slots(b.Slots); !strings.Contains(fmt.Sprint(err), "out: the shader depends on its capacity") {
		t.Errorf("spare capacity gave %v", err)
	}
}
