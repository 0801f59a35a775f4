// Package resident keeps track of the buffers and images that stay on devices.
//
// Each has a range of addresses that nothing is mapped at. So a slice of that range can stand for it in
// a resources struct, and be sliced and passed like any other, while a read or a write from Go faults at once.
package resident

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// ErrFreed reports the use of memory that is no longer there.
var ErrFreed = errors.New("its memory on the device has been freed, by Free or Close")

// An Allocation is one buffer or image on a device.
type Allocation struct {
	Driver hal.Driver
	Memory *hal.Memory
	Bytes  []byte     // the addresses that stand for it
	Image  *gpu.Image // of an image, whose levels divide Bytes

	chunk *chunk
	freed bool
	users int   // batches that have been submitted and have not ended
	last  *Work // of those, the latest
}

// A Work is a submitted batch, as the later ones that share its memory see it.
type Work struct {
	Done chan struct{}
	Err  error // set before Done is closed

	reported bool
}

// A chunk is a reserved range of addresses, which are handed out in order.
type chunk struct {
	all  []byte
	used int
	live []*Allocation // by address
}

var (
	mu       sync.RWMutex
	chunks   []*chunk // by address; none is ever given back, since Go may still point into it
	current  *chunk
	spent    []*chunk // those with nothing live, oldest first
	reserved uint64
)

const alignment = 256

func address(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// New makes a buffer on a device, or an image with levels of those sizes if m.Image gives its shape.
func New(d hal.Driver, m *hal.Memory, sizes ...int) (*Allocation, error) {
	a, total := &Allocation{Driver: d, Memory: m}, 0
	for _, n := range sizes {
		total += n
	}
	if _, inGo := d.(hal.Host); inGo && !available(total) {
		return nil, fmt.Errorf("allocating %d bytes: %w", total, hal.ErrOutOfMemory)
	}
	if err := a.place(total); err != nil {
		return nil, fmt.Errorf("reserving addresses for %d bytes: %v: %w", total, err, hal.ErrOutOfMemory)
	}
	if m.Resident = true; m.Image == nil {
		m.Bytes = a.Bytes
	} else {
		rest := a.Bytes
		for _, n := range sizes {
			m.Image.Levels, rest = append(m.Image.Levels, rest[:n:n]), rest[n:]
		}
		a.Image = m.Image
	}
	err := d.Alloc(m)

	mu.Lock()
	defer mu.Unlock()
	if a.users--; err != nil {
		a.forget()
		return nil, err
	}
	return a, nil
}

// place finds a its addresses. It counts as in use until the driver has made it.
func (a *Allocation) place(size int) error {
	mu.Lock()
	defer mu.Unlock()
	room := (size + alignment) &^ (alignment - 1)
	if current == nil || room > len(current.all)-current.used {
		next, err := newChunk(room)
		if err != nil {
			return err
		}
		if current != nil && len(current.live) == 0 {
			spent = append(spent, current)
		}
		current = next
	}
	a.chunk, a.Bytes, a.users = current, current.all[current.used:][:size:size], 1
	current.used += room
	current.live = append(current.live, a)
	return nil
}

// newChunk uses addresses again as late as it can, so that a slice of freed memory is still known as that.
func newChunk(room int) (*chunk, error) {
	old := slices.IndexFunc(spent, func(c *chunk) bool { return len(c.all) >= room })
	if old < 0 || reserved < quarantine {
		all, err := reserve(max(room, chunkSize))
		if err == nil {
			c := &chunk{all: all}
			chunks, reserved = append(chunks, c), reserved+uint64(len(all))
			slices.SortFunc(chunks, func(a, b *chunk) int { return cmp.Compare(address(a.all), address(b.all)) })
			return c, nil
		}
		if old < 0 {
			return nil, err
		}
	}
	c := spent[old]
	spent, c.used = slices.Delete(spent, old, old+1), 0
	return c, nil
}

// search returns the index of the range that holds p, among some that are in order.
func search[T any](ranges []T, p uintptr, bytes func(T) []byte) (int, bool) {
	return slices.BinarySearchFunc(ranges, p, func(r T, p uintptr) int {
		switch b := bytes(r); {
		case p < address(b):
			return 1
		case p-address(b) >= uintptr(len(b)):
			return -1
		}
		return 0
	})
}

// Find returns the allocation that p points into, or nil if p points to Go's memory.
func Find(p unsafe.Pointer) (*Allocation, error) {
	mu.RLock()
	defer mu.RUnlock()
	c, ok := search(chunks, uintptr(p), func(c *chunk) []byte { return c.all })
	if !ok {
		return nil, nil
	}
	i, ok := search(chunks[c].live, uintptr(p), func(a *Allocation) []byte { return a.Bytes })
	if !ok {
		return nil, ErrFreed
	}
	return chunks[c].live[i], nil
}

// Holds reports whether p stands for memory on a device, freed or not, so that Go must not follow it.
func Holds(p unsafe.Pointer) bool {
	a, err := Find(p)
	return a != nil || err != nil
}

func (a *Allocation) forget() {
	if a.freed {
		return
	}
	c := a.chunk
	i, _ := search(c.live, address(a.Bytes), func(a *Allocation) []byte { return a.Bytes })
	if a.freed, c.live = true, slices.Delete(c.live, i, i+1); len(c.live) == 0 && c != current {
		spent = append(spent, c)
	}
}

// Free makes any later use of a an error, and frees its memory once no batch uses it. It does nothing to nil.
func (a *Allocation) Free() {
	if a == nil {
		return
	}
	mu.Lock()
	idle := !a.freed && a.users == 0
	a.forget()
	mu.Unlock()
	if idle {
		a.Driver.Free(a.Memory)
	}
}

// FreeAll frees all that is on a device.
func FreeAll(d hal.Driver) {
	var all []*Allocation
	mu.RLock()
	for _, c := range chunks {
		for _, a := range c.live {
			if a.Driver == d {
				all = append(all, a)
			}
		}
	}
	mu.RUnlock()
	for _, a := range slices.Backward(all) {
		a.Free()
	}
}

// Acquire keeps the memory of all until [Release], unless some has been freed.
func Acquire(all []*Allocation) error {
	mu.Lock()
	defer mu.Unlock()
	if slices.ContainsFunc(all, func(a *Allocation) bool { return a.freed }) {
		return ErrFreed
	}
	for _, a := range all {
		a.users++
	}
	return nil
}

// Release undoes [Acquire].
func Release(all []*Allocation) {
	var idle []*Allocation
	mu.Lock()
	for _, a := range all {
		if a.users--; a.users == 0 && a.freed {
			idle = append(idle, a)
		}
	}
	mu.Unlock()
	for _, a := range idle {
		a.Driver.Free(a.Memory)
	}
}

// Follow makes w the latest work on all, and returns a function that waits for the work before it.
// That gives the error of any whose own caller has not been told of it: else a batch that
// nobody waits for could fail unseen, and leave wrong contents to be read.
func (w *Work) Follow(all []*Allocation) (wait func() error) {
	mu.Lock()
	defer mu.Unlock()
	var earlier []*Work
	for _, a := range all {
		if a.last != nil && !a.last.reported && !slices.Contains(earlier, a.last) {
			earlier = append(earlier, a.last)
		}
		a.last = w
	}
	return func() (err error) {
		for _, e := range earlier {
			<-e.Done
			err = cmp.Or(err, e.Err)
		}
		return err
	}
}

// Report notes that the user has seen w end.
func (w *Work) Report() {
	mu.Lock()
	defer mu.Unlock()
	w.reported = true
}
