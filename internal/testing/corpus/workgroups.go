package corpus

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Identities has a row for each invocation.
type Identities struct {
	Out []struct {
		Global, Local, Group, Groups gpu.UVec3
		Index                        uint32
	} `shader:"readwrite"`
}

const tileWidth = 4

//shader:compute tileWidth 3 2
//case:feature compute-builtins
//case:groups 2 3 2
//case:len 288
func Builtins(r *Identities, id gpu.Invocation) {
	o := &r.Out[id.Global.Dot(gpu.UV3(1, 2*tileWidth, 18*tileWidth))]
	o.Global, o.Local, o.Group, o.Groups, o.Index = id.Global, id.Local, id.Group, id.Groups, id.LocalIndex
}

// Team is for workgroups of 64.
type Team struct {
	In    []int32
	Out   [][4]int32 `shader:"readwrite"`
	Tile  [64]int32  `shader:"workgroup"`
	Extra struct {
		Large [200]gpu.Vec3
		Bytes [64]uint8
		Flag  bool
		Long  int64
	} `shader:"workgroup"`
}

// SharedIsZero dirties the memory for the next workgroup.
//
//shader:compute 64
//case:feature workgroup-memory
//case:groups 6
//case:len 384
func SharedIsZero(r *Team, id gpu.Invocation) {
	i, o, x := id.LocalIndex, &r.Out[id.Global.X], &r.Extra
	o[0] = r.Tile[63-i] + int32(x.Large[199-3*i].Z) + int32(x.Bytes[i]) + bit(x.Flag) + int32(x.Long>>32)
	id.Barrier()
	r.Tile[i], x.Large[199-3*i].Z, x.Bytes[i] = r.In[id.Global.X], float32(i), uint8(i*5)
	if i == 9 {
		x.Flag, x.Long = true, -1
	}
	id.Barrier()
	o[1] = r.Tile[63-i] + int32(x.Large[199-3*(i^1)].Z) + int32(x.Bytes[i^1]) + bit(x.Flag) + int32(x.Long>>32)
}

func reduce(id gpu.Invocation, tile []int32) int32 {
	for step := uint32(len(tile)) / 2; step > 0; step /= 2 {
		id.Barrier()
		if i := id.LocalIndex; i < step {
			tile[i] += tile[i+step]
		}
	}
	id.Barrier()
	return tile[0]
}

// Barriers keeps a value that was read before it was overwritten, and orders a buffer too.
//
//shader:compute 64
//case:feature barriers
//case:groups 2
//case:len 128
func Barriers(r *Team, id gpu.Invocation) {
	i, o := id.LocalIndex, &r.Out[id.Global.X]
	r.Tile[i] = r.In[id.Global.X]
	id.Barrier()
	old := r.Tile[i^33]
	id.Barrier()
	r.Tile[i] = int32(i) - old
	o[0] = old
	id.Barrier()
	o[1] = r.Out[id.Global.X^63][0]
	if id.Group.X == 1 {
		o[2] = reduce(id, r.Tile[:])
	}
}

// OneAddress has all invocations store to one place a value that FXC cannot tell is the same for each.
//
//shader:compute 64
//case:feature workgroup-memory
func OneAddress(r *Team, id gpu.Invocation) {
	same := r.In[id.LocalIndex/(id.Groups.X*64)]
	r.Tile[0], r.Out[0][1] = same, same
	id.Barrier()
	r.Out[id.LocalIndex][0] = r.Tile[0]
}

// BarrierAfterLoop must wait after the loops, and not where each invocation leaves them.
//
//shader:compute 64
//case:feature reconvergence
func BarrierAfterLoop(r *Team, id gpu.Invocation) {
	i, o := id.LocalIndex, &r.Out[id.Global.X]
	n := int32(0)
	for {
		if n >= r.In[i]&7 {
			break
		}
		n++
	}
	r.Tile[i] = n
	id.Barrier()
	o[0] = r.Tile[63-i]
	for lap := range int32(3) {
	inner:
		for j := range int32(4) {
			for k := range int32(4) {
				if j*4+k == (r.In[i]+lap)&15 {
					break inner
				}
				n += k
			}
		}
		id.Barrier()
		r.Tile[i] = n
		id.Barrier()
		n += r.Tile[(i+17)&63]
	}
	o[1] = n
}

// BarrierBeforeBreak has a barrier on the way out of a loop, which all take together.
//
//shader:compute 64
//case:feature reconvergence
func BarrierBeforeBreak(r *Team, id gpu.Invocation) {
	i := id.LocalIndex
	for lap := int32(0); ; lap++ {
		r.Tile[i] += r.In[i] + lap
		if lap > r.In[0]&3 {
			id.Barrier()
			break
		}
	}
	r.Out[i][0] = r.Tile[63-i]
}

// Counters is what invocations change together. No result depends on their order.
type Counters struct {
	Add, And, Or, Xor, Min, Max, Loop uint32
	IAdd, IAnd, IOr, IXor, Wins       int32
	Typed                             atomic.Uint32
	Signed                            atomic.Int32
}

