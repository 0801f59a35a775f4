package vk

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/shadergen/shadergen/runtime/shader"
)

// A handle is any Vulkan object. All are 64 bits wide on the supported systems.
type handle uint64

// The shapes that many commands share. The uintptr is the allocator, always null.
type (
	createFunc[Info any] func(owner handle, info *Info, allocator uintptr, out *handle) result
	destroyFunc          func(owner, object handle, allocator uintptr)
)

// globalCommands need no instance. Each field is the command "vk" + its name.
type globalCommands struct {
	CreateInstance                       func(*instanceInfo, uintptr, *handle) result
	EnumerateInstanceExtensionProperties func(layer *byte, count *uint32, out *extensionProperties) result
	EnumerateInstanceVersion             func(*uint32) result `vk:"optional"`
}

// commands are looked up in an instance.
type commands struct {
	DestroyInstance                        func(handle, uintptr)
	CreateDebugUtilsMessengerEXT           createFunc[messengerInfo] `vk:"optional"`
	DestroyDebugUtilsMessengerEXT          destroyFunc               `vk:"optional"`
	EnumeratePhysicalDevices               func(handle, *uint32, *handle) result
	EnumerateDeviceExtensionProperties     func(handle, *byte, *uint32, *extensionProperties) result
	GetPhysicalDeviceProperties            func(handle, *deviceProperties)
	GetPhysicalDeviceProperties2           func(handle, *deviceProperties2) `vk:"optional"`
	GetPhysicalDeviceFeatures              func(handle, *deviceFeatures)
	GetPhysicalDeviceFeatures2             func(handle, *deviceFeatures2) `vk:"optional"`
	GetPhysicalDeviceMemoryProperties      func(handle, *memoryProperties)
	GetPhysicalDeviceQueueFamilyProperties func(handle, *uint32, *queueFamily)
	GetPhysicalDeviceFormatProperties      func(handle, uint32, *formatProperties)
	GetPhysicalDeviceImageFormatProperties func(device handle, format, kind, tiling, usage, flags uint32, out *imageFormatProperties) result

	CreateDevice   createFunc[deviceInfo]
	DestroyDevice  func(handle, uintptr)
	GetDeviceQueue func(device handle, family, index uint32, out *handle)
	QueueSubmit    func(queue handle, count uint32, submits *submitInfo, fence handle) result
	QueueWaitIdle  func(handle) result
	CreateFence    createFunc[fenceInfo]
	DestroyFence   destroyFunc
	WaitForFences  func(device handle, count uint32, fences *handle, all uint32, timeout uint64) result

	AllocateMemory              createFunc[memoryInfo]
	FreeMemory                  destroyFunc
	MapMemory                   func(device, memory handle, offset, size uint64, flags uint32, out *unsafe.Pointer) result
	CreateBuffer                createFunc[bufferInfo]
	DestroyBuffer               destroyFunc
	GetBufferMemoryRequirements func(device, buffer handle, out *memoryRequirements)
	BindBufferMemory            func(device, buffer, memory handle, offset uint64) result
	CreateImage                 createFunc[imageInfo]
	DestroyImage                destroyFunc
	GetImageMemoryRequirements  func(device, image handle, out *memoryRequirements)
	BindImageMemory             func(device, image, memory handle, offset uint64) result
	CreateImageView             createFunc[viewInfo]
	DestroyImageView            destroyFunc
	CreateSampler               createFunc[samplerInfo]
	DestroySampler              destroyFunc

	CreateShaderModule         createFunc[shaderModuleInfo]
	DestroyShaderModule        destroyFunc
	CreateDescriptorSetLayout  createFunc[setLayoutInfo]
	DestroyDescriptorSetLayout destroyFunc
	CreatePipelineLayout       createFunc[pipelineLayoutInfo]
	DestroyPipelineLayout      destroyFunc
	CreateRenderPass           createFunc[renderPassInfo]
	DestroyRenderPass          destroyFunc
	CreateFramebuffer          createFunc[framebufferInfo]
	DestroyFramebuffer         destroyFunc
	CreateComputePipelines     func(device, cache handle, count uint32, infos *computePipelineInfo, allocator uintptr, out *handle) result
	CreateGraphicsPipelines    func(device, cache handle, count uint32, infos *graphicsPipelineInfo, allocator uintptr, out *handle) result
	DestroyPipeline            destroyFunc
	CreateDescriptorPool       createFunc[descriptorPoolInfo]
	DestroyDescriptorPool      destroyFunc
	AllocateDescriptorSets     func(handle, *setAllocateInfo, *handle) result
	UpdateDescriptorSets       func(device handle, count uint32, writes *descriptorWrite, copyCount uint32, copies uintptr)
	CreateQueryPool            createFunc[queryPoolInfo]
	DestroyQueryPool           destroyFunc
	GetQueryPoolResults        func(device, pool handle, first, count uint32, size uint64, data *uint64, stride uint64, flags uint32) result

	CreateCommandPool      createFunc[commandPoolInfo]
	DestroyCommandPool     destroyFunc
	AllocateCommandBuffers func(handle, *commandBufferInfo, *handle) result
	BeginCommandBuffer     func(handle, *beginInfo) result
	EndCommandBuffer       func(handle) result

	CmdPipelineBarrier        func(cmd handle, src, dst, flags, memoryCount uint32, memory *memoryBarrier, bufferCount uint32, buffers uintptr, imageCount uint32, images *imageBarrier)
	CmdCopyBuffer             func(cmd, src, dst handle, count uint32, regions *bufferCopy)
	CmdCopyBufferToImage      func(cmd, buffer, image handle, layout, count uint32, regions *imageCopy)
	CmdCopyImageToBuffer      func(cmd, image handle, layout uint32, buffer handle, count uint32, regions *imageCopy)
	CmdCopyImage              func(cmd, src handle, srcLayout uint32, dst handle, dstLayout, count uint32, regions *imageBox)
	CmdFillBuffer             func(cmd, buffer handle, offset, size uint64, word uint32)
	CmdClearColorImage        func(cmd, image handle, layout uint32, value *[4]uint32, count uint32, ranges *subresourceRange)
	CmdClearDepthStencilImage func(cmd, image handle, layout uint32, value *[4]uint32, count uint32, ranges *subresourceRange)
	CmdBindPipeline           func(cmd handle, point uint32, pipeline handle)
	CmdBindDescriptorSets     func(cmd handle, point uint32, layout handle, first, count uint32, sets *handle, offsetCount uint32, offsets uintptr)
	CmdPushConstants          func(cmd, layout handle, stages, offset, size uint32, data *byte)
	CmdDispatch               func(cmd handle, x, y, z uint32)
	CmdDispatchIndirect       func(cmd, buffer handle, offset uint64)
	CmdResetQueryPool         func(cmd, pool handle, first, count uint32)
	CmdWriteTimestamp         func(cmd handle, stage uint32, pool handle, query uint32)
	CmdBeginRenderPass        func(cmd handle, info *renderPassBegin, contents uint32)
	CmdEndRenderPass          func(cmd handle)
	CmdSetViewport            func(cmd handle, first, count uint32, viewports *viewport)
	CmdSetScissor             func(cmd handle, first, count uint32, scissors *rect)
	CmdSetStencilReference    func(cmd handle, faces, reference uint32)
	CmdBindVertexBuffers      func(cmd handle, first, count uint32, buffers *handle, offsets *uint64)
	CmdBindIndexBuffer        func(cmd, buffer handle, offset uint64, indexType uint32)
	CmdDraw                   func(cmd handle, count, instances, first, firstInstance uint32)
	CmdDrawIndexed            func(cmd handle, count, instances, first uint32, baseVertex int32, firstInstance uint32)
	CmdDrawIndirect           func(cmd, buffer handle, offset uint64, count, stride uint32)
	CmdDrawIndexedIndirect    func(cmd, buffer handle, offset uint64, count, stride uint32)
}

