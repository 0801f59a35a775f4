package corpus

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"unsafe"

	"github.com/shadergen/shadergen/runtime/gpu"
)

//shader:compute 256
func PlainInt(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(int(a), int(b), uint32(b), o)
}

//shader:compute 256
func PlainUint(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(uint(a), uint(b), uint32(b), o)
}

// WidenedInts starts from 32 bits, so that some results fit them and some just do not.
//
//shader:compute 256
func WidenedInts(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(int(int32(a)), int(int32(b)), uint32(b), o)
}

var congruent = func() (t [8]int) {
	x := 12345
	for i := range t {
		x = x * 1103515245 % 1000003
		t[i] = x
	}
	return t
}()

// IntsPast32Bits holds what went wrong in silence when int was a word.
//
//shader:compute 256
func IntsPast32Bits(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := int(int32(a)), int(int32(b))
	o[0] = int64((x*73856093 ^ y*19349663) % 1000)
	o[1] = int64(congruent[a&7])
	o[2] = int64(uintptr(x) * 1103515245 % 1000003)
	high, low := bits.Mul(uint(a), uint(b))
	o[3], o[4] = int64(high), int64(low)
	o[5] = int64((^uint(0)>>1 - uint(x&1)) % 1000)
	o[6] = int64(rand.New(rand.NewPCG(uint64(a), uint64(b))).Int() % 1000)
	o[7] = int64(min(x*y, math.MaxInt) + bits.UintSize + strconv.IntSize + int(unsafe.Sizeof(x)))
	o[8] = int64(int(float32(x)*4096) & 0xffffff)
	o[9] = int64(min(max(int(float32(x)*4096), 0), y))
}

// A Tally has plain integers in a buffer.
type Tally struct {
	Count int
	Small uint8
	Seed  uint
	Place uintptr
}

// Tallies has them in a uniform, in push constants, in storage and in workgroup memory.
type Tallies struct {
	Base   Tally
	Step   int     `shader:"push"`
	Rows   []Tally `shader:"readwrite"`
	Shared [64]int `shader:"workgroup"`
	Lanes  [64]int `shader:"workgroup"`
}

//shader:compute 64
//case:len 64
func IntFields(r *Tallies, id gpu.Invocation) {
	i := int(id.LocalIndex)
	row := &r.Rows[i]
	r.Shared[i], r.Lanes[i] = row.Count*r.Step, 3*i
	id.Barrier()
	row.Count = r.Shared[63-i] + r.Base.Count + r.Lanes[i^1]
	row.Seed, row.Place = row.Seed>>(r.Base.Small&63)^r.Base.Seed, row.Place/(r.Base.Place>>40|1)
}

// Angles is Longs with room for floats.
type Angles struct {
	Longs
	Sines [][4]float32 `shader:"readwrite"`
}

// WideAngles takes the sine of an int with no doubles, although it may have more bits than a float64 keeps.
//
//shader:compute 256
//case:len 256
//case:tolerance 0.001 0 Sines
func WideAngles(r *Angles, id gpu.Invocation) {
	a, b, _ := r.at(id)
	o := &r.Sines[id.Global.X]
	for i, n := range [...]int{int(a), int(a ^ b), int(a + b>>7)} {
		o[i] = float32(math.Sin(float64(n)))
	}
	o[3] = float32(math.Cos(float64(uint(a) >> 1)))
}
