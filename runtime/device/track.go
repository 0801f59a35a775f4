package device

// This file finds the memory on the device behind each slice and image of a command.

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"unsafe"

	"github.com/shadergen/shadergen/internal/hal"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/internal/resident"
	"github.com/shadergen/shadergen/runtime/shader"
)

// An access is what a command does with some memory.
type access uint8

const (
	read access = iota
	update
	replace // writes all of it, and reads none
)

// A tracker knows the memory that the commands of a batch use.
type tracker struct {
	residents  []*resident.Allocation
	isResident map[*resident.Allocation]bool

	snapshots map[snapshotKey]*hal.Memory // the latest copy of Go memory that commands only read
	loans     []*loan                     // by address; none overlap
}

type snapshotKey struct {
	hal.Span                  // of an image, its first level
	shape    shader.Dimension // "" for a buffer
}

// A loan is Go memory that a command writes, and so the batch holds: a buffer, or one level of an image.
type loan struct {
	bytes  []byte
	image  *gpu.Image
	memory *hal.Memory
}

// contents returns the batch's own copy.
func (l *loan) contents() []byte {
	if l.image != nil {
		return l.memory.Image.Levels[0]
	}
	return l.memory.Bytes
}

func (l *loan) giveBack() {
	if hal.SpanOf(l.bytes) != hal.SpanOf(l.contents()) {
		copy(l.bytes, l.contents())
	}
}

// check fails if Go has changed the memory since it was lent, as no command would see that.
func (l *loan) check() error {
	if !l.memory.Blank && !bytes.Equal(l.bytes, l.contents()) {
		return errors.New("a command of the batch writes memory that Go has changed since, which no command would see; make the change with device.Copy or device.Clear")
	}
	return nil
}

func (t *tracker) checkLoans() error {
	for _, l := range t.loans {
		if err := l.check(); err != nil {
			return err
		}
	}
	return nil
}

// lent returns the range of the loans that overlap data, which starts where one of data would go.
func (t *tracker) lent(data []byte) (first, limit int) {
	span := hal.SpanOf(data)
	first = sort.Search(len(t.loans), func(i int) bool { return hal.SpanOf(t.loans[i].bytes).End() > span.Start() })
	for limit = first; limit < len(t.loans) && hal.SpanOf(t.loans[limit].bytes).Overlaps(span); {
		limit++
	}
	return first, limit
}

func onDevice(data []byte) bool {
	return len(data) > 0 && resident.Holds(unsafe.Pointer(unsafe.SliceData(data)))
}

func (b *Batch) add(m *hal.Memory) *hal.Memory {
	b.work.Memories = append(b.work.Memories, m)
	return m
}

// resident returns the allocation that data stands for, or nil if it is Go's memory.
func (b *Batch) resident(data []byte) (*resident.Allocation, error) {
	a, err := resident.Find(unsafe.Pointer(unsafe.SliceData(data)))
	switch {
	case a == nil || b.isResident[a]:
		return a, err
	case a.Driver != b.driver:
		return nil, errors.New("it is on another device; read it back from that one first")
	case b.isResident == nil:
		b.isResident = map[*resident.Allocation]bool{}
	}
	b.isResident[a], b.residents = true, append(b.residents, a)
	b.add(a.Memory)
	return a, nil
}

// copyOf returns the contents that the memory of a batch starts with.
func (b *Batch) copyOf(data []byte, blank bool) []byte {
	if b.alone {
		return data
	}
	own := hal.MakeBytes(len(data))
	if !blank {
		copy(own, data)
	}
	return own
}

func (b *Batch) remember(key snapshotKey, m *hal.Memory) {
	if b.snapshots == nil {
		b.snapshots = map[snapshotKey]*hal.Memory{}
	}
	b.snapshots[key] = b.add(m)
}

var errReshaped = errors.New("an earlier command of the batch writes this memory in another shape; keep it in a device.Image or a device.Buffer, or use another batch")

