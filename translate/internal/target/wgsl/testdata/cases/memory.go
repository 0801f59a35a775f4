package cases

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type Bucket struct {
	_      [4]uint32
	Centre gpu.Vec3
	Count  uint32
	Least  gpu.IVec2
	_      [2]uint32
	Slots  [12]uint32
}

type Census struct {
	In      []int32
	Buckets []Bucket `shader:"readwrite"`
	Copies  []Bucket `shader:"readwrite"`
	Packed  struct {
		Least, Most int32
		Flags       [4]uint8
	} `shader:"readwrite"`
	Local Bucket `shader:"workgroup"`
}

// Atomics copies whole structs that hold atomics, one of them a vector's component.
//
//shader:compute 8
func Atomics(c *Census, id gpu.Invocation) {
	i := id.LocalIndex
	if i == 0 {
		c.Local = c.Copies[9]
	}
	id.Barrier()
	for _, b := range []*Bucket{&c.Buckets[0], &c.Buckets[1]} {
		atomic.AddUint32(&b.Count, i)
		gpu.AtomicMinInt32(&b.Least.Y, c.In[i])
		atomic.CompareAndSwapUint32(&b.Slots[i], atomic.LoadUint32(&b.Slots[i]), i)
	}
	atomic.AddUint32(&c.Local.Slots[i%3], i)
	gpu.AtomicMaxInt32(&c.Local.Least.X, c.In[i])
	gpu.AtomicMinInt32(&c.Packed.Least, c.In[i])
	gpu.AtomicMaxInt32(&c.Packed.Most, c.In[i])
	if i < 3 {
		c.Packed.Flags[i] = uint8(c.In[i])
	}
	id.Barrier()
	c.Copies[i], c.Buckets[10+i] = c.Buckets[i%2], c.Local
}

type Spaced struct {
	Uniform struct {
		_     float32
		A     float32
		_     [2]float32
		Inner struct{ X float32 }
		_     [7]float32
		Rows  [2]struct {
			V gpu.Vec2
			_ [6]float32
		}
		Last gpu.Vec3
	}
	Short struct{ V gpu.Vec3 } `shader:"readwrite"`
	Gaps  []struct {
		A float32
		_ [2]float32
		B int32
		_ float32
	} `shader:"readwrite"`
}

//shader:compute 4
func Padding(s *Spaced, id gpu.Invocation) {
	u, g := &s.Uniform, &s.Gaps[id.Global.X]
	g.A = u.A + 2*u.Inner.X + 4*u.Rows[id.Global.X%2].V.Y
	g.B++
	if id.Global.X == 0 {
		s.Short.V = s.Short.V.Add(u.Last)
	}
}

type Ends struct {
	Index []int32
	Out   []int32 `shader:"readwrite"`
}

func (e *Ends) Init() { e.Out, e.Index[0], e.Index[1], e.Index[2] = e.Out[:5], -1, 5, 2 }

// PastTheEnd has stores that WebGPU, left to itself, might make to another element.
//
//shader:compute 3
//case:want WithinTheEnds
func PastTheEnd(e *Ends, id gpu.Invocation) { e.Out[e.Index[id.Global.X]] = 77 }

func WithinTheEnds(e *Ends, _ gpu.Invocation) { e.Out[2] = 77 }
