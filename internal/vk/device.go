// Package vk runs jobs on a headless Vulkan device, which it reaches without cgo.
//
// Every job stands alone: it uploads its resources, runs, waits, copies the
// results back and frees all that it made. Only pipelines are kept.
package vk

import (
	"errors"
	"fmt"
	"slices"
	"sync"
)

// Options say which device to open, and how.
type Options struct {
	// Device is a part of the wanted device's name, in either case. Among
	// those that match, a discrete GPU comes first and a software one last.
	Device string

	// ICD is the path of a driver's JSON manifest, to use instead of the installed drivers.
	ICD string

	// Validate turns on the Khronos validation layer. Each of its warnings
	// and errors becomes the error of the call that caused it.
	Validate bool
}

// A Device is an open Vulkan device. It runs one job at a time, from any goroutine.
type Device struct {
	// Fixed once Open returns.
	commands
	instance, physical, device, queue handle
	name                              string
	version                           uint32 // of Vulkan, without the patch number
	limits                            limits
	memory                            memoryProperties
	features                          deviceFeatures
	portability                       *portabilityFeatures // nil for a driver that has all of Vulkan
	setDescriptors                    uint32               // the most in one set
	allocationSize                    uint64               // the most bytes in one buffer or block of memory
	subgroupStages                    uint32
	family, timestampBits             uint32
	staged                            bool // buffers live in memory that the host does not see
	oldLavapipe                       bool // see lavapipe.go

	log debugLog

	mu        sync.Mutex
	dead      error // ErrClosed or ErrDeviceLost
	root      scope
	pipelines []*pipeline // the most recently used last
}

// Open opens a device. The error wraps [ErrNoDriver] if there is no loader, driver or device.
func Open(opts Options) (*Device, error) {
	d := new(Device)
	d.root.d = d
	err := try(func() {
		d.openInstance(opts)
		d.choosePhysical(opts.Device)
		d.readLaterLimits()
		d.chooseFeatures()
		d.openDevice()
	})
	if err != nil {
		d.root.release()
		return nil, err
	}
	return d, nil
}

// Name returns the device's name, as its driver gives it.
func (d *Device) Name() string { return d.name }

// Close waits for the running job and frees the device. A second call does nothing.
func (d *Device) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dead == ErrDeviceLost {
		d.QueueWaitIdle(d.queue) // for work that could not be waited for; there is no more to do if this fails too
	}
	d.dead = ErrClosed
	for _, p := range d.pipelines {
		p.release()
	}
	d.pipelines = nil
	d.root.release()
	return d.log.take() // names any object that was leaked
}

// check fails if a command did.
func (d *Device) check(doing string, r result) {
	if r == errorDeviceLost {
		d.dead = ErrDeviceLost
	}
	if r < 0 {
		failf("%s: %w", doing, r.err())
	}
}

// run records a job, runs it and copies its results back.
func (d *Device) run(name string, record func(*frame)) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.dead != nil {
		return d.dead
	}
	f := newFrame(d)
	err := try(func() {
		defer f.release()
		f.begin()
		record(f)
		f.submit()
	})
	d.trimPipelines()
	if err = errors.Join(err, d.log.take()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// A scope owns objects, and destroys them in the reverse order of their making.
type scope struct {
	d        *Device
	cleanups []func()
}

func (s *scope) onRelease(fn func()) { s.cleanups = append(s.cleanups, fn) }

func (s *scope) release() {
	for _, fn := range slices.Backward(s.cleanups) {
		fn()
	}
	s.cleanups = nil
}

// own takes charge of the object that a command made, or fails. It also fails
// on a validation message, since a driver may crash if it is given more.
func (s *scope) own(what string, r result, object handle, destroy destroyFunc) handle {
	s.d.check("creating "+what, r)
	s.onRelease(func() { destroy(s.d.device, object, 0) })
	must(s.d.log.take())
	return object
}

func create[Info any](s *scope, what string, command createFunc[Info], destroy destroyFunc, info *Info) handle {
	var object handle
	r := command(s.d.device, info, 0, &object)
	return s.own(what, r, object, destroy)
}
