package vk

import (
	"errors"
	"fmt"

	"github.com/shadergen/shadergen/internal/hal"
)

// Errors that callers may want to tell from others.
var (
	ErrNoDriver    = errors.New("no Vulkan driver")
	ErrDeviceLost  = hal.ErrDeviceLost
	ErrOutOfMemory = hal.ErrOutOfMemory
)

// A result is a VkResult. Negative ones are errors.
type result int32

const (
	timedOut                result = 2
	errorOutOfHostMemory    result = -1
	errorOutOfDeviceMemory  result = -2
	errorDeviceLost         result = -4
	errorMemoryMapFailed    result = -5
	errorLayerNotPresent    result = -6
	errorFormatNotSupported result = -11
)

var resultNames = map[result]string{
	-3: "initialization failed", -7: "extension not present", -8: "feature not present",
	-9: "incompatible driver", -10: "too many objects", -11: "format not supported", -13: "unknown error",
}

func (r result) err() error {
	switch r {
	case errorOutOfHostMemory, errorOutOfDeviceMemory, errorMemoryMapFailed:
		return ErrOutOfMemory
	case errorDeviceLost:
		return ErrDeviceLost
	case errorLayerNotPresent:
		return errors.New("the Khronos validation layer is not installed")
	}
	if name, ok := resultNames[r]; ok {
		return errors.New(name)
	}
	return fmt.Errorf("VkResult %d", r)
}

// A failure carries an error up the stack as a panic. A batch is dozens of calls
// that can each fail, and all that any failure needs is for its scope to be
// released. Every exported function turns it back into an error.
type failure struct{ error }

func failf(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

// try returns the failure of fn, if any.
func try(fn func()) (err error) {
	defer func() {
		if p := recover(); p != nil {
			f, ok := p.(failure)
			if !ok {
				panic(p)
			}
			err = f.error
		}
	}()
	fn()
	return nil
}

// within fails unless n is at most a limit of the device.
func within[N int | uint32 | uint64](what string, n N, limit uint32) {
	if uint64(n) > uint64(limit) {
		failf("%s: %d is more than the device's limit of %d", what, n, limit)
	}
}
