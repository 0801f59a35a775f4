package vk

import (
	"errors"
	"maps"
	"math"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// A spy stands between a device and its driver.
type spy struct {
	mu     sync.Mutex     // waiting for the device does not hold that
	live   map[string]int // objects made and not destroyed, by type
	failIn int            // if positive, counts down to a command that runs out of memory
	failed string         // that command
}

var objectNames = strings.NewReplacer("Create", "", "Destroy", "", "Allocate", "", "Free", "", "ComputePipelines", "Pipeline")

func spyOn(d testDevice) *spy {
	s := &spy{live: map[string]int{}}
	for field, fn := range reflect.ValueOf(&d.commands).Elem().Fields() {
		name, object, step := field.Name, objectNames.Replace(field.Name), 0
		switch {
		case strings.HasPrefix(name, "Create") || name == "AllocateMemory": // the rest are allocated from pools
			step = 1
		case strings.HasPrefix(name, "Destroy") || name == "FreeMemory":
			step = -1
		}
		canFail := field.Type.NumOut() == 1
		if fn.IsNil() || step == 0 && !canFail {
			continue
		}
		driver := reflect.ValueOf(fn.Interface())
		fn.Set(reflect.MakeFunc(field.Type, func(args []reflect.Value) []reflect.Value {
			s.mu.Lock()
			defer s.mu.Unlock()
			if canFail {
				if s.failIn--; s.failIn == 0 {
					s.failed = name
					return []reflect.Value{reflect.ValueOf(errorOutOfHostMemory)}
				}
			}
			if s.live[object] += step; s.live[object] == 0 {
				delete(s.live, object)
			}
			return driver.Call(args)
		}))
	}
	return s
}

func goObjects() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapObjects)
}

func TestManyDispatchesLeakNothing(t *testing.T) {
	const runs = 10_000
	opened, err := Open(Options{ICD: toolchain.Need(t, toolchain.SystemLavapipe)}) // the layer would take most of the time
	if err != nil {
		t.Fatal(err)
	}
	d := testDevice{opened}
	defer d.Close()
	var n uint32
	s, j := spyOn(d), adder(t, &n, 1)
	if err := d.Dispatch(j); err != nil || s.live["Pipeline"] != 1 {
		t.Fatalf("the first dispatch gave %v and left %v", err, s.live)
	}
	onDevice, inGo := maps.Clone(s.live), goObjects()
	for range runs {
		if err := d.Dispatch(j); err != nil {
			t.Fatal(err)
		}
	}
	if n != runs+1 || !maps.Equal(s.live, onDevice) {
		t.Errorf("n = %d, and the objects went from %v to %v", n, onDevice, s.live)
	}
	if grown := goObjects() - inGo; grown > runs/10 {
		t.Errorf("Go's heap has %d more objects", grown)
	}
}

// TestOutOfMemoryAnywhere fails each command of a dispatch in turn. Closing the device names any leak.
func TestOutOfMemoryAnywhere(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	d.staged = true
	s := spyOn(d)
	for at := 1; ; at++ {
		var n uint32
		j := adder(t, &n, uint32(at)) // a new pipeline each time
		s.failIn, s.failed = at, ""
		err := d.Dispatch(j)
		switch s.failed {
		case "":
			if at < 10 || err != nil {
				t.Errorf("a dispatch of %d commands gave %v", at-1, err)
			}
			return
		case "WaitForFences": // it is tried again
		default:
			if !errors.Is(err, ErrOutOfMemory) || n != 0 {
				t.Errorf("failing %s gave %v and n = %d", s.failed, err, n)
			}
			err = d.Dispatch(j)
		}
		if err != nil || n != uint32(at) {
			t.Errorf("after failing %s: n = %d, %v", s.failed, n, err)
		}
	}
}

func TestWorkThatCannotBeWaitedFor(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	s := spyOn(d)
	wait := d.WaitForFences
	d.WaitForFences = func(handle, uint32, *handle, uint32, uint64) result { return errorOutOfHostMemory }
	err := d.Dispatch(adder(t, new(uint32), 1))
	d.WaitForFences = wait
	if !errors.Is(err, ErrDeviceLost) || s.live["Buffer"] != 1 {
		t.Errorf("got %v with %v alive, want a lost device that keeps the buffer until Close", err, s.live)
	}
}

// TestLostWhileSubmitting has the work reach the queue all the same. The layer would see its objects freed too soon.
func TestLostWhileSubmitting(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	submit := d.QueueSubmit
	d.QueueSubmit = func(queue handle, n uint32, info *submitInfo, fence handle) result {
		submit(queue, n, info, fence)
		return errorDeviceLost
	}
	var n uint32
	if err := d.Dispatch(adder(t, &n, 1)); !errors.Is(err, ErrDeviceLost) || strings.Contains(err.Error(), "validation") || n != 0 {
		t.Errorf("got %v and n = %d", err, n)
	}
}

func TestCloseDuringCalls(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	var running, done sync.WaitGroup
	for range 4 {
		var n, succeeded uint32
		j := adder(t, &n, 1)
		running.Add(1)
		done.Go(func() {
			err := d.Dispatch(j)
			for running.Done(); err == nil; succeeded++ {
				err = d.Dispatch(j)
			}
			if !errors.Is(err, hal.ErrClosed) || n != succeeded {
				t.Errorf("%d calls added %d, and then: %v", succeeded, n, err)
			}
		})
	}
	running.Wait()
	if err := d.Close(); err != nil {
		t.Error(err)
	}
	done.Wait()
}

func TestLimits(t *testing.T) {
	d := open(t, toolchain.SystemLavapipe)
	if l := d.limits; l.sharedSize != 32<<10 || l.indexValue != 1<<32-1 || l.fragmentInputs != 128 || l.fragmentOutputs != 8 {
		t.Errorf("these are not lavapipe's limits, so the struct is not Vulkan's: %+v", l)
	}
	if d.setDescriptors < 1024 || d.setDescriptors == math.MaxUint32 || d.allocationSize < 1<<30 || d.allocationSize == math.MaxUint64 {
		t.Errorf("the later limits were not read: %d descriptors and %d bytes", d.setDescriptors, d.allocationSize)
	}
	j := adder(t, new(uint32), 1)
	j.Module.SharedSize = 1
	for want, limit := range map[string]*uint32{
		"workgroup memory":              &d.limits.sharedSize,
		"storage buffers of a stage":    &d.limits.storageBuffers,
		"storage buffers of all stages": &d.limits.allStorageBuffers,
		"resources of a stage":          &d.limits.stageResources,
		"bindings of a group":           &d.setDescriptors,
		"blocks of memory":              &d.limits.allocations,
	} {
		*limit = 0
		d.freeSpareBlocks()
		if err := d.Dispatch(j); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("beyond the limit on %s: %v", want, err)
		}
		*limit = 1
		if err := d.Dispatch(j); err != nil {
			t.Errorf("at the limit on %s: %v", want, err)
		}
	}
	d.allocationSize = 15
	if err := d.Dispatch(j); !errors.Is(err, ErrOutOfMemory) || !strings.Contains(err.Error(), "limit of 15") {
		t.Errorf("beyond the size of an allocation: %v", err)
	}
}
