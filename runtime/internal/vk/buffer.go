package vk

import (
	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/shader"
)

// padding is a multiple of every alignment that a device may ask of a buffer's offset. A buffer's size is a
// multiple of it too, which leaves room for the code to read the whole of its last word or row.
const padding = 256

func padded(n int) int { return (n + padding - 1) &^ (padding - 1) }

// A buffer is a VkBuffer, or a part of one that counts as a buffer of its own.
type buffer struct {
	handle
	offset, size int
	mapped       []byte // nil unless the host can reach it
	hazards
}

// A span is some bytes of a buffer.
type span struct {
	*buffer
	start, length int
}

func (b *buffer) first(n int) span { return span{b, 0, n} }

// position returns where s starts in its VkBuffer.
func (s span) position() uint64 { return uint64(s.offset + s.start) }

func (s span) access(writes bool) access {
	return access{hazards: &s.hazards, interval: interval{uint64(s.start), uint64(s.start + s.length)}, writes: writes}
}

// newBuffer returns a buffer of at least size bytes, with undefined contents.
func (s *scope) newBuffer(p *pool, size int) *buffer {
	d, b := s.d, &buffer{size: padded(size)}
	d.checkSize(uint64(b.size))
	b.handle = create(s, "a buffer", d.CreateBuffer, d.DestroyBuffer, &bufferInfo{header: isBuffer, size: uint64(b.size), usage: usageAnyBuffer})
	var need memoryRequirements
	d.GetBufferMemoryRequirements(d.device, b.handle, &need)
	block, offset := s.allocate(p, need)
	d.check("binding a buffer's memory", d.BindBufferMemory(d.device, b.handle, block.handle, offset))
	if block.mapped != nil {
		b.mapped = block.mapped[offset:][:b.size]
	}
	return b
}

// An arena gives out small buffers that the host can reach, as parts of larger ones.
type arena struct {
	whole *buffer
	used  int
}

const arenaSize = 64 << 10

// hostBuffer returns a buffer of at least size bytes that the host can reach. It is from a, if that is not nil and it is small.
func (f *frame) hostBuffer(a *arena, size int) *buffer {
	if size = padded(size); a == nil || size > arenaSize/4 {
		return f.newBuffer(&f.d.hostPool, size)
	}
	if a.whole == nil || a.used+size > a.whole.size {
		*a = arena{whole: f.newBuffer(&f.d.hostPool, arenaSize)}
	}
	a.used += size
	return &buffer{handle: a.whole.handle, offset: a.used - size, size: size, mapped: a.whole.mapped[a.used-size:][:size]}
}

// constant returns a buffer that holds data and then zeros, and that the device only reads.
func (f *frame) constant(data []byte, size int) *buffer {
	b := f.hostBuffer(&f.constants, max(size, len(data)))
	clear(b.mapped[copy(b.mapped, data):])
	return b
}

// loadBuffer gives the device the buffer of one batch. On a discrete GPU, shaders get a copy in its own memory.
func (f *frame) loadBuffer(m *hal.Memory) {
	size := len(m.Bytes)
	var host *buffer
	if !m.Written {
		host = f.constant(m.Bytes, size)
	} else if host = f.hostBuffer(nil, size); !m.Blank {
		clear(host.mapped[copy(host.mapped, m.Bytes):])
	}
	m.Native = host
	if f.d.staged && m.Usage != 0 && (m.Written || size > padding) {
		local := f.newBuffer(&f.d.bufferPool, size)
		if m.Native = local; !m.Blank {
			f.copy(local.first(local.size), host.first(local.size))
		}
		if m.ReadBack {
			f.readBacks = append(f.readBacks, func() { f.copy(host.first(size), local.first(size)) })
		}
	}
	if m.ReadBack {
		f.results = append(f.results, func() { copy(m.Bytes, host.mapped) })
	}
}

func spanOf(r hal.Region) span { return span{r.Memory.Native.(*buffer), r.Offset, r.Size} }

