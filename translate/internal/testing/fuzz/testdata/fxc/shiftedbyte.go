package p

// Without a workaround, FXC goes wrong here on a byte of a word, shifted.

import "math/bits"
import "github.com/shadergen/shadergen/runtime/gpu"

type S7_shiftedbyte struct {
	F5 uint32
	F6 uint32
}

type integer_shiftedbyte interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func choose_shiftedbyte[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func exchange_shiftedbyte[T any](p *T, v T) (old T) {
	old, *p = *p, v
	return
}

func digest_shiftedbyte[T integer_shiftedbyte](h T, xs ...T) T {
	for _, x := range xs {
		h = h*3 + x
	}
	return h
}

type ring_shiftedbyte[T any] struct {
	items [2]T
	n     uint8
}

func (r *ring_shiftedbyte[T]) push(v T) *ring_shiftedbyte[T] {
	r.items[r.n%2] = v
	r.n++
	return r
}

func (r ring_shiftedbyte[T]) at(i uint32) T { return r.items[i&1] }

type Cell_shiftedbyte struct {
	Trace uint32
	F8    S7_shiftedbyte
	F9    bool
	F10   uint8
}

type Resources_shiftedbyte struct {
	In    []uint32
	Wide  []uint64
	Words []uint32           `shader:"readwrite"`
	Out   []Cell_shiftedbyte `shader:"readwrite"`
}

var table29_shiftedbyte = [2]uint16{uint16(65280), uint16(65535)}

func f27_shiftedbyte(v28 uint32) uint16 { return table29_shiftedbyte[0] }

func f34_shiftedbyte(v36 S7_shiftedbyte) uint32 {
	h35 := uint32(1)
	{
		{
			v38 := uint8(128)
			_ = v38

			v38 = v38
			h35 = h35*31 + uint32(v38)
		}
		if v36.F6&4 == 0 {
			goto L37
		}

		{
			h35 = h35*31 + uint32(uint16(gpu.UVec3{Z: v36.F5, X: uint32(2147483647)}.Select(gpu.UVec3{v36.F5, uint32(2147483648), uint32(h35)}, gpu.UVec3{Z: uint32(0)}.Greater(gpu.UVec3{uint32(36), uint32(h35), uint32(134217727)})).MaxComponent()))
			v36, v36 = v36, S7_shiftedbyte{uint32(4294966784), uint32(4294967295)}
			v36.F6, v36 = uint32((uint8(h35) ^ uint8(255))), choose_shiftedbyte[S7_shiftedbyte](((uint32(h35) < v36.F5) || (uint32(h35) >= v36.F6)), v36, S7_shiftedbyte{uint32(1), uint32(4294967295)})
			v36.F5 = (exchange_shiftedbyte((&v36.F6), v36.F5) | (v36.F6 + v36.F5))
		}
	L37:
	}
	var v39 uint16
	_ = v39

	switch (uint16(int64(v39)) >> (v36.F5 &^ v36.F6)) & 7 {
	case 4:
		if (uint8(v39) == uint8(v39)) && (uint8(v39) < uint8(v39)) {
			return uint32(h35) ^ uint32(2)
		}
		h35 = h35*31 + uint32(copy(struct {
			n   uint32
			ref []uint16
		}{uint32(gpu.UVec3{X: uint32(2147483647), Z: uint32(7)}.MaxComponent()), choose_shiftedbyte[[]uint16]((v36.F5 >= v36.F6), []uint16{v39, v39}, make([]uint16, 1+v36.F5%3, 4))}.ref, make([]uint16, 1+(uint32(min(v39, 16))-uint32(v39))%3, 4)[0:]))
	}
	h35 = h35*31 + uint32(v39)
	return uint32(h35) ^ ((v36.F5 - v36.F6) & (v36.F6 &^ uint32(3221225472)))
}

func f15_shiftedbyte[T integer_shiftedbyte](v17 T, v18 T) T {
	h16 := uint32(1)
	for v19, v20 := range make([]uint16, 1+(uint32(v17)*uint32(v18))%3, 4)[1:] {
		_ = v19
		h16 = h16*31 + uint32(v19)
		h16 = h16*31 + uint32(v20)
		for v22 := uint16(0); v22 < (uint16(min([2]uint32{0: uint32(1), 1: uint32(v18)}[uint32(v17)%2], uint32(7)) % 3)); v22++ {
			h16 = h16*31 + uint32(v22)
			for v24, v25 := range struct {
				n   uint32
				ref *[2]uint16
			}{(^uint32(v22)), [2](*[2]uint16){(&[2]uint16{0: uint16(32768)}), (&[2]uint16{0: v20})}[(int32(v17)%2+2)%2]}.ref {
				_ = v24
				h16 = h16*31 + uint32(v24)
				h16 = h16*31 + uint32(v25)
				h16 = h16*31 + uint32(uint32(struct {
					n   uint32
					ref func(uint32) uint16
				}{uint32(v18), f27_shiftedbyte}.ref((uint32(uint32(v25)>>29) - uint32(v24)))))
			}
			for v32 := range func(yield30 func(bool) bool) {
				if !yield30(true) {
					return
				}
				for v31 := range 2 {
					_ = v31
					if (exchange_shiftedbyte(new(bool), true) && (uint32(v22)&8 == 0)) && !yield30(((uint32(min(uint32(v31), 11)) - uint32(v20)) > [2]uint32{}[(v22+1)%2])) {
						return
					}
				}
				v17, v18, v18 = v18, v18, v17
				v17 = v18
			} {
				_ = v32
				h16 = h16*31 + choose_shiftedbyte[uint32](v32, 1, 2)
				v18 |= (T(gpu.UVec3{uint32(v17), uint32(v20), uint32(7)}.MaxComponent()) << (uint32(v17) >> (uint8(v18) & 31)))
			}
		}
		if (f34_shiftedbyte(S7_shiftedbyte{F5: uint32(v17)})&1 == 0) {
			break
		}
	}
	return T(h16) ^ ((T(v17) / 89) - T(127))
}

func f46_shiftedbyte(v47 uint32) uint16 {
	return uint16(gpu.UVec3{uint32(2147483648), v47, uint32(15)}.Dot(gpu.UVec3{uint32(4294967294), uint32(67108864), uint32(4294705152)}))
}

//case:tolerance 0 0
//shader:compute 16
func Shader_shiftedbyte(r *Resources_shiftedbyte, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	h := i
	words := r.Words[i*4 : i*4+4]
	_ = words
	v11 := ((words[len(words)-1] | uint32(0)) ^ uint32(2147483648))
	_ = v11

	v12 := r.Out[i].F10
	_ = v12

	v13 := [2]uint16{0: uint16(3), 1: uint16(65535)}
	_ = v13

	v14 := gpu.UVec3{uint32(67108863), uint32(8191), uint32(2147483647)}
	_ = v14

L41:
	switch f15_shiftedbyte((v11/(i|16)), uint32(f15_shiftedbyte((-v14.Y), uint32(524287)))) & 3 {
	case uint32(gpu.UV3(v14.Y, v14.Z, v14.Y).MinComponent()):
		{
			{
				r.Out[i].F10 *= uint8(0)
				v43 := (uint32((i+1)%16) - (uint32(v11) % 4294967294))
				_ = v43

				if (gpu.UVec3{uint32(10), v14.Z, uint32(2147483647)}.NotEq(gpu.UVec3{Z: uint32(131071), Y: uint32(0)}).All() && (uint16(i) == uint16(32768))) {
					break
				}
				h = h*31 + uint32(v43)
			}
			if uint32(bits.RotateLeft8(v12, int(int8(i)))) < uint32(262144) {
				goto L42
			}

			{
				r.Out[i].F10 = uint8(128)
				for v44 := int(0); v44 <= 2; v44 += 2 {
					h = h*31 + uint32(v44)
					v48 := f46_shiftedbyte
					_ = v48

					if choose_shiftedbyte[bool](r.Out[i].F9, r.Out[i].F9, (r.Out[i].F9 && r.Out[i].F9)) {
						break L41
					}
				}
				if new(ring_shiftedbyte[bool]).push((v13[0] < v13[1])).push((uint16(r.In[(i*9+46)%64])&8 == 0)).at((^v11)) {
					goto L42
				}
			}
		L42:
		}
		if (uint32(i)-uint32(2))&1 == 0 {
			break
		}
		break
	default:
		v12, words[(uint32(r.In[(i*9+5)%64])*uint32(3))%uint32(len(words))] = (r.Out[i].F10 >> 4), digest_shiftedbyte(v11, exchange_shiftedbyte(&v11, uint32(len(words))), v11)
	}
	h = h*31 + uint32(v11)
	h = h*31 + uint32(v12)
	h = h*31 + uint32(v13[1]) + 3*uint32(v13[0]) + 5*uint32(v13[0])
	h = h*31 + uint32(v14.Y) + 3*uint32(v14.Z) + 5*uint32(v14.Y)
	r.Out[i].Trace = h
}
