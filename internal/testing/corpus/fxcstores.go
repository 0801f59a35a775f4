package corpus

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// FXC joins stores to a buffer and drops those that are overwritten, and loses others as it does.

// Patchwork has an element for each invocation, of fields that are stored whole.
type Patchwork struct {
	Out []struct {
		A int32
		B gpu.IVec3
		C gpu.IVec2
		D gpu.IVec3
	} `shader:"readwrite"`
}

// StoresOutOfOrder fills the gap between two earlier stores, of which FXC then drops one.
//
//shader:compute 64
//case:feature buffer-layout
func StoresOutOfOrder(r *Patchwork, id gpu.Invocation) {
	o := &r.Out[id.Global.X]
	o.B = gpu.IVec3{X: 1, Y: 2, Z: 3}
	o.D = gpu.IVec3{X: 4, Y: 5, Z: 6}
	o.A = 7
	o.C = gpu.IVec2{X: 8, Y: 9}
}

// A Badge has fields that are stored one at a time by atomics, and all together by a plain store.
type Badge struct {
	Word       uint32
	A, B, C, D uint8
}

// Badges has one for each invocation.
type Badges struct {
	Out []Badge `shader:"readwrite"`
}

// Init makes room for them.
func (r *Badges) Init() { r.Out = make([]Badge, 16) }

// OverwrittenByte stores a byte, and then all of the struct that it is in.
//
//shader:compute 16
//case:feature narrow-fields
func OverwrittenByte(r *Badges, id gpu.Invocation) {
	out := &r.Out[id.Global.X]
	out.A = uint8(id.Global.X)
	*out = Badge{Word: 7, D: 1}
}

// A Ledger is wider than one store.
type Ledger struct {
	Pair  gpu.IVec2
	Count int32
	Last  int32
	Row   [6]int32
}

// Ledgers has two for each invocation.
type Ledgers struct {
	Out [][2]Ledger `shader:"readwrite"`
}

// StoresAroundAtomic stores on either side of the word that an atomic has changed.
//
//shader:compute 64
//case:feature atomics
func StoresAroundAtomic(r *Ledgers, id gpu.Invocation) {
	o, i := &r.Out[id.Global.X][0], int32(id.Global.X)
	r.Out[id.Global.X][1].Row[i&3] = 1
	atomic.OrInt32(&o.Count, 1)
	o.Pair, o.Last = gpu.IVec2{Y: 3}, i
}

// OverwrittenRun stores a row after a step backward, and then its first element again.
//
//shader:compute 64
//case:feature buffer-layout
func OverwrittenRun(r *Ledgers, id gpu.Invocation) {
	o, i := &r.Out[id.Global.X][0], int32(id.Global.X)
	o.Row = [6]int32{i, 1, 2, 3, 4, 5}
	o.Count = 6
	o.Row[0] = 7
}
