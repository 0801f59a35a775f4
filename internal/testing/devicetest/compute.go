package devicetest

import (
	"context"
	"errors"
	"slices"
	"testing"
	"unsafe"

	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
)

func affine(q device.Queue, out, in []uint32, scale, add uint32) error {
	return device.Dispatch(q, AffineShader, &Mapping{Add: add, Scale: &scale, In: in, Out: out}, device.Elements(len(out)))
}

// buffers goes back and forth between two, with uniforms and push constants that change at each step.
func buffers(t *testing.T, dev device.Device) {
	start := make([]uint32, 1000)
	for i := range start {
		start[i] = uint32(i)
	}
	other, err := device.NewBuffer[uint32](dev, len(start))
	check(t, err)
	defer other.Free()
	equal(t, "a new buffer", read(t, other), make([]uint32, len(start)))

	b, want, got := device.NewBatch(dev), slices.Clone(start), make([]uint32, len(start))
	m := Mapping{Scale: new(uint32), In: upload(t, dev, start...).Slice(), Out: other.Slice()}
	timer := b.Time(func() {
		for step := range uint32(20) {
			m.Add, *m.Scale = step, 3+step/10
			device.Dispatch(b, AffineShader, &m, device.Elements(len(start)))
			m.In, m.Out = m.Out, m.In
			for i := range want {
				want[i] = want[i]**m.Scale + m.Add
			}
		}
	})
	device.Copy(b, got, m.In)
	s, err := b.Submit()
	check(t, err)
	check(t, s.Wait(t.Context()))
	equal(t, "the result", got, want)
	up, down := s.Moved()
	equal(t, "the bytes moved: two values of Scale, and the result", [2]int{up, down}, [2]int{8, 4000})
	if timer.Elapsed() <= 0 {
		t.Errorf("the steps took %v", timer.Elapsed())
	}
}

// parts binds, copies and clears at offsets that no device could bind or fill directly.
func parts(t *testing.T, dev device.Device) {
	words, bytes := upload[uint32](t, dev, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9), upload[uint8](t, dev, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22)
	w, b, middle := words.Slice(), device.NewBatch(dev), make([]uint32, 3)
	device.Dispatch(b, AffineShader, &Mapping{Scale: &w[9], In: w[1:4], Out: w[5:8]}, device.Elements(3))
	device.Copy(b, middle, w[4:7])
	device.Copy(b, w[1:4], w[0:3])
	device.Copy(b, w[8:], []uint32{70, 80})
	device.Clear(b, bytes.Slice()[5:14])
	c := census{Values: w[3:3:3], Bytes: bytes.Slice()[1:3]}
	device.Dispatch(b, measureShader, &c, device.Groups(1, 1, 1))
	c.Values, c.Bytes = w[4:9:9], bytes.Slice()[16:21]
	device.Dispatch(b, measureShader, &c, device.Groups(1, 1, 1))
	check(t, b.Run(t.Context()))
	equal(t, "the part read back", middle, []uint32{4, 9, 18})
	equal(t, "words", read(t, words), []uint32{0, 0, 1, 2, 4, 9, 18, 27, 70, 80})
	equal(t, "bytes", read(t, bytes), []uint8{0, 2, 3, 3, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 14, 15, 17, 18, 19, 20, 21, 21, 22})
	equal(t, "the lengths", c.Length, 5)
}

// goMemory runs a batch on plain slices, which must move once and change only in Wait.
func goMemory(t *testing.T, dev device.Device) {
	in, x, y, b := []uint32{1, 2}, make([]uint32, 2), make([]uint32, 2), device.NewBatch(dev)
	affine(b, x, in, 2, 0)
	in[0], in[1] = 100, 200 // too late for that command
	for range 3 {
		affine(b, y, x, 1, 1)
		affine(b, x, y, 2, 0)
	}
	affine(b, y, in, 1, 0)
	s, err := b.Submit()
	check(t, err)
	equal(t, "before Wait", x, []uint32{0, 0})
	check(t, s.Wait(t.Context()))
	equal(t, "after Wait", [][]uint32{x, y}, [][]uint32{{30, 46}, {100, 200}})
	_, down := s.Moved()
	equal(t, "the bytes brought back", down, 16)

	x[0] = 1
	check(t, s.Wait(t.Context()))
	equal(t, "after another Wait", x[0], 1)

	affine(b, x, in, 1, 0)
	x[0] = 7
	refused(t, b.Run(t.Context()), "Go has changed since")
	equal(t, "after that", x, []uint32{7, 46})
}

// overlappingLoans writes parts of one slice, and then uses ranges that span them.
func overlappingLoans(t *testing.T, dev device.Device) {
	s, out, b := []uint32{1, 2, 3, 4, 5, 6, 7, 8}, make([]uint32, 8), device.NewBatch(dev)
	affine(b, s[0:3], []uint32{1, 1, 1}, 10, 0)
	affine(b, s[5:7], []uint32{2, 2}, 10, 0)
	device.Dispatch(b, bumpBothShader, &pair{s[0:1], s[2:6]}, device.Groups(1, 1, 1))
	affine(b, out, s, 1, 100)
	check(t, b.Run(t.Context()))
	equal(t, "the slice", s, []uint32{11, 10, 20, 4, 5, 20, 20, 8})
	equal(t, "what a later command saw", out, []uint32{111, 110, 120, 104, 105, 120, 120, 108})
}

