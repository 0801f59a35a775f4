//case:feature buffer-layout

package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// A Particle has 28 bytes, which no API's rules would give it.
type Particle struct {
	Pos, Vel gpu.Vec3
	Life     float32
}

// Particles holds data whose alignment is less than a GPU's.
type Particles struct {
	Forces  [3]gpu.Vec3
	Points  []gpu.Vec3 `shader:"readwrite"`
	Swarm   []Particle `shader:"readwrite"`
	Copies  []Particle `shader:"readwrite"`
	Aligned []gpu.Vec4 `shader:"readwrite"`
}

// Step is a method as an entry point.
//
//shader:compute 32
//case:groups 2
//case:len 61
func (r *Particles) Step(id gpu.Invocation) {
	i := int(id.Global.X)
	if i >= len(r.Swarm) || i%5 == 4 {
		return
	}
	p := &r.Swarm[i]
	r.Copies[i] = *p
	p.Pos = p.Pos.Add(p.Vel).Add(r.Forces[i%3])
	p.Vel.Y = p.Life
	r.Points[i] = r.Points[i].Cross(p.Vel)
	r.Aligned[i].Z = float32(len(r.Points) + len(r.Aligned))
}

// A Mixed has members that each API would move.
type Mixed struct {
	Twos    [2]gpu.Mat2
	After   float32
	Three   gpu.Mat3
	Scalars [5]float32
	UV      gpu.Vec2
	Wide    gpu.Mat4x3
	Four    gpu.Mat4
	Nested  [2]struct {
		N  int32
		At gpu.IVec2
	}
}

// Matrices has the same struct in every kind of buffer.
type Matrices struct {
	Uniform Mixed
	Storage Mixed `shader:"storage"`
	Natural struct {
		M gpu.Mat4
		V [2]gpu.Vec4
		P gpu.Vec3
		S float32
	}
	Out []Mixed `shader:"readwrite"`
}

//shader:compute 8
//case:len 8
func MatrixLayout(r *Matrices, id gpu.Invocation) {
	i, u := id.Global.X, &r.Uniform
	o := &r.Out[i]
	switch i {
	case 0:
		*o = *u
	case 1:
		*o = r.Storage
	default:
		o.After = u.After + u.Scalars[i%5] + r.Natural.S
		o.UV = u.Twos[i&1].MulVec(r.Storage.UV)
		o.Three[i%3] = u.Three.MulVec(u.Wide[i&3]).Add(r.Natural.P)
		o.Twos[i&1][i>>1&1].Y = r.Storage.Three[i%3].Z
		o.Four = r.Natural.M.Mul(u.Four)
		o.Wide[1] = r.Natural.M[i&3].Add(r.Natural.V[i&1]).XYZ()
		o.Nested[i&1].At = u.Nested[i>>1&1].At
	}
}

// A Record has narrow and wide fields, and padding.
type Record struct {
	On    bool
	Small int8
	Short uint16
	Bytes [3]uint8
	Long  int64
	Neg   int16
	_     [2]uint8
	Flags gpu.BVec3
	Big   uint64
	Z     complex64
	Half  gpu.Half
}

// Records is written by several invocations to a word.
type Records struct {
	Uniform Record
	In      []Record
	Out     []Record `shader:"readwrite"`
	Whole   []Record `shader:"readwrite"`
}

// NarrowFields gives each field of a record to another invocation.
//
//shader:compute 64
//case:feature narrow-fields int64
//case:len 8
func NarrowFields(r *Records, id gpu.Invocation) {
	i := id.Global.X / 8
	in, u, o := &r.In[i], &r.Uniform, &r.Out[i]
	switch k := id.Global.X % 8; k {
	case 0:
		o.On = in.On != u.On
	case 1:
		o.Small += in.Small>>1 + u.Small
	case 2:
		o.Short = in.Short + uint16(in.Neg>>3) + u.Short
	case 3, 4:
		o.Bytes[k-3] = in.Bytes[i%3] ^ u.Bytes[k-2]
	case 5:
		o.Long, o.Big = in.Long+int64(u.Neg), o.Big^u.Big
	case 6:
		o.Flags.Y, o.Z = in.Flags.Any(), in.Z+u.Z
		o.Half = gpu.PackHalf(real(in.Z))
	case 7:
		r.Whole[i] = *in
		o.Neg = int16(mask(*in == r.Whole[i], *in == *u))
	}
}

// Bytes has slices whose elements share words.
type Bytes struct {
	In     []uint8
	Out    []uint8 `shader:"readwrite"`
	Shorts []int16 `shader:"readwrite"`
	Bools  []bool  `shader:"readwrite"`
}

