package corpus

import (
	"math"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type integer interface {
	~int | ~uint | ~uintptr | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// operators applies every integer operator in T.
func operators[T, Out integer](a, b T, n uint32, o *[16]Out) {
	o[0], o[1], o[2], o[3] = Out(a+b), Out(a-b), Out(a*b), Out(-a)
	o[4], o[5], o[6], o[7] = Out(a&b), Out(a|^b), Out(a^b), Out(a&^b)
	o[8], o[9] = Out(a<<n), Out(a>>n)
	if b != 0 {
		o[10], o[11] = Out(a/b), Out(a%b)
	}
	o[12] = Out(mask(a < b, a <= b, a > b, a >= b, a == b, a != b, a+1 > a, a*2/2 == a, -a < 0))
	o[13], o[14] = Out(min(a, b, 100)), Out(max(a, b))
	o[15] = Out(a/4 + a%8 + a/7 + a%3 + a<<3 + a>>5)
}

// Int32 wraps, shifts past the width, and divides negative numbers and the least by -1.
//
//shader:compute 256
func Int32(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(a, b, uint32(b), o)
}

//shader:compute 256
func Uint32(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(uint32(a), uint32(b), uint32(b), o)
}

// WideRows is Ints with room for more results.
type WideRows struct {
	Ints
	More [][3][16]int32 `shader:"readwrite"`
}

//shader:compute 256
//case:feature narrow-integers
//case:len 256
func NarrowIntegers(r *WideRows, id gpu.Invocation) {
	a, b, o := r.at(id)
	more := &r.More[id.Global.X]
	operators(int8(a), int8(b), uint32(b), o)
	operators(uint8(a), uint8(b), uint32(b), &more[0])
	operators(int16(a), int16(b), uint32(b), &more[1])
	operators(uint16(a), uint16(b), uint32(b), &more[2])
}

//shader:compute 256
//case:feature int64
func Int64(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(a, b, uint32(b), o)
}

//shader:compute 256
//case:feature int64
func Uint64(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	operators(uint64(a), uint64(b), uint32(b), o)
}

// IntegerConversions extends and truncates, and shifts by counts of other types.
//
//shader:compute 256
//case:feature int64 narrow-integers
func IntegerConversions(r *Longs, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1], o[2], o[3] = int64(int8(a)), int64(uint8(a)), int64(int16(a)), int64(uint16(a))
	o[4], o[5], o[6], o[7] = int64(int32(a)), int64(uint32(a)), int64(uint32(int8(a))), int64(uint16(int8(b)))
	o[8], o[9] = int64(int32(a)<<uint64(b)), int64(int32(a)>>uint64(b))
	o[10], o[11] = a<<uint8(b), int64(uint64(a)>>uint64(b))
	o[12] = int64(float32(a >> 40 << 20))
	o[13] = int64(uint64(float32(uint64(a) >> 44 << 43)))
	o[14] = int64(int32(a)) * int64(int32(b))
	o[15] = int64(uint64(uint32(a)) * uint64(uint32(b)) >> 32)
}

type (
	weekday int32
	flags   uint8
)

const (
	monday weekday = iota + 1
	tuesday
	_
	thursday
)

const (
	readable flags = 1 << iota
	writable
	runnable
)

func (d weekday) next() weekday { return d%7 + 1 }

// Constants needs literals that some languages lack, and arithmetic that only constants can do.
//
//shader:compute 256
//case:feature constants
func Constants(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	const huge = 1 << 100
	o[0] = (int32(id.Global.X) - 1) % 2
	o[1], o[2] = a+math.MinInt32, bit(a == math.MinInt32)
	o[3], o[4] = a/math.MinInt32, a/-1+a%-1
	o[5] = a * (huge >> 98)
	o[6] = int32(weekday(a).next() + thursday - tuesday*monday)
	o[7] = int32(flags(a)&(readable|runnable) | ^flags(b)&writable)
	o[8] = 1<<uint32(b) + -8>>uint32(a)
	o[9] = int32(uint32(a)/0xffffffff + uint32(b)%0x80000001)
	o[10] = gpu.Select(int32(math.MinInt32), math.MaxInt32, a < b) >> 31
	o[11] = int32(int(a)/3 + int(uint(uint32(b))>>4))
	o[12] = a + 'θ' + 0b101 + 0o17 + 1e3
	a++
	a *= 3
	a <<= 2
	a |= 5
	a &^= b
	a %= 1000
	a--
	o[13] = a
}

// DivideByZero would panic in Go.
//
//shader:compute 256
//case:feature panics
//case:want DivideByZeroWant
func DivideByZero(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	divide(a, b, o)
}

// DivideByZeroWant divides by 1 instead.
func DivideByZeroWant(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	divide(a, b+bit(b == 0), o)
}

func divide(a, b int32, o *[16]int32) {
	o[0], o[1] = a/b, a%b
	o[2], o[3] = int32(uint32(a)/uint32(b)), int32(uint32(a)%uint32(b))
	o[4], o[5] = int32(int64(a)/int64(b)), int32(uint64(a)%uint64(b))
}