// region finds the bytes of a buffer.
func (b *Batch) region(data []byte, how access, usage hal.Usage) (hal.Region, error) {
	if len(data) == 0 {
		return hal.Region{}, nil
	}
	span := hal.SpanOf(data)
	if a, err := b.resident(data); err != nil {
		return hal.Region{}, err
	} else if a != nil {
		offset, ok := hal.SpanOf(a.Bytes).Offset(span)
		if !ok || a.Image != nil {
			return hal.Region{}, errors.New("it is on the device, but is not part of a device.Buffer")
		}
		return hal.Region{Memory: a.Memory, Offset: offset, Size: len(data)}, nil
	}

	first, limit := b.lent(data)
	if first == limit && how == read {
		key := snapshotKey{Span: span}
		if m := b.snapshots[key]; m == nil || !bytes.Equal(m.Bytes, data) {
			b.remember(key, &hal.Memory{Bytes: b.copyOf(data, false)})
		}
		m := b.snapshots[key]
		m.Usage |= usage
		return hal.Region{Memory: m, Size: len(data)}, nil
	}

	// One loan takes the place of all that overlap, so that a binding is one range of one buffer.
	all := data
	for _, l := range b.loans[first:limit] {
		if l.image != nil {
			return hal.Region{}, errReshaped
		}
		all = hal.SpanOf(all).Union(hal.SpanOf(l.bytes))
	}
	if limit-first != 1 || len(all) > len(b.loans[first].bytes) {
		blank := how == replace && first == limit
		m := b.add(&hal.Memory{Bytes: b.copyOf(all, blank), Blank: blank, Written: true, ReadBack: true})
		for _, l := range b.loans[first:limit] {
			if err := l.check(); err != nil {
				return hal.Region{}, err
			}
			offset, _ := hal.SpanOf(all).Offset(hal.SpanOf(l.bytes))
			l.memory.ReadBack = false
			b.work.Commands = append(b.work.Commands, &hal.Copy{
				Dst: hal.Region{Memory: m, Offset: offset, Size: len(l.bytes)},
				Src: hal.Region{Memory: l.memory, Size: len(l.bytes)},
			})
		}
		b.loans = slices.Replace(b.loans, first, limit, &loan{bytes: all, memory: m})
	}
	l := b.loans[first]
	l.memory.Usage |= usage
	offset, _ := hal.SpanOf(l.bytes).Offset(span)
	return hal.Region{Memory: l.memory, Offset: offset, Size: len(data)}, nil
}

// view finds the pixels of a valid image. One that is written has one level.
func (b *Batch) view(im *gpu.Image, shape shader.Dimension, how access, usage hal.Usage) (hal.View, error) {
	if a, err := b.resident(im.Levels[0]); err != nil {
		return hal.View{}, err
	} else if a != nil {
		return residentView(a, im, shape)
	}
	if slices.ContainsFunc(im.Levels, onDevice) {
		return hal.View{}, errors.New("some of its levels are on a device, and some are not")
	}

	var lent []*loan
	for _, level := range im.Levels {
		first, limit := b.lent(level)
		lent = append(lent, b.loans[first:limit]...)
	}
	if slices.ContainsFunc(lent, func(l *loan) bool { return l.image == nil || l.memory.Shape != shape }) {
		return hal.View{}, errReshaped
	}
	if len(lent) == 1 {
		if v, ok := hal.FindView(lent[0].image, shape, im); ok {
			v.Memory = lent[0].memory
			v.Memory.Usage |= usage
			return v, nil
		}
	}

	key := snapshotKey{hal.SpanOf(im.Levels[0]), shape}
	if m := b.snapshots[key]; lent == nil && how == read && m != nil && sameImage(m.Image, im) {
		m.Usage |= usage
		return m.Whole(), nil
	}
	m := &hal.Memory{Image: new(*im), Shape: shape, Usage: usage, Blank: how == replace, Written: how != read || lent != nil, ReadBack: how != read}
	m.Image.Levels = make([][]byte, len(im.Levels))
	for i, level := range im.Levels {
		m.Image.Levels[i] = b.copyOf(level, m.Blank)
	}
	if m.Written {
		b.add(m)
	} else {
		b.remember(key, m)
	}

	// Earlier commands may have written some of its layers or levels, each as an image of its own.
	for _, l := range lent {
		v, ok := hal.FindView(im, shape, l.image)
		if !ok {
			return hal.View{}, errReshaped
		}
		if err := l.check(); err != nil {
			return hal.View{}, err
		}
		l.memory.ReadBack = how == read
		b.work.Commands = append(b.work.Commands, &hal.CopyImage{
			Dst: m, DstAt: gpu.Texel{Z: v.Layer, Level: v.Level}, Src: l.memory,
			Width: l.image.Width, Height: l.image.Height, Depth: l.image.Depth,
		})
	}
	if how != read {
		first, limit := b.lent(im.Levels[0])
		b.loans = slices.Replace(b.loans, first, limit, &loan{bytes: im.Levels[0], image: im, memory: m})
	}
	return m.Whole(), nil
}

func residentView(a *resident.Allocation, im *gpu.Image, shape shader.Dimension) (hal.View, error) {
	if a.Image == nil {
		return hal.View{}, errors.New("its pixels are a device.Buffer; make a device.Image")
	}
	if a.Memory.Shape != shape {
		return hal.View{}, fmt.Errorf("it was made as a %s image, and is used as a %s one; set its Dimension", a.Memory.Shape, shape)
	}
	v, ok := hal.FindView(a.Image, shape, im)
	if !ok {
		return hal.View{}, errors.New("it no longer has the format and size that its device.Image was made with")
	}
	v.Memory = a.Memory
	return v, nil
}

func sameImage(a, b *gpu.Image) bool {
	return a.Format == b.Format && a.Width == b.Width && a.Height == b.Height && a.Depth == b.Depth && a.Samples == b.Samples &&
		slices.EqualFunc(a.Levels, b.Levels, bytes.Equal)
}
