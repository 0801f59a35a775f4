// Package debug holds shaders that go wrong on purpose. The tests compile them with -debug, and also run them as Go.
package debug

import (
	"math/bits"
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// Data keeps the compiler from knowing the operands: One is 1, and Words has 4 elements.
type Data struct {
	One   int32
	Words []int32 `shader:"readwrite"`
}

type (
	Shape  interface{ Area() int32 }
	Sided  interface{ Side() int32 }
	Square struct{ S int32 }
	Dot    struct{}
)

func (s Square) Area() int32 { return s.S * s.S }
func (s Square) Side() int32 { return s.S }
func (Dot) Area() int32      { return 0 }

func choose[T any](i int, a, b T) (zero T) {
	switch i {
	case 0:
		return a
	case 1:
		return b
	}
	return zero
}

func at[T any](s []T, i int) T {
	return s[i]
}

// Panics makes each invocation but the last few panic in its own way.
//
//shader:compute 64
func Panics(d *Data, id gpu.Invocation) {
	one, s, text := int(d.One), d.Words, "abc"
	array, square := [3]int32{1, 2, 3}, Square{2}
	var x int32
	switch id.Global.X {
	case 0:
		x = s[4*one]
	case 1:
		s[-one] = 1
	case 2:
		x = array[3*one]
	case 3:
		x = int32(text[3*one])
	case 4:
		x = s[int64(one)<<32]
	case 5:
		x = s[-int64(one)]
	case 6:
		x = s[uint32(one)<<31]
	case 7:
		x = s[int8(-one)]
	case 8:
		x = s[:5*one][0]
	case 9:
		x = s[:-one][0]
	case 10:
		x = s[3*one : 2][0]
	case 11:
		x = s[:2][3*one:][0]
	case 12:
		x = s[-one:][0]
	case 13:
		x = array[:4*one][0]
	case 14:
		x = int32(text[:4*one][0])
	case 15:
		x = s[: 1 : 5*one][0]
	case 16:
		x = array[: 1 : 4*one][0]
	case 17:
		x = s[: 3*one : 2][0]
	case 18:
		x = s[2*one : 1 : 3][0]
	case 19:
		x = s[:1:-one][0]
	case 20:
		x = s[:-one:1][0]
	case 21:
		x = s[-one:1:1][0]
	case 22:
		x = s[:uint64(one)<<32][0]
	case 23:
		x = [3]int32(s[:2*one])[0]
	case 24:
		x = make([]int32, -one, 4)[0]
	case 25:
		x = make([]int32, 5*one, 4)[0]
	case 26:
		x = 1 / (d.One - 1)
	case 27:
		x = int32(7 % uint8(one-1))
	case 28:
		x = int32(1 / int64(one-1))
	case 29:
		x = 1 << -one
	case 30:
		x = d.One >> int64(-one)
	case 31:
		x = choose(2*one, &square, &square).S
	case 32:
		*choose(2*one, &x, &s[0]) = 1
	case 33:
		x = choose(2*one, &array, &array)[1]
	case 34:
		x = choose(2*one, square.Area, square.Side)()
	case 35:
		x = choose[Shape](2*one, square, Dot{}).Area()
	case 36:
		x = choose[Shape](one, square, Dot{}).(Square).S
	case 37:
		x = choose[Shape](2*one, square, Dot{}).(Square).S
	case 38:
		x = choose[Shape](one, square, Dot{}).(Sided).Side()
	case 39:
		x = choose[Shape](2*one, square, Dot{}).(Sided).Side()
	case 40:
		x = choose[any](one, x, float32(1)).(int32)
	case 41:
		panic("100% wrong")
	case 42:
		panic(42)
	case 43:
		x = at(s, 9*one)
	case 44:
		x = slices.Max(s[:one-1])
	case 45:
		quo, _ := bits.Div32(0, 1, uint32(one-1))
		x = int32(quo)
	case 46:
		x = s[7*one]
		x += s[8*one] // Go does not get here
	case 47:
		x = int32(gpu.Mat4{}[4*one].X)
	case 48:
		x = gpu.IV2(1, 1).Div(gpu.IV2(1, d.One-1)).Y
	case 49:
		x = gpu.Append(make([]int32, 2*one, 3), 1, 2)[0]
	}
	if x != 0 {
		s[id.Global.X%4] = x
	}
}

// Limits makes each invocation break the promise of -int 32. Its line says how.
//
//shader:compute 18
func Limits(d *Data, id gpu.Invocation) {
	one := int(d.One)
	most, u := one*(1<<31-1), uint(one)
	var x int
	switch id.Global.X {
	case 0:
		x = most + one // 2147483647 + 1 overflows int
	case 1:
		x = -most - 2 // -2147483647 - 2 overflows int
	case 2:
		x = (one << 16) * (one << 15) // 65536 * 32768 overflows int
	case 3:
		x = (-most - 1) / -one // -2147483648 / -1 overflows int
	case 4:
		x = one << 31 // 1 << 31 overflows int
	case 5:
		x = one << (40 * u) // 1 << 40 overflows int
	case 6:
		x = -(-most - 1) // 2147483648 overflows int
	case 7:
		most++ // 2147483647 + 1 overflows int
	case 8:
		u -= 2 // 1 - 2 overflows uint
	case 9:
		u = (u << 31) * 2 // 2147483648 * 2 overflows uint
	case 10:
		x = int(uint32(one) << 31) // 2147483648 overflows int
	case 11:
		x = int(int64(-one) << 32) // -4294967296 overflows int
	case 12:
		u = uint(uint64(one) << 32) // 4294967296 overflows uint
	case 13:
		x = int(float32(one) * 4e9) // 4000000000 overflows int
	case 14:
		x = int(uintptr(u) << 32) // 1 << 32 overflows uintptr
	case 15:
		x = congruent
	case 16:
		x = int(min(uint(-one), u)) // a negative int may stand as a uint
	}
	d.Words[id.Global.X%4] = int32(x) + int32(u) + int32(most)
}

var congruent = func() (x int) {
	for range 3 {
		x = (x + 12345) * 1103515245 % 1000003 // a value in an initializer overflows int
	}
	return x
}()

type metres float32

// Prints prints a value of every type.
//
//shader:compute 2
func Prints(d *Data, id gpu.Invocation) {
	n := d.One + int32(id.Global.X)
	defer println("deferred", n)
	println(n == 1, -int(n), uint(n), -int8(n), -uint8(n), -int16(n), -uint16(n), -n, -uint32(n), -int64(n)<<40, -uint64(n), 'a'+n)
	println(float32(n)/4, metres(n)*1e30, complex(float32(n), -0.5), 7, true)
	println("100%v", choose(int(id.Global.X), "first", "second"), "abcd"[n:])
	print("joined", n, n, "\n")
	println()
}

// Floods prints more than a log can hold, and then panics if it is told to.
//
//shader:compute 1
func Floods(d *Data) {
	for i := range int32(4000) {
		println(i)
	}
	d.Words[4*d.One] = 1
}

// Tiles reads past the end between two barriers.
type Tiles struct {
	Data
	Tile [4]int32 `shader:"workgroup"`
}

//shader:compute 2 2
func (t *Tiles) Swap(id gpu.Invocation) {
	i := int(id.LocalIndex)
	for range t.One {
		t.Tile[i] = t.Words[i] / t.One
		id.Barrier()
		t.Words[i] = t.Tile[i+int(id.Group.Z)]
		id.Barrier()
	}
}

// Sound comes as close to each limit as it may.
//
//shader:compute 1
func Sound(d *Data) {
	one, s := int(d.One), d.Words
	most := one * (1<<31 - 1)
	s[0] = int32(most-one+one) + d.One + int32(-most-1) + int32((-most-1)/one) + int32(-one<<31) + int32((one-1)<<40) // an int32 may wrap
	s[1] = int32(len(s[4*one:]) + len(s[:0][:4*one]) + len(s[4*one:4:4]) + len("abc"[3*one:]) + len(gpu.Append(make([]int32, one, 2), 1)))
	if uint(-one) >= uint(len(s)) {
		s[2] = int32(int(int64(-most)-1)>>(40*one) + int(float32(-one)*2e9)/1000 + bits.OnesCount32(uint32(most)) + int(uint(most)*2%7))
	}
	if square, ok := choose[Shape](one, Square{}, Dot{}).(Square); !ok {
		s[3] = square.S + choose[Shape](one-1, Square{3}, Dot{}).(Sided).Side() + slices.Max(s[1:2])
	}
}

// Corner goes wrong for one vertex of the second instance.
//
//shader:vertex
func Corner(v gpu.Vertex) gpu.Vec4 {
	corners := [3]gpu.Vec2{{X: -1, Y: -1}, {X: 3, Y: -1}, {X: -1, Y: 3}}
	return corners[v.Index+v.Instance].Scale(float32(1 - v.Instance)).Extend(0).Extend(1)
}

// Pixel goes wrong for the pixel at 2, 1.
//
//shader:fragment
func Pixel(f gpu.Fragment) gpu.Vec4 {
	p := f.Coord.XY().IVec()
	if p == (gpu.IVec2{}) {
		println("corner", f.Coord.X)
	}
	return gpu.Splat4(float32(1 / (p.X + 4*p.Y - 6)))
}