// A lookupFunc is vkGetInstanceProcAddr.
type lookupFunc func(instance handle, name string) uintptr

// loadCommands fills in a table of commands. Optional ones may stay nil.
func loadCommands[Table any](table *Table, lookup lookupFunc, instance handle) error {
	for field, fn := range reflect.ValueOf(table).Elem().Fields() {
		if address := lookup(instance, "vk"+field.Name); address != 0 {
			bindFunc(fn.Addr().Interface(), address)
		} else if field.Tag.Get("vk") != "optional" {
			return fmt.Errorf("the Vulkan loader lacks vk%s", field.Name)
		}
	}
	return nil
}

// enumerate calls a command twice: for the number of items, then for the items.
func enumerate[T any](command func(count *uint32, items *T) result) ([]T, result) {
	var n uint32
	if r := command(&n, nil); r < 0 || n == 0 {
		return nil, r
	}
	items := make([]T, n)
	r := command(&n, &items[0])
	return items[:n], r
}

// A list is a count followed by a pointer, where C pads between the two.
type list[T any] struct {
	count uint32
	items *T
}

func listOf[T any](s []T) list[T] { return list[T]{count(s), first(s)} }

func count[T any](s []T) uint32 { return uint32(len(s)) }

func first[T any](s []T) *T {
	if len(s) == 0 {
		return nil
	}
	return &s[0]
}

func cString(s string) *byte { return &append([]byte(s), 0)[0] }

func cStrings(names []string) []*byte {
	var c []*byte
	for _, s := range names {
		c = append(c, cString(s))
	}
	return c
}

func goString(p *byte) string {
	n := 0
	for p != nil && *(*byte)(unsafe.Add(unsafe.Pointer(p), n)) != 0 {
		n++
	}
	return string(unsafe.Slice(p, n))
}

func bytesOf[T any](s []T) []byte { return shader.Vertices(s).Bytes }

func wordsOf(b []byte) []uint32 { return unsafe.Slice((*uint32)(unsafe.Pointer(first(b))), len(b)/4) }

func bool32(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}
