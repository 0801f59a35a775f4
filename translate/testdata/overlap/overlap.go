// Package overlap holds shaders whose Src and Dst are given one slice.
package overlap

import (
	"sync/atomic"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type Data struct {
	Src   []int32
	Dst   []int32 `shader:"readwrite"`
	Out   []int32 `shader:"readwrite"`
	Width uint32
}

func collatz(x int32) int32 {
	if x&1 == 0 {
		return x / 2
	}
	return 3*x + 1
}

//shader:compute 16
func Map(r *Data, id gpu.Invocation) {
	if i := int(id.Global.X); i < len(r.Src) {
		r.Dst[i] = collatz(r.Src[i])
	}
}

//shader:compute 16
func Branches(r *Data, id gpu.Invocation) {
	if int(id.Global.X) >= len(r.Src) {
		return
	}
	if r.Src[id.Global.X] > 9 {
		r.Dst[id.Global.X] = r.Src[id.Global.X] - 9
		return
	}
	if r.Src[id.Global.X]%2 == 0 {
		r.Dst[id.Global.X] = -r.Src[id.Global.X]
	}
}

//shader:compute 16
func KeepsOld(r *Data, id gpu.Invocation) {
	old := r.Src[id.Global.X]
	r.Dst[id.Global.X] = 0
	r.Out[id.Global.X] = old
}

func (r *Data) index(at gpu.UVec2) uint32 { return at.Y*r.Width + at.X }

//shader:compute 4 4
func Grid(r *Data, id gpu.Invocation) {
	r.Dst[r.index(id.Global.XY())] = r.Src[r.index(id.Global.XY())] + 1
}

func double(dst, src []int32) {
	for i, x := range src {
		dst[i] = 2 * x
	}
}

//shader:compute 4
func Chunks(r *Data, id gpu.Invocation) {
	at := 4 * id.Global.X
	double(r.Dst[at:at+4], r.Src[at:at+4])
}

//shader:compute 1
func Serial(r *Data, id gpu.Invocation) {
	for i := range len(r.Src) {
		if r.Src[i] > 3 {
			r.Dst[i] = r.Src[i] * 2
		}
	}
}

//shader:compute 4
func Strided(r *Data, id gpu.Invocation) {
	for i := id.Global.X; i < uint32(len(r.Src)); i += 4 * id.Groups.X {
		r.Dst[i] = r.Src[i] + 1
	}
}

//shader:compute 8
func SwapsPairs(r *Data, id gpu.Invocation) {
	i := 2 * id.Global.X
	r.Dst[i], r.Dst[i+1] = r.Src[i+1], r.Src[i]
}

//shader:compute 1
func ReadsBack(r *Data, id gpu.Invocation) {
	r.Dst[0] = r.Src[0] + 1
	r.Out[0] = r.Src[0]
}

//shader:compute 16
func ReadsBackInHelper(r *Data, id gpu.Invocation) {
	i := id.Global.X
	double(r.Dst[i:i+1], r.Src[i:i+1])
	double(r.Dst[i:i+1], r.Src[i:i+1])
}

//shader:compute 16
func ReadsBackAfterBreak(r *Data, id gpu.Invocation) {
	i := id.Global.X
	for n := range r.Width {
		if n == 2 {
			r.Dst[i] = 1
			break
		}
	}
	r.Out[i] = r.Src[i]
}

//shader:compute 16
func Repeats(r *Data, id gpu.Invocation) {
	for range r.Width {
		r.Dst[id.Global.X] = r.Src[id.Global.X] + 1
	}
}

//shader:compute 1
func Stalls(r *Data, id gpu.Invocation) {
	i := 0
	for n := range 8 {
		r.Dst[i] = r.Src[i] + 1
		if n&1 == 0 {
			i++
		}
	}
}

//shader:compute 1
func Diagonals(r *Data, id gpu.Invocation) {
	for y := range r.Width {
		for x := range r.Width {
			r.Dst[x+y] = r.Src[x+y] + 1
		}
	}
}

//shader:compute 1
func RunningSum(r *Data, id gpu.Invocation) {
	for i := 1; i < len(r.Src); i++ {
		r.Dst[i] = r.Src[i-1] + r.Src[i]
	}
}

//shader:compute 15
func Neighbours(r *Data, id gpu.Invocation) {
	r.Dst[id.Global.X] = r.Src[id.Global.X] + r.Src[id.Global.X+1]
}

//shader:compute 16
func OneWrites(r *Data, id gpu.Invocation) {
	x := r.Src[0]
	r.Out[id.Global.X] = x
	if id.Global.X != 0 {
		return
	}
	r.Dst[0] = x + 1
}

//shader:compute 16
func Counts(r *Data, id gpu.Invocation) { atomic.AddInt32(&r.Dst[0], r.Src[0]) }

// Both has two writable fields, which see each other's writes.
type Both struct {
	Src, Dst, Out []int32 `shader:"readwrite"`
	Width         uint32
}

//shader:compute 1
func BothReadsBack(r *Both, id gpu.Invocation) {
	r.Dst[4] = r.Src[4] + 1
	r.Out[0] = r.Src[r.Width]
}

//shader:compute 15
func BothNeighbours(r *Both, id gpu.Invocation) { r.Dst[id.Global.X] = r.Src[id.Global.X+1] }

// Mixed has other types over the same memory.
type Mixed struct {
	Src    []uint32
	Halves []uint16
	Dst    []float32 `shader:"readwrite"`
	Bits   []uint32  `shader:"readwrite"`
}

//shader:compute 16
func Converts(r *Mixed, id gpu.Invocation) {
	i := id.Global.X
	r.Dst[i] = float32(r.Src[i] + uint32(r.Halves[i]) + r.Bits[i])
}

type Particle struct{ Pos, Vel gpu.Vec2 }

type Particles struct {
	Src []Particle
	Dst []Particle `shader:"readwrite"`
}

//shader:compute 16
func Fields(r *Particles, id gpu.Invocation) {
	src, dst := &r.Src[id.Global.X], &r.Dst[id.Global.X]
	dst.Pos = src.Pos.Add(src.Vel)
	dst.Vel = src.Vel.Scale(0.5)
}

//shader:compute 16
func SwapsFields(r *Particles, id gpu.Invocation) {
	src, dst := &r.Src[id.Global.X], &r.Dst[id.Global.X]
	dst.Pos = src.Vel
	dst.Vel = src.Pos
}

type Images struct {
	Src gpu.Texture2D
	Dst gpu.StorageTexture2D `shader:"writeonly,format=r32float"`
}

//shader:compute 4 4
func Brightens(r *Images, id gpu.Invocation) {
	r.Dst.Store(id.Global.XY().IVec(), r.Src.Load(id.Global.XY().IVec(), 0).Scale(2))
}

//shader:compute 4 4
func Scrolls(r *Images, id gpu.Invocation) {
	at := id.Global.XY().IVec()
	r.Dst.Store(at, r.Src.Load(gpu.IV2(at.X, at.Y+1), 0))
}