// scratch returns a buffer on the device for the command at hand.
func (f *frame) scratch(size int) *buffer {
	size = padded(size)
	var b *buffer
	if spare := f.spare[size]; len(spare) > 0 {
		b, f.spare[size] = spare[len(spare)-1], spare[:len(spare)-1]
	} else {
		b = f.newBuffer(&f.d.bufferPool, size)
	}
	f.borrowed = append(f.borrowed, b)
	return b
}

func (f *frame) copy(dst, src span) {
	if dst.access(true).overlaps(src.access(false)) {
		between := f.scratch(src.length).first(src.length)
		f.copy(between, src)
		src = between
	}
	f.sync(stageTransfer, src.access(false), dst.access(true))
	f.d.CmdCopyBuffer(f.cmd, src.handle, dst.handle, 1, &bufferCopy{src.position(), dst.position(), uint64(src.length)})
}

// clear sets s to zeros. Vulkan fills whole words, so the bytes around those are copied.
func (f *frame) clear(s span) {
	head := min(-s.start&3, s.length)
	words := span{s.buffer, s.start + head, (s.length - head) &^ 3}
	if words.length > 0 {
		f.sync(stageTransfer, words.access(true))
		f.d.CmdFillBuffer(f.cmd, s.handle, words.position(), uint64(words.length), 0)
	}
	for _, edge := range [...]span{{s.buffer, s.start, head}, {s.buffer, words.start + words.length, s.length - head - words.length}} {
		if edge.length > 0 {
			f.copy(edge, f.constant(nil, edge.length).first(edge.length))
		}
	}
}

// boundSize returns the range to bind for n bytes of Go memory. The code takes a slice's length from it.
func boundSize(b *shader.Binding, n int) int { return max((n+3)&^3, int(b.AllocSize)) }

// bindBuffer returns the descriptor of a region for b, and notes what the command at hand does with it.
func (f *frame) bindBuffer(b *shader.Binding, r hal.Region) bufferDescriptor {
	d, size, writes := f.d, boundSize(b, r.Size), b.Writable()
	limit, alignment := d.limits.storageRange, d.limits.storageAlignment
	if b.Kind == shader.UniformBuffer {
		limit, alignment = d.limits.uniformRange, d.limits.uniformAlignment
	}
	if uint64(size) > uint64(limit) {
		within("the size of "+b.Field, size, limit)
	}
	if r.Memory == nil {
		return f.bindNothing(b)
	}

	// The shader gets a copy of a part that it cannot be bound to, and of what it reads while it writes
	// it through another binding: the code takes it that what is read-only does not change.
	s := spanOf(r)
	if s.position()%max(alignment, 16) != 0 || s.start+size > s.size || !writes && f.isWritten(s.access(false)) {
		key := bounce{s, writes}
		if f.bounces[key] == nil {
			home, own := s, f.scratch(size).first(s.length)
			if f.copy(own, home); writes {
				f.afterwards = append(f.afterwards, func() { f.copy(home, own) })
			}
			f.bounces[key] = own.buffer
		}
		s = f.bounces[key].first(s.length)
	}
	s.length = size
	f.accesses = append(f.accesses, s.access(writes))
	return bufferDescriptor{s.handle, s.position(), uint64(size)}
}

// A bounce is some bytes that the command at hand uses through a copy.
type bounce struct {
	span
	writes bool
}

// bindNothing returns the descriptor of an empty slice. A range cannot be empty, and one byte holds no element.
// But RADV rounds a range up to whole words, so a null descriptor comes first where the device has them.
func (f *frame) bindNothing(b *shader.Binding) bufferDescriptor {
	if f.d.nullDescriptors && b.Stride > 0 {
		return bufferDescriptor{size: wholeSize}
	}
	// An index out of range reaches the first element.
	size := max(boundSize(b, 0), 1)
	s := f.scratch(max(size, int(b.Stride))).first(size)
	f.accesses = append(f.accesses, s.access(b.Writable()))
	return bufferDescriptor{s.handle, s.position(), uint64(size)}
}

// bindInput returns the vertices, indices or numbers that the command at hand reads.
func (f *frame) bindInput(r hal.Region) span {
	s := spanOf(r)
	f.accesses = append(f.accesses, s.access(false))
	return s
}
