package device_test

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/shadergen/shadergen/internal/testing/devicetest"
	"github.com/shadergen/shadergen/internal/testing/toolchain"
	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/runtime/vulkan"
)

// The same checks run on Vulkan in runtime/internal/vk, which can change a device's limits.
func TestOnTheCPU(t *testing.T) { devicetest.Run(t, new(cpu.Device)) }

func onBoth(t *testing.T, test func(*testing.T, device.Device)) {
	t.Run("cpu", func(t *testing.T) { test(t, new(cpu.Device)) })
	t.Run("vulkan", func(t *testing.T) {
		toolchain.Need(t, toolchain.ValidationLayer)
		dev, err := vulkan.Open(vulkan.WithDriver(toolchain.Need(t, toolchain.SystemLavapipe)), vulkan.WithValidation())
		toolchain.Check(t, err)
		test(t, dev)
		toolchain.Check(t, dev.Close())
	})
}

func bump(q device.Queue, count []uint32) error {
	return device.Dispatch(q, devicetest.BumpShader, &devicetest.Tally{Step: 1, Count: count}, device.Elements(len(count)))
}

func TestGoCannotReadABuffer(t *testing.T) {
	b, err := device.NewBufferFrom(new(cpu.Device), []uint32{1, 2})
	toolchain.Check(t, err)
	defer b.Free()
	if got := fmt.Sprint(b); got != "2 of uint32 on a device" {
		t.Errorf("it prints as %q", got)
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if _, faulted := recover().(interface{ Addr() uintptr }); !faulted {
			t.Error("reading an element did not fault")
		}
	}()
	t.Log(b.Slice()[1])
}

func TestGoroutines(t *testing.T) {
	onBoth(t, func(t *testing.T, dev device.Device) {
		var wg sync.WaitGroup
		for range 4 {
			wg.Go(func() {
				count, err := device.NewBuffer[uint32](dev, 3)
				b := device.NewBatch(dev)
				for i := 0; i < 20 && err == nil; i++ {
					bump(b, count.Slice())
					_, err = b.Submit()
					err = errors.Join(err, bump(dev, count.Slice()[1:]))
				}
				if got, readErr := count.Read(t.Context()); err != nil || readErr != nil || fmt.Sprint(got) != "[20 40 40]" {
					t.Errorf("got %v, %v, %v", got, err, readErr)
				}
			})
		}
		wg.Wait()
	})
}

func TestCloseFrees(t *testing.T) {
	onBoth(t, func(t *testing.T, dev device.Device) {
		count, err := device.NewBuffer[uint32](dev, 1)
		toolchain.Check(t, err)
		im, err := device.NewImage(dev, device.Shape{Format: gpu.RGBA8Unorm, Width: 2, Height: 2, Samples: 4})
		toolchain.Check(t, err)
		b, got := device.NewBatch(dev), []uint32{0}
		bump(b, count.Slice())
		device.Copy(b, got, count.Slice())
		s, err := b.Submit()
		toolchain.Check(t, errors.Join(err, dev.Close())) // the layer names what is not freed
		if err := s.Wait(t.Context()); err != nil || got[0] != 1 {
			t.Errorf("work from before Close gave %v, %v", got, err)
		}
		_, err1 := count.Read(t.Context())
		_, err2 := im.Read(t.Context())
		if count.Free(); !errors.Is(err1, device.ErrFreed) || !errors.Is(err2, device.ErrFreed) {
			t.Errorf("after Close: %v, and %v", err1, err2)
		}
	})
}

func TestWaitTakesAContext(t *testing.T) {
	release, cs := make(chan struct{}), devicetest.BumpShader
	cs.Func = func(r *devicetest.Tally, id gpu.Invocation) {
		<-release
		devicetest.Bump(r, id)
	}
	b, count := device.NewBatch(new(cpu.Device)), []uint32{0}
	device.Dispatch(b, cs, &devicetest.Tally{Step: 1, Count: count}, device.Elements(1))
	s, err := b.Submit()
	toolchain.Check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if err := s.Wait(ctx); !errors.Is(err, context.DeadlineExceeded) || count[0] != 0 {
		t.Errorf("got %v and %v", count, err)
	}
	close(release)
	if err := s.Wait(t.Context()); err != nil || count[0] != 1 {
		t.Errorf("the second Wait gave %v and %v", count, err)
	}
}

func TestPanicInABatch(t *testing.T) {
	dev := new(cpu.Device)
	defer dev.Close()
	kept, err := device.NewBuffer[uint32](dev, 1)
	toolchain.Check(t, err)
	b, count := device.NewBatch(dev), []uint32{0}
	bump(b, count)
	device.Dispatch(b, devicetest.BumpShader, &devicetest.Tally{Count: kept.Slice()}, device.Elements(2))
	_, err = b.Submit()
	toolchain.Check(t, err)

	// Nobody waits for that, so the next use of its buffer reports it, once.
	err = device.Copy(dev, count, kept.Slice())
	if _, ok := errors.AsType[*cpu.PanicError](err); !ok || count[0] != 0 {
		t.Errorf("got %v and %v", count, err)
	}
	toolchain.Check(t, device.Copy(dev, count, kept.Slice()))
}

func TestCPUChecksWhatOnlyTheDeviceKnows(t *testing.T) {
	dev := new(cpu.Device)
	defer dev.Close()
	indices, err := device.NewBufferFrom(dev, []uint32{0, 1, 7})
	toolchain.Check(t, err)
	color := []shader.ColorTarget{{Image: gpu.NewImage(gpu.R32Float, 1, 1)}}
	for want, call := range map[string]shader.DrawCall{
		"index 2 names vertex 7":                     {Color: color, Indices: indices.Slice()},
		"indirect draw 1: the draw takes 5 vertices": {Color: color, Indirect: []shader.DrawArgs{{}, {Count: 5, Instances: 1}}},
	} {
		if err := devicetest.Fill(dev, 1, 0, call); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNothingIsNoDevice(t *testing.T) {
	for _, dev := range []device.Device{nil, (*cpu.Device)(nil), (*vulkan.Device)(nil), new(vulkan.Device)} {
		_, err1 := device.NewBuffer[uint32](dev, 1)
		_, err2 := device.NewImage(dev, device.Shape{Format: gpu.R8Unorm, Width: 1, Height: 1})
		b := device.NewBatch(dev)
		for _, err := range []error{err1, err2, bump(dev, nil), bump(b, device.Temp[uint32](b, 1)), b.Run(t.Context())} {
			if !strings.Contains(fmt.Sprint(err), "the device is nil") {
				t.Errorf("%T gave %v", dev, err)
			}
		}
	}
}
