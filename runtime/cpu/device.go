// Package cpu runs a shader's own compiled Go function, through the same calls
// as package vulkan. Breakpoints, coverage and the race detector work inside it.
//
// [Dispatch] and [Draw] take the values that shadergen generates, and work on
// the resources in place. A Device also serves package device, which has batches
// and memory that stays on a device. [Shade] runs a single fragment. A shader that panics, or
// whose workgroup does not all reach a barrier, gives an error with its position.
//
// The invocations of a workgroup, and the pixels of a quad, take turns on one
// core, each running until it needs the others. Different workgroups and parts
// of a picture run in parallel.
package cpu

import (
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/internal/resident"
)

// A Device says how shaders are run. Its zero value is ready to use, and several goroutines may share one.
type Device struct {
	_ struct{} // so that literals name their fields, and more can be added

	// Workers is the number of cores to use; 0 means all. With 1, a debugger
	// sees invocations in the same order on every run.
	Workers int

	// SubgroupSize is a power of two up to 64; 0 means 32.
	SubgroupSize int
}

// Open returns a Device. It never fails, and has an error only to match vulkan.Open.
func Open() (*Device, error) { return new(Device), nil }

// Close frees the buffers and images that were made on d, which is still usable.
func (d *Device) Close() error {
	resident.FreeAll(d.Driver())
	return nil
}

// Driver connects d to package device. Programs have no use for it.
func (d *Device) Driver() hal.Driver {
	if d == nil {
		return nil
	}
	return hal.Host{Runner: goRunner{d}}
}

// A goRunner runs commands by calling their Go functions.
type goRunner struct{ *Device }

func (goRunner) Retain(s *hal.Stage) { s.Root = detach(s) }

// Name describes the device.
func (d *Device) Name() string { return "Go on the CPU" }

// settings returns d with its defaults filled in.
func (d *Device) settings() (Device, error) {
	s := *d
	if s.Workers <= 0 {
		s.Workers = runtime.GOMAXPROCS(0)
	}
	if s.SubgroupSize == 0 {
		s.SubgroupSize = 32
	}
	if n := s.SubgroupSize; n < 0 || n > 64 || n&(n-1) != 0 {
		return s, fmt.Errorf("a SubgroupSize of %d is not a power of two up to 64", n)
	}
	return s, nil
}

// A PanicError reports a panic in a shader.
type PanicError struct {
	Shader     string
	Invocation string // such as "invocation (3, 0, 0)", "vertex 7, instance 0" or "pixel (10, 20)"
	Position   string // file:line
	Value      any    // what was passed to panic
	Stack      []byte
}

func (e *PanicError) Error() string {
	return fmt.Sprintf("%s: %s: %s: panic: %v", e.Position, e.Shader, e.Invocation, e.Value)
}

// Unwrap returns the panic's value, if that is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// A worker does jobs on one goroutine.
type worker interface {
	do(job int) error
	close()
}

// parallel does the jobs from 0 up to count, and returns the error of the first one
// that fails. Jobs start in order, so which that is does not depend on timing.
func parallel(workers, count int, start func() worker) error {
	var (
		next   atomic.Int64
		wg     sync.WaitGroup
		mu     sync.Mutex
		failed = count
		first  error
	)
	for range min(workers, count) {
		wg.Go(func() {
			job, err := 0, errors.New("the shader called runtime.Goexit")
			defer func() {
				mu.Lock()
				defer mu.Unlock()
				if err != nil && job < failed {
					next.Store(int64(count))
					failed, first = job, err
				}
			}()
			w := start()
			defer w.close()
			for n := next.Add(1); n <= int64(count); n = next.Add(1) {
				job = int(n - 1)
				if failure := w.do(job); failure != nil {
					err = failure
					return
				}
			}
			err = nil
		})
	}
	wg.Wait()
	return first
}
