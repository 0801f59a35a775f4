//go:build !android

package webgpu

import (
	"errors"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/shadergen/shadergen/internal/testing/toolchain"
)

// These mirror the structs of webgpu.h and wgpu.h, as of wgpu-native 27. Blank fields stay zero.
type (
	chain struct {
		_     uintptr
		sType uint32
	}
	instanceExtras struct {
		chain
		backends uint64
		_        [8]uintptr
	}
	instanceDescriptor struct {
		extras *instanceExtras
		_      [3]uintptr
	}
	featureList struct {
		count    uintptr
		features *uint32
	}
	deviceDescriptor struct {
		_        [3]uintptr
		required featureList
		_        [10]uintptr
		onError  uintptr
		_        [2]uintptr
	}
	callbackInfo struct {
		_, Mode, Callback, _, _ uintptr
	}
	wgslSource struct {
		chain
		code string // which is laid out as a WGPUStringView is
	}
	moduleDescriptor struct {
		source *wgslSource
		_      [2]uintptr
	}
)

const (
	sTypeWGSL           = 2
	sTypeInstanceExtras = 0x30006
	backendVulkan       = 1
	allowSpontaneous    = 3
	firstNativeFeature  = 0x30000
	featureSubgroup     = 0x30021
)

func openWGPU() (*WGPU, error) {
	path, err := toolchain.WGPU()
	if err != nil {
		return nil, err
	}
	if _, err := toolchain.SystemLavapipe(); err != nil {
		return nil, err
	}
	lib, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	if err != nil {
		return nil, err
	}
	var (
		createInstance    func(*instanceDescriptor) uintptr
		enumerateAdapters func(instance, options uintptr, adapters *uintptr) int
		getFeatures       func(adapter uintptr, list *featureList)
		requestDevice     func(adapter uintptr, d *deviceDescriptor, info callbackInfo) uint64
		createModule      func(device uintptr, d *moduleDescriptor) uintptr
		releaseModule     func(uintptr)
	)
	purego.RegisterLibFunc(&createInstance, lib, "wgpuCreateInstance")
	purego.RegisterLibFunc(&enumerateAdapters, lib, "wgpuInstanceEnumerateAdapters")
	purego.RegisterLibFunc(&getFeatures, lib, "wgpuAdapterGetFeatures")
	purego.RegisterLibFunc(&requestDevice, lib, "wgpuAdapterRequestDevice")
	purego.RegisterLibFunc(&createModule, lib, "wgpuDeviceCreateShaderModule")
	purego.RegisterLibFunc(&releaseModule, lib, "wgpuShaderModuleRelease")

	instance := createInstance(&instanceDescriptor{extras: &instanceExtras{chain: chain{sType: sTypeInstanceExtras}, backends: backendVulkan}})
	adapters := make([]uintptr, enumerateAdapters(instance, 0, nil))
	if len(adapters) == 0 {
		return nil, errors.New("wgpu finds no Vulkan device")
	}
	enumerateAdapters(instance, 0, &adapters[0])

	// Of the native features, only subgroups stand for something in the standard.
	var offered featureList
	getFeatures(adapters[0], &offered)
	var features []uint32
	for _, f := range unsafe.Slice(offered.features, offered.count) {
		if f < firstNativeFeature || f == featureSubgroup {
			features = append(features, f)
		}
	}

	// Both callbacks run before the call that causes them returns.
	var device uintptr
	var complaint string
	onError := purego.NewCallback(func(_, _ uintptr, message *byte, length int) { complaint += string(unsafe.Slice(message, length)) })
	onDevice := purego.NewCallback(func(_, d uintptr, message *byte, length int) {
		if device = d; d == 0 {
			complaint = string(unsafe.Slice(message, length))
		}
	})
	requestDevice(adapters[0], &deviceDescriptor{required: featureList{uintptr(len(features)), unsafe.SliceData(features)}, onError: onError},
		callbackInfo{Mode: allowSpontaneous, Callback: onDevice})
	if device == 0 {
		return nil, errors.New("wgpu gives no device: " + complaint)
	}
	return &WGPU{compile: func(wgsl string) string {
		complaint = ""
		d := &moduleDescriptor{source: &wgslSource{chain{sType: sTypeWGSL}, wgsl}}
		releaseModule(createModule(device, d))
		runtime.KeepAlive(d)
		return complaint
	}}, nil
}
