package vk

import (
	"slices"
	"unsafe"
)

// blockSize is the memory that is asked of the driver at a time. What is larger gets a block of its own.
const blockSize = 32 << 20

// A pool is blocks of memory that are divided among buffers or among images.
// The two never share a block, so that the device's granularity between them does not matter.
type pool struct {
	required, preferred uint32 // memory flags
	blocks              []*block
}

// A block is one VkDeviceMemory.
type block struct {
	handle
	kind   uint32 // the index of its memory type
	size   uint64
	mapped []byte     // nil unless the host can reach it
	free   []interval // in order, and none touches the next
}

// An interval is the numbers from low up to high.
type interval struct{ low, high uint64 }

func (b *block) empty() bool { return len(b.free) == 1 && b.free[0] == interval{0, b.size} }

// take finds the first room for need.
func (b *block) take(need memoryRequirements) (interval, bool) {
	for i, room := range b.free {
		low := (room.low + need.alignment - 1) / need.alignment * need.alignment
		if taken := (interval{low, low + need.size}); taken.high <= room.high {
			rest := slices.DeleteFunc([]interval{{room.low, low}, {taken.high, room.high}}, func(v interval) bool { return v.low == v.high })
			b.free = slices.Replace(b.free, i, i+1, rest...)
			return taken, true
		}
	}
	return interval{}, false
}

func (b *block) giveBack(v interval) {
	first, _ := slices.BinarySearchFunc(b.free, v.low, func(room interval, low uint64) int { return int(bool32(room.low > low))*2 - 1 })
	limit := first
	if first > 0 && b.free[first-1].high == v.low {
		first--
		v.low = b.free[first].low
	}
	if limit < len(b.free) && b.free[limit].low == v.high {
		v.high = b.free[limit].high
		limit++
	}
	b.free = slices.Replace(b.free, first, limit, v)
}

// allocate returns memory from a pool, which s gives back.
func (s *scope) allocate(p *pool, need memoryRequirements) (*block, uint64) {
	d := s.d
	d.checkSize(need.size)
	for i := 0; ; i++ {
		if i == len(p.blocks) {
			b := d.newBlock(p, need)
			i, p.blocks = len(p.blocks), append(p.blocks, b)
		}
		if b := p.blocks[i]; need.types>>b.kind&1 != 0 {
			if taken, ok := b.take(need); ok {
				s.onRelease(func() {
					b.giveBack(taken)
					d.trimBlocks(p, 1)
				})
				return b, taken.low
			}
		}
	}
}

// trimBlocks frees the empty blocks of a pool, but for some of the usual size.
func (d *Device) trimBlocks(p *pool, keep int) {
	p.blocks = slices.DeleteFunc(p.blocks, func(b *block) bool {
		if !b.empty() {
			return false
		}
		if keep > 0 && b.size == blockSize {
			keep--
			return false
		}
		d.FreeMemory(d.device, b.handle, 0)
		d.blocks--
		return true
	})
}

func (d *Device) freeSpareBlocks() {
	for _, p := range []*pool{&d.hostPool, &d.bufferPool, &d.imagePool} {
		d.trimBlocks(p, 0)
	}
}

// newBlock returns a block with room for need, with all the required flags, and the preferred ones if there is room.
func (d *Device) newBlock(p *pool, need memoryRequirements) *block {
	for _, flags := range []uint32{p.required | p.preferred, p.required} {
		for _, size := range []uint64{max(need.size, min(blockSize, d.allocationSize)), need.size} {
			within("the blocks of memory", d.blocks+1, d.limits.allocations)
			if b := d.tryBlock(size, need.types, flags); b != nil {
				if p.required == memoryMappable {
					d.mapBlock(b)
				}
				d.blocks++
				return b
			}
			d.freeSpareBlocks()
		}
	}
	failf("allocating %d bytes: %w", need.size, ErrOutOfMemory)
	return nil
}

func (d *Device) tryBlock(size uint64, types, flags uint32) *block {
	for i, t := range d.memory.types[:d.memory.typeCount] {
		if types>>i&1 == 0 || t.flags&flags != flags || t.flags&memorySpecial != 0 || size > d.memory.heaps[t.heap].size {
			continue
		}
		b := &block{kind: uint32(i), size: size, free: []interval{{0, size}}}
		if r := d.AllocateMemory(d.device, &memoryInfo{isMemory, size, b.kind}, 0, &b.handle); r != errorOutOfDeviceMemory {
			d.check("allocating memory", r)
			return b
		}
	}
	return nil
}

func (d *Device) mapBlock(b *block) {
	var p unsafe.Pointer
	if r := d.MapMemory(d.device, b.handle, 0, b.size, 0, &p); r < 0 {
		d.FreeMemory(d.device, b.handle, 0)
		d.check("mapping memory", r)
	}
	b.mapped = unsafe.Slice((*byte)(p), b.size)
}
