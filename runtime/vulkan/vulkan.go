// Package vulkan runs shaders on a Vulkan device, with no window and no cgo.
//
//	dev, err := vulkan.Open()
//	if err != nil {
//		return err
//	}
//	defer dev.Close()
//	return vulkan.Dispatch(dev, StepShader, &sim, (len(sim.Particles)+63)/64, 1, 1)
//
// Each call uploads the resources that the shader uses, runs it, waits, and
// copies what it may have written back into the same Go values. That suits
// tests, tools and offline work; an engine keeps its data on the device, and
// makes its own pipelines from the reflection in runtime/shader.
//
// [Dispatch] and [Draw] have twins in runtime/cpu, which need no driver. A call
// that is beyond one of the device's limits returns an error that names it.
//
// It works on Linux, macOS and Windows, on amd64 and arm64. Elsewhere it
// builds, and [Open] returns [ErrNoDriver].
package vulkan

import (
	"errors"
	"fmt"
	"os"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/internal/vk"
	"github.com/shadergen/shadergen/runtime/shader"
)

// Errors to test for with [errors.Is].
var (
	// ErrNoDriver means that the machine has no Vulkan loader, driver or device.
	ErrNoDriver = vk.ErrNoDriver
	// ErrClosed means that the device was used after Close.
	ErrClosed = vk.ErrClosed
	// ErrDeviceLost means that the driver gave up, as it may if a shader runs
	// for too long. Every later call fails too: close the device and open another.
	ErrDeviceLost = vk.ErrDeviceLost
	// ErrOutOfMemory means that the call did not fit. The device is still usable.
	ErrOutOfMemory = vk.ErrOutOfMemory
)

// A Device is an open Vulkan device. Several goroutines may use it, and their calls take turns.
type Device struct {
	vk     *vk.Device
	prints func(shader.Report)
}

type config struct {
	vk.Options
	prints func(shader.Report)
}

// An Option changes what [Open] does.
type Option struct{ apply func(*config) }

// WithName chooses a device that has part in its name, in either case.
func WithName(part string) Option {
	return Option{func(o *config) { o.Device = part }}
}

// WithDriver uses only the driver whose JSON manifest is at path.
func WithDriver(path string) Option {
	return Option{func(o *config) { o.ICD = path }}
}

// WithValidation turns on the Khronos validation layer, which must be
// installed. Its warnings and errors become the errors of the calls that cause them.
func WithValidation() Option {
	return Option{func(o *config) { o.Validate = true }}
}

// WithPrints passes to print what shaders generated with -debug print, after
// each call and on its goroutine. By default that goes to standard error, as it does in Go.
func WithPrints(print func(shader.Report)) Option {
	return Option{func(o *config) { o.prints = print }}
}

// Open opens a device. It prefers a discrete GPU, and takes a software one last.
func Open(options ...Option) (*Device, error) {
	opts := config{prints: func(r shader.Report) { fmt.Fprintln(os.Stderr, r) }}
	for _, o := range options {
		if o.apply != nil {
			o.apply(&opts)
		}
	}
	d, err := vk.Open(opts.Options)
	if err != nil {
		return nil, wrap(err)
	}
	return &Device{d, opts.prints}, nil
}

var errNotOpen = errors.New("vulkan: the device did not come from a successful Open")

func (d *Device) opened() bool { return d != nil && d.vk != nil }

// Name returns the name that the driver gives the device.
func (d *Device) Name() string {
	if !d.opened() {
		return ""
	}
	return d.vk.Name()
}

// Close waits for a running call and frees the device. Closing it again does nothing.
func (d *Device) Close() error {
	if !d.opened() {
		return nil
	}
	return wrap(d.vk.Close())
}

// Dispatch runs x by y by z workgroups of cs, and leaves the results in r.
// If it fails, r is unchanged; but if cs was generated with -debug and panics,
// the results are in r all the same, and the error is a [*shader.Log].
func Dispatch[R any](d *Device, cs shader.Compute[R], r *R, x, y, z int) error {
	if !d.opened() {
		return errNotOpen
	}
	j, err := job.NewDispatch(&cs.Module, r, x, y, z)
	if err != nil {
		return wrap(err)
	}
	return d.finish(d.vk.Dispatch(j), j.Stage)
}

// Draw runs vs and fs, and leaves the picture in the call's targets. Where the
// stages use the same slot, vr and fr must hold the same value for it.
func Draw[VR, FR, V any](d *Device, vs shader.Vertex[VR, V], vr *VR, fs shader.Fragment[FR, V], fr *FR, call shader.DrawCall) error {
	if !d.opened() {
		return errNotOpen
	}
	j, err := job.NewDraw(&vs.Module, vr, &fs.Module, fr, call)
	if err != nil {
		return wrap(err)
	}
	return d.finish(d.vk.Draw(j), j.Vertex, j.Fragment)
}

// finish returns a call's error, or else the panics in its stages' logs.
func (d *Device) finish(err error, stages ...job.Stage) error {
	if err != nil {
		return wrap(err)
	}
	log := job.Log(stages...)
	if d.prints != nil {
		for _, r := range log.Prints() {
			d.prints(r)
		}
	}
	return log.Err()
}

func wrap(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("vulkan: %w", err)
}