func (c *Counters) update(x int32) {
	u := uint32(x)
	atomic.AddUint32(&c.Add, u)
	atomic.AndUint32(&c.And, u|0x0ff0ff0f)
	atomic.OrUint32(&c.Or, u&0x10101010)
	gpu.AtomicXorUint32(&c.Xor, u)
	gpu.AtomicMinUint32(&c.Min, u|5)
	gpu.AtomicMaxUint32(&c.Max, u&^5)
	atomic.AddInt32(&c.IAdd, x)
	atomic.AndInt32(&c.IAnd, x|0x0ff0ff0f)
	atomic.OrInt32(&c.IOr, x&0x10101010)
	gpu.AtomicXorInt32(&c.IXor, x)
	for {
		if old := atomic.LoadUint32(&c.Loop); atomic.CompareAndSwapUint32(&c.Loop, old, old*3) {
			break
		}
	}
	c.Typed.Add(u >> 3)
	c.Signed.Add(-1)
}

// Contended has counters in a buffer and in workgroup memory.
type Contended struct {
	In     []int32
	Buffer Counters    `shader:"readwrite"`
	Shared Counters    `shader:"workgroup"`
	Out    [][16]int32 `shader:"readwrite"`
}

//shader:compute 32
//case:feature atomics
//case:groups 2
func ContendedAtomics(r *Contended, id gpu.Invocation) {
	x, s := r.In[id.Global.X], &r.Shared
	r.Buffer.update(x)
	if id.LocalIndex == 0 {
		s.And, s.IAnd, s.Min, s.Loop = 1<<32-1, -1, 1<<32-1, 1
	}
	id.Barrier()
	s.update(x)
	if atomic.CompareAndSwapInt32(&s.Wins, 0, 1) {
		atomic.AddInt32(&r.Buffer.Wins, 1)
	}
	id.Barrier()
	r.Out[id.Global.X] = [16]int32{
		int32(s.Add), int32(s.And), int32(s.Or), int32(s.Xor), int32(s.Min), int32(s.Max), int32(s.Loop),
		s.IAdd, s.IAnd, s.IOr, s.IXor, s.Wins, int32(s.Typed.Load()), s.Signed.Load(),
	}
}

//shader:compute 64
//case:feature signed-atomic-extrema
func SignedExtrema(r *Team, id gpu.Invocation) {
	x, o := r.In[id.Global.X], &r.Out[id.Global.X]
	gpu.AtomicMinInt32(&r.Tile[0], x|5)
	gpu.AtomicMaxInt32(&r.Tile[1], x&^5)
	id.Barrier()
	o[0], o[1] = gpu.AtomicMinInt32(&o[2], x), gpu.AtomicMaxInt32(&o[3], x)
	o[0], o[1] = o[0]+r.Tile[0], o[1]+r.Tile[1]
}

// AtomicResults gives each invocation its own word, so that what every operation returns is known.
//
//shader:compute 256
//case:feature atomics
func AtomicResults(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	p := &o[15]
	atomic.StoreInt32(p, a)
	o[0], o[1] = atomic.AddInt32(p, b), atomic.SwapInt32(p, b)
	o[2], o[3] = bit(atomic.CompareAndSwapInt32(p, a, 77)), atomic.LoadInt32(p)
	o[4], o[5], o[6] = atomic.OrInt32(p, a), atomic.AndInt32(p, ^b), gpu.AtomicXorInt32(p, b)
	local := a
	o[9] = atomic.AddInt32(&local, b) + local
}

// Cells has atomics of each type for every invocation.
type Cells struct {
	In  []uint32
	Out []struct {
		Plain    uint32
		Unsigned atomic.Uint32
		Signed   atomic.Int32
		Flag     atomic.Bool
		Results  [16]uint32
	} `shader:"readwrite"`
}

//shader:compute 64
//case:feature atomics
func AtomicTypes(r *Cells, id gpu.Invocation) {
	x, c := r.In[id.Global.X], &r.Out[id.Global.X]
	u, s, o := &c.Unsigned, &c.Signed, &c.Results
	o[0], o[1], o[2], o[3] = u.Or(x), u.And(x>>1), u.Swap(x&1), uint32(bit(u.CompareAndSwap(1, x)))
	o[4], o[5], o[6], o[7] = uint32(s.Or(int32(x))), uint32(s.And(-77)), uint32(s.Swap(int32(x&2))), uint32(bit(s.CompareAndSwap(2, -5)))
	o[8], o[9] = u.Load(), uint32(s.Load())
	u.Store(x + 1)
	s.Store(-int32(x))
	c.Flag.Store(x&4 == 0)
	o[10] = uint32(mask(c.Flag.Swap(x&8 == 0), c.Flag.CompareAndSwap(true, false), c.Flag.Load()))
	o[11], o[12] = gpu.AtomicMinUint32(&c.Plain, x), gpu.AtomicMaxUint32(&c.Plain, x>>3)
	o[13] = atomic.SwapUint32(&c.Plain, x)
	atomic.StoreUint32(&c.Plain, ^x)
}
