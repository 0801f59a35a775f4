// Package cases holds shaders that are plain Go, but that break one of WGSL's rules if they are printed as they stand.
package cases

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type Team struct {
	Rounds  uint32    `shader:"push"`
	Unused  []uint32  `shader:"readwrite"` // writable, and never written
	Out     []uint32  `shader:"readwrite"`
	Tile    [8]uint32 `shader:"workgroup"`
	Limit   gpu.UVec2 `shader:"workgroup"`
	Tickets uint32    `shader:"workgroup"`
}

func (t *Team) Init() { t.Rounds = 3 }

func (t *Team) rotate(id gpu.Invocation, x uint32) uint32 {
	t.Tile[id.LocalIndex] = x
	id.Barrier()
	x = t.Tile[(id.LocalIndex+1)%8]
	id.Barrier()
	return 3*x + 1
}

//shader:compute 8
//case:groups 2
func Plain(t *Team, id gpu.Invocation) {
	x := id.LocalIndex
	for range t.Rounds + id.Group.X {
		x = t.rotate(id, x)
	}
	t.Out[id.Global.X] = x
}

//shader:compute 8
func SharedLimit(t *Team, id gpu.Invocation) {
	x := id.LocalIndex
	if x == 5 {
		t.Limit = gpu.UVec2{Y: t.Rounds + 1}
	}
	id.Barrier()
	for range t.Limit.Y {
		x = t.rotate(id, x)
	}
	t.Out[id.Global.X] = x
}

//shader:compute 8
func AtomicLimit(t *Team, id gpu.Invocation) {
	x := id.LocalIndex
	atomic.AddUint32(&t.Tickets, x&1)
	id.Barrier()
	for range atomic.LoadUint32(&t.Tickets) {
		x = t.rotate(id, x)
	}
	t.Out[id.Global.X] = x
}

//shader:compute 8
func StorageLimit(t *Team, id gpu.Invocation) {
	x := id.LocalIndex
	for i := range 8 {
		switch t.Unused[i] % 4 {
		case 0:
			x = t.rotate(id, x)
		case 1:
			x = t.rotate(id, x+1)
		case 2:
			x = t.rotate(id, x*x)
		}
	}
	if t.Unused[9] == 12345 {
		return
	}
	t.Out[id.Global.X] = t.rotate(id, x)
}

// count has a continue that only some invocations take, and yet its result is the same in all.
func count(n, lane uint32, skipped *uint32) (i uint32) {
	for ; i < n; i++ {
		if lane%2 == 0 {
			if lane > i {
				continue
			}
			*skipped += 5
		}
		*skipped++
	}
	return i
}

//shader:compute 8
func Continues(t *Team, id gpu.Invocation) {
	x := id.LocalIndex
outer:
	for range count(t.Rounds, id.LocalIndex, &x) {
		x = t.rotate(id, x)
		for j := range x % 4 {
			if j+id.LocalIndex == 3 {
				continue outer
			}
			x += j
		}
		if x%3 == 0 {
			continue
		}
		x ^= 0x55
	}
	t.Out[id.Global.X] = x
}

//shader:compute 1
//case:groups 4
func Alone(t *Team, id gpu.Invocation) {
	if id.Global.X%2 == 1 {
		t.Out[id.Global.X] = t.rotate(id, 7)
	}
}
