package p

// Without a workaround, FXC goes wrong here on an array that is returned early.

import "math/bits"
import "github.com/shadergen/shadergen/runtime/gpu"

type S3_earlyarray struct {
	F1 gpu.Vec3
	F2 int8
}

type S6_earlyarray struct {
	F4 uint32
	F5 bool
}

type integer_earlyarray interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func choose_earlyarray[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func exchange_earlyarray[T any](p *T, v T) (old T) {
	old, *p = *p, v
	return
}

func digest_earlyarray[T integer_earlyarray](h T, xs ...T) T {
	for _, x := range xs {
		h = h*3 + x
	}
	return h
}

type ring_earlyarray[T any] struct {
	items [2]T
	n     uint8
}

func (r *ring_earlyarray[T]) push(v T) *ring_earlyarray[T] {
	r.items[r.n%2] = v
	r.n++
	return r
}

func (r ring_earlyarray[T]) at(i uint32) T { return r.items[i&1] }

type Cell_earlyarray struct {
	Trace uint32
	F7    S6_earlyarray
	F8    bool
	F9    int8
}

type Resources_earlyarray struct {
	In    []uint32
	Wide  []uint64
	Words []uint32          `shader:"readwrite"`
	Out   []Cell_earlyarray `shader:"readwrite"`
}

func (v18 S3_earlyarray) apply_earlyarray(v19 uint8) int8 {
	h17 := uint32(1)
	v20 := (v18.F1.X > float32(-4))
	_ = v20

	h17 = h17*31 + choose_earlyarray[uint32](v20, 1, 2)
	return int8(h17) ^ v18.F2
}

var table24_earlyarray = [5]gpu.Mat2x3{{gpu.Vec3{X: float32(8), Y: float32(5)}}, gpu.Mat2x3{{Y: float32(-1), X: float32(-7), Z: float32(4)}, gpu.Vec3{float32(-1), float32(-8), float32(-8)}}, {gpu.Vec3{Z: float32(-3), X: float32(-1), Y: float32(5)}, {float32(-4), float32(6), float32(0)}}}

func (v22 S6_earlyarray) apply_earlyarray(v23 uint8) int8 {
	h21 := uint32(1)
	h21 = h21*31 + uint32(exchange_earlyarray([2](*uint8){(&v23), (&v23)}[0], uint8(2)))
	v25 := (&[2]gpu.Mat2x3{0: {gpu.Vec3{X: float32(5)}}, 1: table24_earlyarray[min(v22.F4, 4)]})
	_ = v25

	v22.F4 %= (((v22.F4 + v22.F4) &^ (uint32(v23) ^ uint32(v23))) | 1)
	v23 ^= uint8(132)
	h21 = h21*31 + uint32(int32(v25[0][1].X*16)) + 3*uint32(int32(v25[1][1].X*16)) + 5*uint32(int32(v25[1][1].Y*16))
	return int8(h21) ^ (new(ring_earlyarray[int8]).push(int8(v23)).push(int8(-2)).at(v22.F4) / -2)
}

type applier_earlyarray interface{ apply_earlyarray(uint8) int8 }

var table32_earlyarray = [5]S3_earlyarray{{gpu.Vec3{X: float32(1)}, int8(-2)}, {gpu.Vec3{float32(8), float32(8), float32(-6)}, int8(-1)}, {gpu.Vec3{float32(-5), float32(0), float32(2)}, int8(98)}, {gpu.Vec3{float32(-6), float32(-7), float32(5)}, int8(0)}, S3_earlyarray{gpu.Vec3{float32(-3), float32(6), float32(-1)}, int8(78)}}

var table36_earlyarray = [3]float32{2: float32(2)}

func (v27 *S6_earlyarray) f16_earlyarray(h26 *uint32, v28 []gpu.Vec3, v29 applier_earlyarray, v30 applier_earlyarray) [2]gpu.Mat2x3 {
	defer func(v31 S3_earlyarray) {
		(*v27).F4 = uint32(2)
		return
	}(new(ring_earlyarray[S3_earlyarray]).push(table32_earlyarray[1]).push(S3_earlyarray{F2: int8(127), F1: gpu.Vec3{Z: float32(-2), Y: float32(4), X: float32(3)}}).at((*v27).F4))
	v28[len(v28)/2].Y, v28[min(int(uint8(v30.apply_earlyarray(uint8((*h26))))), len(v28)-1)] = max(v28[min(int(uint8((*h26))), len(v28)-1)].X, exchange_earlyarray((&v28[len(v28)-1].Y), v28[len(v28)/2].Y)), gpu.Vec3{Z: float32(-3), X: float32(6), Y: float32(4)}
	v33 := (&(*v27).F5)
	_ = v33

	{
		v34 := 0
	L35:
		v34++
		{
			(*h26) = (*h26)*31 + uint32(((*v27).F4 / ((v27.F4 * v27.F4) | 16)))
			(*h26) = (*h26)*31 + uint32((min(int8(v34), int8(v34)) * (int8(v34) << 32)))
		}
		if v34 < 3 && (float32(int8(v34)>>1) > table36_earlyarray[int8(v34)&2]) {
			goto L35
		}
	}
	(*h26) = (*h26)*31 + choose_earlyarray[uint32]((*v33), 1, 2) + 3*choose_earlyarray[uint32]((*v33), 1, 2) + 5*choose_earlyarray[uint32]((*v33), 1, 2)
	return exchange_earlyarray(choose_earlyarray[*[2]gpu.Mat2x3](v27.F5, (&[2]gpu.Mat2x3{1: {{Z: float32(3), X: float32(int8((*h26)) >> 1), Y: float32(-8)}, v28[0]}}), (&[2]gpu.Mat2x3{})), [2]gpu.Mat2x3{gpu.Mat2x3{0: {v28[0].Y, v28[0].Y, float32(-3)}}})
}

var table37_earlyarray = [3]bool{true, false}

func (v12 *S3_earlyarray) f10_earlyarray(v13 float32, v14 []gpu.Vec3) int8 {
	h11 := uint32(1)
	v14[len(v14)/2] = gpu.Vec3{}
	for v39 := range (func(yield15 func([2]gpu.Mat2x3) bool) {
		if !yield15(choose_earlyarray[*S6_earlyarray]((uint32(h11) <= uint32(h11)), (&S6_earlyarray{uint32(0), (uint8(h11) > uint8(h11))}), (&S6_earlyarray{uint32(0), false})).f16_earlyarray(&h11, choose_earlyarray[[]gpu.Vec3]((uint32(h11) != uint32(h11)), v14, v14), struct {
			n   uint32
			ref applier_earlyarray
		}{uint32(h11), applier_earlyarray(S6_earlyarray{F5: (uint32(h11) != uint32(h11))})}.ref, applier_earlyarray(S6_earlyarray{F4: uint32(h11), F5: false}))) {
			return
		}
		for v38 := range 2 {
			_ = v38
			if (uint32(int32(v13*1))&2 == 0) && !yield15(choose_earlyarray[[2]gpu.Mat2x3](((&v14[len(v14)-1]) != (&v14[0])), [2]gpu.Mat2x3{1: gpu.Mat2x3{gpu.Vec3{float32(3), float32(6), float32(6)}}}, [2]gpu.Mat2x3{{1: v14[0], 0: v14[len(v14)-1]}})) {
				return
			}
		}
		if table37_earlyarray[1] {
			v12.F2 %= 7
			v12.F2 %= ((v12.F2 - (v12.F2 | v12.F2)) | 1)
			v12.F2--
			v12.F2--
			return

		}
	}) {
		_ = v39
		h11 = h11*31 + uint32(int32(v39[0][0].Y*16)) + 3*uint32(int32(v39[1][1].X*16)) + 5*uint32(int32(v39[1][0].Y*16))
		h11 = h11*31 + uint32(int8(int32(float32((*v12).F2>>1)*1000)))
	}
	return int8(h11) ^ (int8(int32((*v12).F1.Z*1)) % (int8(uint32(h11)) | 2))
}

//case:tolerance 0 0
//shader:compute 16
func Shader_earlyarray(r *Resources_earlyarray, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	words := r.Words[i*4 : i*4+4]
	_ = words
	v41 := choose_earlyarray[*S3_earlyarray](r.Out[i].F7.F5, (&S3_earlyarray{gpu.Vec3{float32(r.Out[i].F9 >> 1), float32(1), float32(-6)}, int8(-128)}), (&S3_earlyarray{F2: int8(29), F1: gpu.Vec3{float32(0), float32(1), float32(-2)}})).f10_earlyarray(max(float32(int8(r.In[i+1])>>1), float32(int8(r.In[(i*4+58)%64])>>1)), choose_earlyarray[[]gpu.Vec3](r.Out[i].F7.F5, make([]gpu.Vec3, 1+uint32(r.In[(i*2+35)%64])%3, 4), []gpu.Vec3{gpu.Vec3{float32(int8(r.In[i+35]) >> 1), float32(6), float32(-5)}, gpu.Vec3{float32(-7), float32(int8(r.In[(i*8+62)%64]) >> 1), float32(2)}}))
	_ = v41

	v42 := i
	_ = v42

	v43 := [2]gpu.Mat2x3{{1: {X: float32(4), Z: float32(6), Y: float32(7)}}, gpu.Mat2x3{}}
	_ = v43

	v44 := uint32(7)
	_ = v44

	v43[min(digest_earlyarray(r.Out[i].F7.F4, words...), 1)], v43[1][0] = gpu.Mat2x3{0: gpu.Vec3{X: float32(-8), Y: float32(7)}}, v43[min(uint32(r.In[i+24]), 1)][v41&1]
	switch uint8("世x"[2]) & 3 {
	default:
		{
			v46 := 0
		L47:
			v46++
			{
				if (int8(r.In[i+16]) | int8(7)) != (int8(r.In[(i*6+48)%64]) | r.Out[i].F9) {
					for v48 := range (uint8(254) &^ uint8(bits.OnesCount64(uint64(r.Wide[i+37])))) % 5 {
						_ = v48
						r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v48)
						r.Out[i].F7.F4 *= i
					}
					if (r.Out[i].F7.F4 - i) == uint32(3) {
						break
					}
					break
				} else {
					v50 := (v44 >> ((int8(r.In[i+17]) % (r.Out[i].F9 | 2)) & 7))
					_ = v50

					r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v50)
					if v46 < 3 {
						goto L47
					}
				}
				if float32(v41>>1) > gpu.Round((v43[0][1].X-float32(1))*0.5) {
					break
				}
			}
			if v46 < 3 && (r.Out[i].F7.F5) {
				goto L47
			}
		}
		if (uint32(r.In[(i*3+24)%64]) > uint32(4294966784)) && (int8(r.In[(i*3+60)%64]) != v41) {
			break
		}
	case 0:
		v51 := [2](*[2]uint8){choose_earlyarray[*[2]uint8]((uint32(r.In[(i*9+31)%64]) != uint32(4294967295)), (&[2]uint8{}), (&[2]uint8{uint8(2)})), choose_earlyarray[*[2]uint8]((uint8(v41) != uint8(r.In[i+1])), (&[2]uint8{1: uint8(v44)}), (&[2]uint8{0: uint8(255)}))}[0]
		_ = v51

		r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v51[1]) + 3*uint32(v51[1]) + 5*uint32(v51[0])
	}
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v41)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v42)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(int32(v43[0][0].X*16)) + 3*uint32(int32(v43[1][1].X*16)) + 5*uint32(int32(v43[0][1].X*16))
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v44)
}
