package p

// Without a workaround, FXC goes wrong here on a switch on two bits.

import "github.com/shadergen/shadergen/runtime/gpu"

type N1_twobitswitch uint32

type S7_twobitswitch struct {
	F5 bool
	F6 uint32
}

func choose_twobitswitch[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func exchange_twobitswitch[T any](p *T, v T) (old T) {
	old, *p = *p, v
	return
}

type Cell_twobitswitch struct {
	Trace uint32
	F8    N1_twobitswitch
	F9    bool
	F10   int32
}

type Resources_twobitswitch struct {
	In    []uint32
	Wide  []uint64
	Words []uint32            `shader:"readwrite"`
	Out   []Cell_twobitswitch `shader:"readwrite"`
}

var table36_twobitswitch = [2][6]uint32{}

var table38_twobitswitch = [5]bool{2: true}

func f30_twobitswitch(h31 *uint32, v32 *gpu.Mat3x4, v33 []gpu.Vec4, v34 gpu.Mat3x4, v35 int32) *gpu.Mat3x4 {
	v37 := table36_twobitswitch[0]
	_ = v37

	(*h31) = (*h31)*31 + uint32(v37[5]) + 3*uint32(v37[0]) + 5*uint32(v37[0])
	return choose_twobitswitch[*gpu.Mat3x4](table38_twobitswitch[min(N1_twobitswitch(v35), 4)], (&v34), (&v34))
}

func (v21 *N1_twobitswitch) f19_twobitswitch(v22 func(uint32) int64) uint32 {
	h20 := uint32(1)
	for v23, v24 := range make([]uint32, 1+(uint32(16777216)<<(uint32(h20)&127))%3, 4)[0:] {
		_ = v23
		h20 = h20*31 + uint32(v23)
		h20 = h20*31 + uint32(v24)
		for range 1 {
			switch (int32(int32(gpu.Clamp(gpu.Vec4{X: float32(int8(v24) >> 1), Y: float32(int8(v23) >> 1), W: float32(int8(v23) >> 1), Z: float32(2)}.Dot(gpu.Vec4{float32(-1), float32(int8(v24) >> 1), float32(3), float32(-1)}), -64, 64)*0.25)) & 3) {
			case 3:
				v28 := gpu.Mat3x4{gpu.Vec4{float32(8), float32(int8(v24) >> 1), float32(0), float32(0)}, {X: float32(3), Y: float32(int8(v23) >> 1), W: float32(7)}}.Transpose().Transpose()
				_ = v28

				h20 = h20*31 + uint32(int32(v28[0].W*16)) + 3*uint32(int32(v28[1].Z*16)) + 5*uint32(int32(v28[2].W*16))
				fallthrough
			case 4, 0:
				(*v21) >>= (((v24 - v24) | uint32(v22(v24))) & 63)
				h20 = h20*31 + uint32((-(int8(v24) & int8(v23))))
				(*v21), (*v21) = (*v21), (*v21)+(*v21)
				v24++
			case 2, 1:
				v29 := make([]uint32, 1+(uint32((int32(v24)%18+18)%18)-v24)%3, 4)
				_ = v29

				v24 -= (uint32(int32(v23)) &^ uint32(int32(float32(int8(v23)>>1)*0.25)))
				h20 = h20*31 + uint32(v29[len(v29)-1]) + 3*uint32(v29[0]) + 5*uint32(v29[len(v29)-1])
			}
			v39 := exchange_twobitswitch(f30_twobitswitch(&h20, (&gpu.Mat3x4{gpu.Vec4{Y: float32(int8(v23) >> 1), W: float32(-4)}, {W: float32(int8(v24) >> 1), X: float32(2)}, {float32(int8(v24) >> 1), float32(int8(v24) >> 1), float32(-5), float32(-6)}}), make([]gpu.Vec4, 1+v24%3, 4), gpu.Mat3x4{0: gpu.Vec4{Y: float32(-4)}, 2: {X: float32(-1), Z: float32(-3), W: float32(-5)}, 1: {X: float32(-7), Z: float32(-4), W: float32(2)}}, int32(-2147483648)), gpu.Mat3x4{2: {Z: float32(7), Y: float32(1)}, 0: {W: float32(3), X: float32(-2), Z: float32(-4)}, 1: gpu.Vec4{W: float32(-4), Z: float32(5)}})
			_ = v39

			h20 = h20*31 + uint32(int32(v39[2].W*16)) + 3*uint32(int32(v39[2].Z*16)) + 5*uint32(int32(v39[2].X*16))
		}
	}
	return uint32(h20) ^ uint32(4294965248)
}

//case:tolerance 0 0
//shader:compute 16
func Shader_twobitswitch(r *Resources_twobitswitch, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	h := i
	v11 := int32(1024)
	_ = v11

	var v12 int32
	_ = v12

	v13 := [6]uint32{i, (uint32(r.In[i+36]) + uint32(r.Out[i].F10)), (uint32(v11) &^ uint32(r.In[i+3])), uint32("世x"[(int64(r.Out[i].F8)%4+4)%4])}
	_ = v13

	var v18 S7_twobitswitch
	_ = v18

	for v67, v68 := range r.In[i : i+r.Out[i].F8.f19_twobitswitch((func(v40 uint32) (v41 int64) {
		h = h*31 + uint32((v11 - exchange_twobitswitch(&v11, (v11+int32(3)))))
		return int64(1)
	}))%4] {
		_ = v67
		h = h*31 + uint32(v67)
		h = h*31 + uint32(v68)
		v70 := true
		_ = v70

		h = h*31 + choose_twobitswitch[uint32](v70, 1, 2)
	}
	h = h*31 + uint32(v11)
	h = h*31 + uint32(v12)
	h = h*31 + uint32(v13[5]) + 3*uint32(v13[1]) + 5*uint32(v13[0])
	h = h*31 + choose_twobitswitch[uint32](v18.F5, 1, 2) + 3*uint32(v18.F6) + 5*choose_twobitswitch[uint32](v18.F5, 1, 2)
	r.Out[i].Trace = h
}
