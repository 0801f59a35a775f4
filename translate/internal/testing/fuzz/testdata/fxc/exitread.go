package p

// Without a workaround, FXC goes wrong here on an array that is read as a loop is left.

import "math"
import "sync/atomic"
import "github.com/shadergen/shadergen/runtime/gpu"

type N1_exitread uint16

type S4_exitread struct {
	F2 gpu.UVec4
	F3 gpu.UVec4
}

type S7_exitread struct {
	S4_exitread
	F5 N1_exitread
	F6 uint32
}

type integer_exitread interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func choose_exitread[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func exchange_exitread[T any](p *T, v T) (old T) {
	old, *p = *p, v
	return
}

func digest_exitread[T integer_exitread](h T, xs ...T) T {
	for _, x := range xs {
		h = h*3 + x
	}
	return h
}

type ring_exitread[T any] struct {
	items [2]T
	n     uint8
}

func (r *ring_exitread[T]) push(v T) *ring_exitread[T] {
	r.items[r.n%2] = v
	r.n++
	return r
}

func (r ring_exitread[T]) at(i uint32) T { return r.items[i&1] }

type Cell_exitread struct {
	Trace uint32
	F8    uint32
	F9    gpu.UVec4
	F10   bool
}

type Resources_exitread struct {
	In    []uint32
	Wide  []uint64
	Words []uint32        `shader:"readwrite"`
	Out   []Cell_exitread `shader:"readwrite"`
}

func f23_exitread(h24 *uint32, v25 N1_exitread) func(int32) uint32 {
	for v26 := uint32(2); v26 < 3; v26-- {
		(*h24) = (*h24)*31 + uint32(v26)
		v28 := int32((int16(v25) - int16(v25)))
		_ = v28

		(*h24) = (*h24)*31 + uint32(v28)
	}
	return (func(v29 int32) uint32 {
		v29 = ((v29 ^ v29) + int32(-1048576))
		v30 := uint32(gpu.UVec4{uint32(2147483648), uint32(3), uint32(2147483647), uint32(v25)}.Dot(exchange_exitread((&gpu.UVec4{Z: uint32(0), X: uint32(2147483647), Y: uint32(0)}), gpu.UVec4{uint32(v29), uint32(4294967295), uint32(1118543918), uint32(2147483648)})))
		_ = v30

		(*h24) = (*h24)*31 + uint32(v30)
		return uint32(digest_exitread(v25, exchange_exitread(&v25, N1_exitread(0)), v25))
	})
}

func f34_exitread(v36 [6]N1_exitread, v37 func(int32) uint32) (v38 int32) {
	h35 := uint32(1)
	v38, v38 = choose_exitread[int32](((v38 >= int32(3)) || (uint16(v38) < uint16(v38))), (v38+int32(-2)), int32(7)), (int32(2) - digest_exitread(v38, v38, v38))
	return int32(h35) ^ int32(-1)
}

func f39_exitread(v40 int32) uint32 { return uint32(uint32(v40)) }

func (v19 *S4_exitread) f17_exitread(h18 *uint32, v20 *uint32, v21 *uint32, v22 *uint32) [6]N1_exitread {
	for v31 := int32(0); v31 < (int32(uint32(f23_exitread(&(*h18), N1_exitread((*h18)))(int32(uint64((*h18))))) % 4)); v31++ {
		(*h18) = (*h18)*31 + uint32(v31)
		{
			v33 := 0
			for v33 < 2 && ((f34_exitread([6]N1_exitread{3: N1_exitread(v31), 1: N1_exitread(v33), 0: N1_exitread(v33), 4: N1_exitread(3603), 5: N1_exitread(v33)}, f39_exitread) != int32(3)) || v33 == 0) {
				v33++
				v42 := []N1_exitread{(N1_exitread(10) - N1_exitread(v31)), N1_exitread(40)}
				_ = v42

				if int32(int8(v31)) >= exchange_exitread(new(v31), v31) {
					return [6]N1_exitread{4: N1_exitread(255), 2: N1_exitread(65535), 3: N1_exitread(32768), 0: N1_exitread(7)}
				}
				(*h18) = (*h18)*31 + uint32(v42[len(v42)/2]) + 3*uint32(v42[0]) + 5*uint32(v42[0])
			}
			(*h18) = (*h18)*31 + uint32(v33)
		}
		if (N1_exitread(v31) / (N1_exitread(v31) | 16)) != N1_exitread(32768) {
			(*v22) = ((v19.F2.Y | v19.F3.Z) % 3)
		} else {
			(*v21) = uint32(1)
			if (new(ring_exitread[gpu.UVec4]).push(v19.F2).push(v19.F3).at((*v22)).Eq(v19.F2.Add(gpu.UVec4{uint32(7), uint32(0), (*v21), uint32(v31)})).Any()) {
				continue
			}
			continue
		}
	}
	return [6]N1_exitread{5: N1_exitread(2), 4: N1_exitread(32767), 2: N1_exitread(65534), 3: N1_exitread(511), 0: N1_exitread(7)}
}

func f13_exitread(h14 *uint32, v15 uint16, v16 uint32) [6]N1_exitread {
	for v43, v44 := range exchange_exitread(struct {
		n   uint32
		ref *[6]N1_exitread
	}{v16, (&[6]N1_exitread{4: N1_exitread(v16), 2: N1_exitread(7), 3: N1_exitread(1024)})}.ref, (&S4_exitread{gpu.UVec4{uint32(4294967294), uint32(2147483647), uint32(4294705152), uint32(2963265632)}, gpu.UVec4{W: uint32(1494981231), Z: uint32(2147483647), X: uint32(2147483647), Y: uint32(0)}}).f17_exitread(&(*h14), (&v16), (&v16), (&v16))) {
		_ = v43
		(*h14) = (*h14)*31 + uint32(v43)
		(*h14) = (*h14)*31 + uint32(v44)
		v16, v16 = v16, v16+v16
		v15, v16 = (uint16(1) - (v15 ^ uint16(0))), uint32(2)
		v46 := S7_exitread{S4_exitread{gpu.UVec4{X: uint32(524287), Y: uint32(4294967294)}, gpu.UVec4{uint32(755947277), uint32(0), uint32(3), uint32(0)}}, N1_exitread(7), uint32(2147483647)}
		_ = v46

		if exchange_exitread([2](*bool){new(bool), new((v15 > uint16(26215)))}[0], (v15 == uint16(7))) {
			break
		}
		(*h14) = (*h14)*31 + uint32(v46.F3.X) + 3*uint32(v46.F5) + 5*uint32(v46.F6)
	}
	v15, v15 = v15, v15
	return struct {
		n   uint32
		ref *S4_exitread
	}{uint32(v15), (&S4_exitread{gpu.UVec4{Z: uint32(0)}, gpu.UVec4{uint32(8192), uint32(3), uint32(3), uint32(3)}})}.ref.f17_exitread(&(*h14), (&v16), (&v16), (&v16))
}

var table52_exitread = [4]uint32{2: uint32(1), 0: uint32(55), 1: uint32(4294967295)}

func f50_exitread(v51 int32) uint32 { return table52_exitread[uint32(v51)%4] }

func (v58 *N1_exitread) apply_exitread(v59 int32) uint32 {
	h57 := uint32(1)
	v60 := (N1_exitread(uint32(v59))&2 == 0)
	_ = v60

	h57 = h57*31 + choose_exitread[uint32](v60, 1, 2)
	return uint32(h57) ^ uint32(28)
}

func (v62 S4_exitread) apply_exitread(v63 int32) (v64 uint32) {
	h61 := uint32(1)
	v65 := choose_exitread[*[6]N1_exitread](((&v62) == (&v62)), (&[6]N1_exitread{2: N1_exitread(65534), 5: N1_exitread(65535), 3: N1_exitread(3), 1: N1_exitread(57344), 0: N1_exitread(65535)}), choose_exitread[*[6]N1_exitread]((int32(v63) > v63), (&[6]N1_exitread{2: N1_exitread(v64), 3: N1_exitread(2), 4: N1_exitread(65534)}), (&[6]N1_exitread{N1_exitread(32768), N1_exitread(v64), N1_exitread(7), N1_exitread(v63)})))
	_ = v65

	h61 = h61*31 + uint32(v65[0]) + 3*uint32(v65[1]) + 5*uint32(v65[4])
	return uint32(h61) ^ choose_exitread[uint32]((v63 == v63), (v62.F2.Y<<(v63&31)), (v62.F3.W>>(int32(v64)&7)))
}

//case:tolerance 0 0
//shader:compute 16
func Shader_exitread(r *Resources_exitread, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	h := i
	words := r.Words[i*4 : i*4+4]
	_ = words
	v11 := int32((int32(i) >> (int32(i) & 7)))
	_ = v11

	v12 := uint32(2)
	_ = v12

	v47 := f13_exitread(&h, new(ring_exitread[uint16]).push(uint16(v12)).push(uint16(r.In[(i*2+16)%64])).at(v12), uint32(3979808196))
	_ = v47

	v48 := r.Out[i].F9
	_ = v48

	v12, r.Out[i].F8 = (-(r.Out[i].F8 &^ uint32(87))), ((v48.Z &^ uint32(r.In[(i*7+63)%64])) % ((words[len(words)-1] + uint32(r.In[(i*8+58)%64])) | 1))
	r.Out[i].F8, v12 = v12, r.Out[i].F8+v12
	for v66 := range (func(yield49 func(int32) bool) {
		if !yield49(v11) {
			return
		}
		for v56 := range 2 {
			_ = v56
			if ((v12 | v12) < (uint32(r.In[i+10]) << v48.Y)) && !yield49(int32(S4_exitread{gpu.UVec4{uint32(4294967295), uint32(60), uint32(7), uint32(2629999365)}, gpu.UVec4{uint32(3), uint32(3), uint32(2147483648), uint32(1)}}.apply_exitread((v11 / (v11 | 2))))) {
				return
			}
		}
		v53 := f34_exitread([6]N1_exitread{N1_exitread(2), N1_exitread(2), N1_exitread(r.In[i+35]), N1_exitread(7), N1_exitread(r.In[i+42])}, f50_exitread)
		_ = v53

		v54 := S4_exitread{F3: gpu.UVec4{uint32(4294967295), uint32(r.In[(i*9+34)%64]), uint32(r.In[(i*2+26)%64]), uint32(4294967295)}.Or(r.Out[i].F9), F2: gpu.UVec4{Z: uint32(2147483648), W: uint32(7), X: uint32(4294836224)}}
		_ = v54

		v55 := (&v54).f17_exitread(&h, [2](*uint32){(&r.Out[i].F8), (&words[len(words)-1])}[min(N1_exitread(r.In[i+36]), 1)], (&v48.Y), choose_exitread[*uint32]((v48.X < r.Out[i].F8), (&v54.F3.W), (&words[len(words)-1])))
		_ = v55

		h = h*31 + uint32(v53)
		h = h*31 + uint32(v54.F3.X) + 3*uint32(v54.F2.X) + 5*uint32(v54.F3.W)
		h = h*31 + uint32(v55[4]) + 3*uint32(v55[0]) + 5*uint32(v55[1])
	}) {
		_ = v66
		h = h*31 + uint32(v66)
		v48, v12 = gpu.UVec4{uint32(3), uint32(1), uint32(3), uint32(2147483647)}, (uint32(uint16(v66)) / (exchange_exitread((&words[len(words)/2]), words[0]) | 2))
	}
	h = h*31 + uint32(v11)
	h = h*31 + uint32(v12)
	h = h*31 + uint32(v47[2]) + 3*uint32(v47[5]) + 5*uint32(v47[2])
	h = h*31 + uint32(v48.X) + 3*uint32(v48.Y) + 5*uint32(v48.Y)
	h = h*31 + uint32(int32(real(complex(float32(r.In[i+47]&15), float32(r.In[i+8]&7))*complex(3, float32(r.In[i+4]&15))-2i)))
	h = h*31 + uint32(int32(math.Round(float64(float32(r.In[i+19]&255)/4-9)))+int32(math.Max(float64(float32(r.In[i+18]&15)), math.Floor(float64(float32(r.In[i+8]&63)/8)))))
	h = h*31 + func(n uint32) uint32 {
		atomic.AddUint32(&n, r.In[i+12])
		return atomic.OrUint32(&n, r.In[i+0]) + atomic.SwapUint32(&r.Words[i*4], n^r.In[i+5])
	}(i)
	r.Out[i].Trace = h
}
