package examples

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"unsafe"

	"github.com/shadergen/shadergen/examples/internal/catalog"
	"github.com/shadergen/shadergen/examples/particles"
	"github.com/shadergen/shadergen/examples/reduce"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/internal/testing/webgpu"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/kernels"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// everywhere runs test on the shaders' Go functions, and on each backend.
func everywhere(t *testing.T, test func(*testing.T, device.Device)) {
	t.Run("cpu", func(t *testing.T) { test(t, &cpu.Device{}) })
	for _, b := range backends {
		t.Run(b.name, func(t *testing.T) { test(t, b.open(t)) })
	}
}

func TestNumbers(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, dev device.Device) {
		// Neither size fills its last workgroup, and the larger takes several in every example.
		for _, n := range []int{1, 4500} {
			for _, c := range catalog.Computations(n) {
				t.Run(fmt.Sprintf("%s/%d", c.Name, n), func(t *testing.T) {
					got, err := c.Run(dev)
					if err != nil {
						t.Fatal(err)
					}
					if err := c.Compare(got, c.Plain()); err != nil {
						t.Error(err)
					}
				})
			}
		}
	})
}

func TestEmptyInput(t *testing.T) {
	t.Parallel()
	everywhere(t, func(t *testing.T, dev device.Device) {
		stats, err := reduce.Summarize(dev, nil)
		if errors.Is(err, webgpu.ErrUnsupported) {
			t.Skip(err)
		}
		if err := errors.Join(err, kernels.Scan[uint32](dev, kernels.Add, nil), kernels.Sort[uint32](dev, nil)); err != nil {
			t.Fatal(err)
		}
		if stats.Sum != 0 || stats.Min <= stats.Max {
			t.Errorf("the summary of nothing is %+v", stats)
		}
	})
}

// skipWithoutDriver ends the test if err is not nil, as a skip if there is no Vulkan driver.
func skipWithoutDriver(t *testing.T, err error) {
	if errors.Is(err, vulkan.ErrNoDriver) {
		toolchain.Skip(t, err)
	}
	toolchain.Check(t, err)
}

func TestParticlesRun(t *testing.T) {
	if size := unsafe.Sizeof(particles.Particle{}); size != 28 {
		t.Fatalf("a Particle has %d bytes, and its comment says 28", size)
	}
	got, want := particles.New(100), particles.New(100)
	skipWithoutDriver(t, got.Run(1))
	if err := cpu.Dispatch(&cpu.Device{}, particles.StepShader, want, want.Groups(), 1, 1); err != nil {
		t.Fatal(err)
	}
	near := func(a, b particles.Particle) bool {
		return a.Pos.Distance(b.Pos) < 1e-5 && a.Vel.Distance(b.Vel) < 1e-5 && a.Age == b.Age
	}
	if !slices.EqualFunc(got.Particles, want.Particles, near) {
		t.Errorf("Vulkan gives %v\nand the CPU %v", got.Particles, want.Particles)
	}
}
