package vk

import (
	"unsafe"

	"github.com/shadergen/shadergen/internal/testing/job"
	"github.com/shadergen/shadergen/runtime/shader"
)

// allocate returns memory with all the required flags, and the preferred ones if there is room.
func (f *frame) allocate(need memoryRequirements, required, preferred uint32) handle {
	d := f.d
	d.checkSize(need.size)
	f.allocations++
	within("the blocks of memory for buffers, images and their levels", f.allocations, d.limits.allocations)
	for _, flags := range []uint32{required | preferred, required} {
		for i, t := range d.memory.types[:d.memory.typeCount] {
			if need.types>>i&1 == 0 || t.flags&flags != flags || t.flags&memorySpecial != 0 || need.size > d.memory.heaps[t.heap].size {
				continue
			}
			var memory handle
			r := d.AllocateMemory(d.device, &memoryInfo{isMemory, need.size, uint32(i)}, 0, &memory)
			if r != errorOutOfDeviceMemory {
				return f.own("memory", r, memory, d.FreeMemory)
			}
		}
	}
	failf("allocating %d bytes: %w", need.size, ErrOutOfMemory)
	return 0
}

func (f *frame) newBuffer(size int, required, preferred uint32) (buffer, memory handle) {
	d := f.d
	d.checkSize(uint64(size))
	buffer = create(&f.scope, "a buffer", d.CreateBuffer, d.DestroyBuffer, &bufferInfo{header: isBuffer, size: uint64(size), usage: usageAnyBuffer})
	var need memoryRequirements
	d.GetBufferMemoryRequirements(d.device, buffer, &need)
	memory = f.allocate(need, required, preferred)
	d.check("binding a buffer's memory", d.BindBufferMemory(d.device, buffer, memory, 0))
	return buffer, memory
}

// A hostBuffer is a buffer that Go can read and write.
type hostBuffer struct {
	handle
	bytes []byte
}

// newHostBuffer returns a buffer that holds data and then zeros.
func (f *frame) newHostBuffer(data []byte, size int) hostBuffer {
	buffer, memory := f.newBuffer(size, memoryMappable, memoryCached)
	var p unsafe.Pointer
	f.d.check("mapping memory", f.d.MapMemory(f.d.device, memory, 0, uint64(size), 0, &p))
	bytes := unsafe.Slice((*byte)(p), size)
	clear(bytes[copy(bytes, data):])
	return hostBuffer{buffer, bytes}
}

// A buffer is Go memory as shaders see it: the host's buffer, or on a discrete GPU a copy of that.
type buffer struct {
	handle
	host    hostBuffer
	written bool
}

type bufferKey struct {
	job.Span
	writable bool
}

func (f *frame) upload(data []byte, size int) *buffer {
	size = max(size, len(data), 16)
	b := &buffer{host: f.newHostBuffer(data, size)}
	b.handle = b.host.handle
	if f.d.staged {
		b.handle, _ = f.newBuffer(size, 0, memoryDeviceLocal)
		f.d.CmdCopyBuffer(f.cmd, b.host.handle, b.handle, 1, &bufferCopy{size: uint64(size)})
	}
	return b
}

// boundSize returns the range to bind for n bytes of Go memory. The code takes a
// slice's length from it. A range cannot be empty, but one byte holds no element.
func boundSize(b shader.Binding, n int) int {
	return max((n+3)&^3, int(b.AllocSize), 1)
}

// bindBuffer uploads data for b, and brings it back if b is writable.
func (f *frame) bindBuffer(b shader.Binding, data []byte) *bufferDescriptor {
	size := boundSize(b, len(data))
	if b.Kind == shader.UniformBuffer {
		within("the size of "+b.Field, size, f.d.limits.uniformRange)
	} else {
		within("the size of "+b.Field, size, f.d.limits.storageRange)
	}

	// Whole rows leave room for any other binding of this memory.
	room := (max(size, int(b.Stride)) + 15) &^ 15
	key := bufferKey{job.SpanOf(data), b.Writable()}
	buf := f.buffers[key]
	if buf == nil || len(buf.host.bytes) < size {
		buf = f.upload(data, room)
		f.buffers[key] = buf
	}
	if b.Writable() && !buf.written {
		buf.written = true
		if f.d.staged {
			f.readBacks = append(f.readBacks, func() {
				f.d.CmdCopyBuffer(f.cmd, buf.handle, buf.host.handle, 1, &bufferCopy{size: uint64(size)})
			})
		}
		f.results = append(f.results, func() { copy(data, buf.host.bytes) })
	}
	return &bufferDescriptor{buffer: buf.handle, size: uint64(size)}
}
