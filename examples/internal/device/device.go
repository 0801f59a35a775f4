// Package device lets the examples' host code run on any of the runtimes.
// A program with one runtime calls it directly, as mesh and particles do.
package device

import (
	"fmt"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// A Device is a *vulkan.Device, a *cpu.Device or an [Executor].
type Device interface {
	Name() string
}

// An Executor is one of the tests' hosts, such as Direct3D's.
type Executor interface {
	Device
	Dispatch(*job.Dispatch) error
	Draw(*job.Draw) error
}

// Dispatch is [vulkan.Dispatch] on any device.
func Dispatch[R any](d Device, cs shader.Compute[R], r *R, x, y, z int) error {
	switch d := d.(type) {
	case *vulkan.Device:
		return vulkan.Dispatch(d, cs, r, x, y, z)
	case *cpu.Device:
		return cpu.Dispatch(d, cs, r, x, y, z)
	case Executor:
		j, err := job.NewDispatch(&cs.Module, r, x, y, z)
		if err != nil {
			return err
		}
		return d.Dispatch(j)
	}
	return fmt.Errorf("%T cannot dispatch", d)
}

// Draw is [vulkan.Draw] on any device.
func Draw[VR, FR, V any](d Device, vs shader.Vertex[VR, V], vr *VR, fs shader.Fragment[FR, V], fr *FR, call shader.DrawCall) error {
	switch d := d.(type) {
	case *vulkan.Device:
		return vulkan.Draw(d, vs, vr, fs, fr, call)
	case *cpu.Device:
		return cpu.Draw(d, vs, vr, fs, fr, call)
	case Executor:
		j, err := job.NewDraw(&vs.Module, vr, &fs.Module, fr, call)
		if err != nil {
			return err
		}
		return d.Draw(j)
	}
	return fmt.Errorf("%T cannot draw", d)
}

// Groups returns how many workgroups of a size cover n items.
func Groups(n, size int) int { return (n + size - 1) / size }
