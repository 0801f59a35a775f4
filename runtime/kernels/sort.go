package kernels

import (
	"fmt"
	"math/bits"
	"reflect"
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/device"
	"github.com/shadergen/shadergen/runtime/gpu"
)

// Sort puts keys in the order of [slices.Sort]: increasing, with NaNs first.
func Sort[K Number](q device.Queue, keys []K) error {
	return device.Do(q, func(b *device.Batch) error {
		// Some APIs cannot bind an empty slice.
		return sort(b, &radixPass{Kind: kindOf[K](), Keys: words(keys), Values: device.Temp[uint32](b, 1)})
	})
}

// SortPairs is [Sort], and moves each value with its key. Equal keys keep their order. The size of V must be a multiple of 4.
func SortPairs[K Number, V any](q device.Queue, keys []K, values []V) error {
	return device.Do(q, func(b *device.Batch) error {
		t := reflect.TypeFor[V]()
		switch {
		case len(keys) != len(values):
			return fmt.Errorf("kernels: %d keys have %d values", len(keys), len(values))
		case t.Size() == 0 || t.Size()%4 != 0:
			return fmt.Errorf("kernels: a %s has %d bytes, which is not a multiple of 4; sort indices in its place", t, t.Size())
		}
		if err := device.Clear(b, values[:0]); err != nil { // which refuses a type with pointers
			return err
		}
		return sort(b, &radixPass{Kind: kindOf[K](), Width: uint32(t.Size() / 4), Keys: words(keys), Values: words(values)})
	})
}

// sort goes from the lowest digit to the highest. The number of passes is even, so the last writes where the first read.
func sort(b *device.Batch, p *radixPass) error {
	if len(p.Keys) < 2 {
		return nil
	}
	n := blocks(len(p.Keys), radix)
	p.SortedKeys, p.SortedValues = device.Temp[uint32](b, len(p.Keys)), device.Temp[uint32](b, len(p.Values))
	p.Offsets = device.Temp[uint32](b, radix*n)
	for ; p.Shift < 32; p.Shift += digitBits {
		device.Dispatch(b, countDigitsShader, p, device.Groups(n, 1, 1))
		Scan(b, Add, p.Offsets)
		if err := device.Dispatch(b, scatterKeysShader, p, device.Groups(n, 1, 1)); err != nil {
			return err // that of any of the three
		}
		p.Keys, p.SortedKeys, p.Values, p.SortedValues = p.SortedKeys, p.Keys, p.SortedValues, p.Values
	}
	return nil
}

// A pass sorts by one digit. A workgroup has as many invocations as there
// are digits, so each looks after one key, and also after one digit's count.
const (
	digitBits = 8
	radix     = 1 << digitBits
)

type radixPass struct {
	Shift uint32 `shader:"push"` // of the digit
	Kind  kind   `shader:"push"`
	Width uint32 `shader:"push"` // of a value, in words

	Keys, Values             []uint32
	SortedKeys, SortedValues []uint32 `shader:"readwrite"`

	// Offsets has an element for each digit and workgroup, by digit first. So the
	// prefix sum of the counts is where each workgroup's keys of each digit go.
	Offsets []uint32 `shader:"readwrite"`

	// Workgroup memory starts at zero.
	Counts  [radix]uint32  `shader:"workgroup"`
	Holders [radix]laneSet `shader:"workgroup"` // who holds a key with each digit
}

// rank returns bits that are in the order of the keys as unsigned integers.
func (p *radixPass) rank(key uint32) uint32 {
	const sign, infinity = 1 << 31, 0x7f800000
	switch magnitude := key &^ sign; {
	case p.Kind == unsigned:
		return key
	case p.Kind == signed:
		return key ^ sign
	case magnitude > infinity:
		return 0
	case key&sign != 0:
		return sign - magnitude
	}
	return sign + key
}

func (p *radixPass) digit(key uint32) uint32 { return p.rank(key) >> p.Shift % radix }

func (p *radixPass) offset(id gpu.Invocation, digit uint32) *uint32 {
	return &p.Offsets[digit*id.Groups.X+id.Group.X]
}

// countDigits writes how often each digit occurs in a workgroup's keys to Offsets.
//
//shader:compute radix
func countDigits(p *radixPass, id gpu.Invocation) {
	if i := id.Global.X; i < uint32(len(p.Keys)) {
		atomic.AddUint32(&p.Counts[p.digit(p.Keys[i])], 1)
	}
	id.Barrier()
	*p.offset(id, id.LocalIndex) = p.Counts[id.LocalIndex]
}

// scatterKeys moves each key to its place. Keys with the same digit keep their order, on which the later passes depend.
//
//shader:compute radix
func scatterKeys(p *radixPass, id gpu.Invocation) {
	i := id.Global.X
	holds := i < uint32(len(p.Keys))
	var key, digit uint32
	if holds {
		key = p.Keys[i]
		digit = p.digit(key)
		p.Holders[digit].add(id.LocalIndex)
	}
	id.Barrier()
	if holds {
		place := *p.offset(id, digit) + p.Holders[digit].below(id.LocalIndex)
		p.SortedKeys[place] = key
		for word := range p.Width {
			p.SortedValues[place*p.Width+word] = p.Values[i*p.Width+word]
		}
	}
}

// A laneSet has a bit for each invocation of a workgroup.
type laneSet [radix / 32]uint32

func (s *laneSet) add(lane uint32) { atomic.OrUint32(&s[lane/32], 1<<(lane%32)) }

// below counts the members that are less than lane.
func (s *laneSet) below(lane uint32) uint32 {
	n := uint32(bits.OnesCount32(s[lane/32] & (1<<(lane%32) - 1)))
	for word := range lane / 32 {
		n += uint32(bits.OnesCount32(s[word]))
	}
	return n
}
