package vk

// A command waits for the earlier ones only if it uses memory that one of them writes, or writes memory that
// one of them uses. So does one that needs an image in another layout. One barrier then serves all of them.

import "slices"

// hazards is what commands have done with a buffer or an image since the last barrier.
type hazards struct {
	epoch         uint64 // the device's count of barriers at that time
	read, written interval
}

// An access is a command's use of some bytes of a buffer, or some levels of an image.
type access struct {
	*hazards
	interval
	writes bool

	image  *image // nil for a buffer
	layout uint32
}

func (v interval) intersects(w interval) bool { return max(v.low, w.low) < min(v.high, w.high) }

// hull returns an interval that covers both.
func (v interval) hull(w interval) interval {
	if v.low == v.high {
		return w
	}
	return interval{min(v.low, w.low), max(v.high, w.high)}
}

func (a access) overlaps(b access) bool { return a.hazards == b.hazards && a.intersects(b.interval) }

// mustWait reports whether some access conflicts with a command since the last barrier.
func (f *frame) mustWait(accesses []access) bool {
	return slices.ContainsFunc(accesses, func(a access) bool {
		return a.epoch == f.d.epoch && (a.intersects(a.written) || a.writes && a.intersects(a.read)) ||
			a.image != nil && slices.ContainsFunc(f.layoutsOf(a.image)[a.low:a.high], func(now uint32) bool { return now != a.layout })
	})
}

// layoutsOf returns the layout of each level of img after the commands so far. The image takes them over if the frame is submitted.
func (f *frame) layoutsOf(img *image) []uint32 {
	if f.layouts[img] == nil {
		f.layouts[img] = slices.Clone(img.layouts)
	}
	return f.layouts[img]
}

// transitions returns the barriers that put images in the layouts that accesses need.
func (f *frame) transitions(accesses []access) (all []imageBarrier) {
	for _, a := range accesses {
		if a.image == nil {
			continue
		}
		layouts, levels := f.layoutsOf(a.image), a.image.all()
		for level := a.low; level < a.high; level++ {
			if layouts[level] != a.layout {
				levels.level, levels.levels = uint32(level), 1
				all = append(all, imageBarrier{isImageBarrier, accessWrite, accessRead | accessWrite, layouts[level], a.layout, [2]uint32{unused, unused}, a.image.handle, levels})
				layouts[level] = a.layout
			}
		}
	}
	return all
}

// note records the accesses of a command that is about to be recorded.
func (f *frame) note(stages uint32, accesses []access) {
	f.stages |= stages
	for _, a := range accesses {
		if a.epoch != f.d.epoch {
			*a.hazards = hazards{epoch: f.d.epoch}
		}
		if a.writes {
			a.written = a.written.hull(a.interval)
		} else {
			a.read = a.read.hull(a.interval)
		}
	}
}

// sync readies the frame for a command outside a render pass.
func (f *frame) sync(stages uint32, accesses ...access) {
	f.endPass()
	if f.mustWait(accesses) {
		f.barrier(f.transitions(accesses)...)
	}
	f.note(stages, accesses)
}

var everyWrite = &memoryBarrier{isMemoryBarrier, accessWrite, accessRead | accessWrite}

// barrier makes all that follows wait for all that came before, and see its writes.
func (f *frame) barrier(images ...imageBarrier) {
	f.endPass()
	if len(images) > 0 {
		f.stages = stageAllCommands // an image may last have been used before the last barrier
	}
	if f.stages != 0 {
		f.d.CmdPipelineBarrier(f.cmd, f.stages, stageAllCommands, 0, 1, everyWrite, 0, 0, count(images), first(images))
	}
	f.stages = 0
	f.d.epoch++
}

// isWritten reports whether the command at hand writes any of what a reads.
func (f *frame) isWritten(a access) bool { return slices.ContainsFunc(f.outputs, a.overlaps) }
