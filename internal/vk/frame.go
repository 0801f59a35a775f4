package vk

import "time"

// A frame is one job's command buffer and the objects that live as long as it.
type frame struct {
	scope
	cmd         handle
	allocations int // of device memory, which only frames make

	// Bindings of the same Go memory share a buffer or an image, unless only one is
	// writable: the code takes it that what is read-only does not change.
	buffers map[bufferKey]*buffer
	images  map[imageKey]*image

	readBacks []func() // record the copies that follow the work
	results   []func() // once it has run, copy from the device to Go
}

func newFrame(d *Device) *frame {
	return &frame{scope: scope{d: d}, buffers: map[bufferKey]*buffer{}, images: map[imageKey]*image{}}
}

func (f *frame) begin() {
	d := f.d
	pool := create(&f.scope, "a command pool", d.CreateCommandPool, d.DestroyCommandPool, &commandPoolInfo{header: isCommandPool, family: d.family})
	d.check("allocating commands", d.AllocateCommandBuffers(d.device, &commandBufferInfo{header: isCommandBuffer, pool: pool, count: 1}, &f.cmd))
	const oneTime = 1
	d.check("recording commands", d.BeginCommandBuffer(f.cmd, &beginInfo{header: isBegin, flags: oneTime}))
}

// barrier makes all that follows wait for all that came before, and see its writes.
func (f *frame) barrier() {
	b := &memoryBarrier{isMemoryBarrier, accessWrite, accessRead | accessWrite}
	f.d.CmdPipelineBarrier(f.cmd, stageAllCommands, stageAllCommands, 0, 1, b, 0, 0, 0, nil)
}

func (f *frame) submit() {
	d := f.d
	f.barrier()
	for _, record := range f.readBacks {
		record()
	}
	toHost := &memoryBarrier{isMemoryBarrier, accessWrite, accessHostRead}
	d.CmdPipelineBarrier(f.cmd, stageAllCommands, stageHost, 0, 1, toHost, 0, 0, 0, nil)
	d.check("recording commands", d.EndCommandBuffer(f.cmd))
	must(d.log.take())

	r := d.QueueSubmit(d.queue, 1, &submitInfo{header: isSubmit, commands: listOf([]handle{f.cmd})}, 0)
	if r >= 0 || r == errorDeviceLost { // on a lost device the work counts as submitted, and its objects as in use
		f.wait()
	}
	d.check("submitting", r)
	must(d.log.take())
	for _, copyBack := range f.results {
		copyBack()
	}
}

// wait returns once the submitted work is done. Waiting can itself run out of memory,
// and then the work may still be using the frame's objects, so they must not be freed.
func (f *frame) wait() {
	const tries = 8
	d := f.d
	r := d.QueueWaitIdle(d.queue)
	for i := 0; r < 0 && r != errorDeviceLost; i++ {
		if i == tries {
			d.dead = ErrDeviceLost
			d.root.cleanups, f.cleanups = append(d.root.cleanups, f.cleanups...), nil
			failf("waiting for the device: %v: %w", r.err(), ErrDeviceLost)
		}
		time.Sleep(time.Millisecond << i)
		r = d.QueueWaitIdle(d.queue)
	}
	d.check("waiting for the device", r)
}