//shader:compute 64
//case:feature narrow-slices
//case:len 37
func OddBytes(r *Bytes, id gpu.Invocation) {
	if i := int(id.Global.X); i < len(r.Out) && i%7 != 3 {
		r.Out[i] += r.In[len(r.In)-1-i]
		r.Shorts[i] = r.Shorts[i]>>2 + int16(len(r.Shorts))
		r.Bools[i] = !r.Bools[i]
	}
}

// Bounded has buffers to run past, two of them empty.
type Bounded struct {
	Index   []int32
	Empty   []int32
	Nowhere []int32 `shader:"readwrite"`
	Short   []int32 `shader:"readwrite"`
	Out     []struct {
		Before int32
		Array  [3]int32
		After  int32
		Length int32
	} `shader:"readwrite"`
}

// Init makes the inputs.
func (r *Bounded) Init() {
	r.Index = []int32{0, 1, 2, 3, 4, 5, -1, -2, 64, 1 << 20, 1 << 28, 1 << 30, 1<<30 + 1, math.MaxInt32, math.MinInt32, math.MinInt32 + 1}
	r.Empty, r.Nowhere, r.Short = nil, nil, r.Short[:5]
}

// OutOfRange drops stores, and may load anything.
//
//shader:compute 16
//case:feature bounds-checks empty-buffers
//case:want OutOfRangeWant
func OutOfRange(r *Bounded, id gpu.Invocation) {
	i, o := r.Index[id.Global.X], &r.Out[id.Global.X]
	local := [3]int32{1, 2, 3}
	local[i] = 9
	r.Short[i], o.Array[i] = i+100, i+200
	r.Nowhere[i] = r.Empty[i] + r.Index[i] + local[i] + primes[i]
	o.Length = int32(len(r.Empty)+len(r.Nowhere)+len(r.Short)) + 10*digest(local[:]) + digest(r.Empty)
}

// OutOfRangeWant makes the checks itself.
func OutOfRangeWant(r *Bounded, id gpu.Invocation) {
	i, o := r.Index[id.Global.X], &r.Out[id.Global.X]
	local := [3]int32{1, 2, 3}
	if uint32(i) < 3 {
		local[i], o.Array[i] = 9, i+200
	}
	if uint32(i) < 5 {
		r.Short[i] = i + 100
	}
	o.Length = 5 + 10*digest(local[:])
}

//shader:compute 256
//case:feature unchecked
//case:flags -unchecked
func Unchecked(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[below(a, 16)] = r.In[below(b, 256)][below(a, 2)]
}

// A Frame is resources that others nest.
type Frame struct {
	Time   float32
	Lights []gpu.Vec4
}

// Nested has every way to declare a binding.
type Nested struct {
	Frame    `shader:"group=1"`
	Unused   []float32
	Previous *Frame     `shader:"group=2"`
	Gain     *gpu.Vec2  `shader:"binding=5"`
	Title    string     `shader:"-"`
	Count    *uint32    `shader:"readwrite"`
	Out      []gpu.Vec4 `shader:"readwrite"`
}

//shader:compute 64
//case:feature groups nested-resources pointer-fields
func NestedResources(r *Nested, id gpu.Invocation) {
	i := id.Global.X
	lit := func(f *Frame) gpu.Vec4 { return f.Lights[i].Scale(f.Time) }
	r.Out[i] = lit(&r.Frame).Scale(r.Gain.X).Sub(lit(r.Previous))
	if i == 0 {
		*r.Count += 3
	}
}

// Pushed has push and specialization constants.
type Pushed struct {
	Flag    bool       `shader:"push"`
	Offset  gpu.Vec3   `shader:"push"`
	Weights [3]float32 `shader:"push"`
	Turn    gpu.Mat2   `shader:"push"`
	Byte    uint8      `shader:"push"`

	Fast  bool    `shader:"spec"`
	Laps  uint32  `shader:"spec"`
	Bias  int32   `shader:"spec"`
	Scale float32 `shader:"spec"`

	Out [][6]float32 `shader:"readwrite"`
}

// Init makes the inputs.
func (r *Pushed) Init() { r.Flag, r.Fast, r.Laps, r.Bias, r.Scale = true, true, 3, -7, 0.1 }

//shader:compute 8
//case:feature push-constants specialization-constants
func PushAndSpec(r *Pushed, id gpu.Invocation) {
	i, o := id.Global.X, &r.Out[id.Global.X]
	o[0], o[1] = r.Weights[i%3]+r.Offset.Z, r.Turn[i&1].Y+float32(r.Byte)
	o[2], o[3] = float32(mask(r.Flag, r.Fast)), float32(r.Bias%4)*r.Scale
	for range r.Laps {
		o[4] += r.Offset.X
	}
}
