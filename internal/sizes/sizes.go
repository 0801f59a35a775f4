// Package sizes lays out types as the Go compiler does.
//
// The sizes of go/types measure a struct's last field twice, so their time
// doubles with each level of nesting. These visit each field once.
package sizes

import (
	"go/types"
	"math"
)

// The machines whose layouts matter.
var (
	Host64 types.Sizes = machine{types.SizesFor("gc", "amd64")} // every 64-bit host, and so every buffer
	Host32 types.Sizes = machine{types.SizesFor("gc", "386")}   // which aligns 64-bit numbers to 4 bytes

)

// tooLarge is the size or offset that does not fit an int64.
const tooLarge = -1

type machine struct{ leaves types.Sizes }

// Sizeof implements [types.Sizes].
func (m machine) Sizeof(t types.Type) int64 {
	size, _ := m.measure(t)
	return size
}

// Alignof implements [types.Sizes].
func (m machine) Alignof(t types.Type) int64 {
	_, align := m.measure(t)
	return align
}

// Offsetsof implements [types.Sizes].
func (m machine) Offsetsof(fields []*types.Var) []int64 {
	offsets, end := make([]int64, len(fields)), int64(0)
	for i, f := range fields {
		size, align := m.measure(f.Type())
		offsets[i] = roundUp(end, align)
		end = add(offsets[i], size)
	}
	return offsets
}

func (m machine) measure(t types.Type) (size, align int64) {
	switch u := t.Underlying().(type) {
	case *types.Array:
		size, align = m.measure(u.Elem())
		if u.Len() <= 0 || size == 0 {
			return 0, align
		} else if size < 0 || u.Len() > math.MaxInt64/size {
			return tooLarge, align
		}
		return size * u.Len(), align
	case *types.Struct:
		if u.NumFields() == 0 {
			break // that of sync/atomic has an alignment of its own
		}
		var last int64
		for f := range u.Fields() {
			s, a := m.measure(f.Type())
			size, align, last = add(roundUp(size, a), s), max(align, a), s
		}
		if size > 0 && last == 0 { // so that a pointer to that field is within the struct
			size = add(size, 1)
		}
		return roundUp(size, align), align
	}
	return m.leaves.Sizeof(t), m.leaves.Alignof(t)
}

func add(a, b int64) int64 {
	if a < 0 || b < 0 || a+b < 0 {
		return tooLarge
	}
	return a + b
}

func roundUp(n, multiple int64) int64 {
	if n = add(n, multiple-1); n < 0 {
		return tooLarge
	}
	return n / multiple * multiple
}