// embedded keeps a result that lies in the resources struct from one command to the next.
func embedded(t *testing.T, dev device.Device) {
	c, b, out := census{Values: upload[uint32](t, dev, 1, 2, 3).Slice(), Length: 10}, device.NewBatch(dev), []uint32{0}
	for range 4 {
		device.Dispatch(b, measureShader, &c, device.Groups(1, 1, 1))
	}
	device.Dispatch(b, AffineShader, &Mapping{Scale: &c.Length, In: []uint32{2}, Out: out}, device.Elements(1))
	check(t, b.Run(t.Context()))
	equal(t, "the length, the capacity, and twice the length", []uint32{c.Length, c.Room, out[0]}, []uint32{22, 3, 44})

	check(t, device.Dispatch(dev, measureShader, &c, device.Groups(1, 1, 1)))
	equal(t, "the length after a call on the device", c.Length, 25)

	c.Values = c.Values[:2]
	refused(t, device.Dispatch(b, measureShader, &c, device.Groups(1, 1, 1)), "depends on its capacity")
}

// aliases gives one buffer to two fields.
func aliases(t *testing.T, dev device.Device) {
	words := upload[uint32](t, dev, 1, 2, 3, 4)
	w := words.Slice()
	check(t, affine(dev, w, w, 2, 1))
	refused(t, affine(dev, w[1:], w[:3], 2, 1), "In and Out overlap in part")
	refused(t, device.Dispatch(dev, AffineShader, &Mapping{Scale: &w[0], In: w[1:2], Out: w[:1]}, device.Elements(1)), "may use through one what it writes")
	check(t, device.Dispatch(dev, bumpBothShader, &pair{w[1:], w[1:]}, device.Groups(1, 1, 1)))
	equal(t, "the buffer", read(t, words), []uint32{3, 16, 7, 9})
}

func sizes(t *testing.T, dev device.Device) {
	const x, y, z = 7, 5, 4 // workgroups, which are more than a test lets its device take at once
	r, want := identities{make([]gpu.UVec4, 4*x*y*z)}, []gpu.UVec4(nil)
	for i := range uint32(len(r.Out)) {
		want = append(want, gpu.UV4(i%(2*x)/2, i/(2*x)%(2*y)/2, i/(4*x*y), x*10000+y*100+z))
	}
	check(t, device.Dispatch(dev, identifyShader, &r, device.Elements(2*x-1, 2*y, z)))
	equal(t, "the workgroup of each invocation, and their number", r.Out, want)

	check(t, device.Dispatch(dev, identifyShader, &identities{}, device.Elements(0)))
	refused(t, device.Dispatch(dev, identifyShader, &r, device.Elements(-1)), "cannot dispatch -1 by 1 by 1 elements")
	refused(t, device.Dispatch(dev, identifyShader, &r, device.Elements(1, 1, 1, 1)), "4 dimensions")
}

// order submits without waiting, and frees a buffer that is still in use.
func order(t *testing.T, dev device.Device) {
	words, b := upload[uint32](t, dev, 1), device.NewBatch(dev)
	for i := range uint32(20) {
		factor := upload[uint32](t, dev, 2)
		device.Dispatch(b, AffineShader, &Mapping{Add: i % 2, Scale: &factor.Slice()[0], In: words.Slice(), Out: words.Slice()}, device.Elements(1))
		_, err := b.Submit()
		check(t, err)
		factor.Free()
	}
	equal(t, "the bits", read(t, words), []uint32{0b1_0101_0101_0101_0101_0101})
}

func misuse(t *testing.T, dev device.Device) {
	kept, out := upload[uint32](t, dev, 5), []uint32{9}
	fails := func(text string, record func(*device.Batch)) error {
		t.Helper()
		b := device.NewBatch(dev)
		affine(b, kept.Slice(), []uint32{1}, 1, 1)
		affine(b, out, []uint32{1}, 1, 1)
		record(b)
		affine(b, out, []uint32{1}, 1, 1)
		err := b.Run(t.Context())
		refused(t, err, text)
		equal(t, "after "+text, []uint32{read(t, kept)[0], out[0]}, []uint32{5, 9})
		return err
	}
	freed, doomed := upload[uint32](t, dev, 1), upload[uint32](t, dev, 1)
	freed.Free()
	for _, err := range []error{
		fails("Affine: In: its memory on the device has been freed", func(b *device.Batch) { affine(b, out, freed.Slice(), 1, 1) }),
		fails("has been freed", func(b *device.Batch) {
			affine(b, out, doomed.Slice(), 1, 1)
			doomed.Free()
		}),
	} {
		if !errors.Is(err, device.ErrFreed) {
			t.Errorf("%v is not ErrFreed", err)
		}
	}
	fails("In: it is on another device", func(b *device.Batch) { affine(b, out, upload[uint32](t, new(cpu.Device), 1).Slice(), 1, 1) })
	fails("cannot copy 1 elements to 2", func(b *device.Batch) { device.Copy(b, make([]uint32, 2), kept.Slice()) })
	fails("cannot hold a string", func(b *device.Batch) { device.Temp[struct{ S [2]string }](b, 1) })
	fails("Add is a constant", func(b *device.Batch) {
		m := &Mapping{Scale: new(uint32), In: []uint32{1}, Out: []uint32{1}}
		device.Clear(b, unsafe.Slice(&m.Add, 1))
		device.Dispatch(b, AffineShader, m, device.Elements(1))
	})
	if err := fails("out of memory", func(b *device.Batch) { device.Temp[[1 << 20]uint64](b, 1<<21) }); !errors.Is(err, device.ErrOutOfMemory) {
		t.Errorf("%v is not ErrOutOfMemory", err)
	}

	b := device.NewBatch(dev)
	temp := device.Temp[uint32](b, 1)
	check(t, b.Run(t.Context()))
	refused(t, affine(dev, out, temp, 1, 1), "has been freed")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	affine(b, kept.Slice(), out, 1, 1)
	refused(t, b.Run(ended), "context canceled")
	equal(t, "after a run whose context had ended", read(t, kept), []uint32{5})
}
