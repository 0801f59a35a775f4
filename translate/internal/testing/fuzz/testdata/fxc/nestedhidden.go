package p

// Without a workaround, FXC goes wrong here on one hidden condition within another.

import "math"
import "math/bits"
import "sync/atomic"
import "github.com/shadergen/shadergen/runtime/gpu"

type N1_nestedhidden int8

type S4_nestedhidden struct {
	F2 int8
	F3 float32
}

type S6_nestedhidden struct {
	F5 int32
}

type integer_nestedhidden interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func choose_nestedhidden[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

func digest_nestedhidden[T integer_nestedhidden](h T, xs ...T) T {
	for _, x := range xs {
		h = h*3 + x
	}
	return h
}

type ring_nestedhidden[T any] struct {
	items [2]T
	n     uint8
}

func (r *ring_nestedhidden[T]) push(v T) *ring_nestedhidden[T] {
	r.items[r.n%2] = v
	r.n++
	return r
}

func (r ring_nestedhidden[T]) at(i uint32) T { return r.items[i&1] }

type Cell_nestedhidden struct {
	Trace uint32
	F7    [3]int32
	F8    bool
	F9    int32
}

type Resources_nestedhidden struct {
	In    []uint32
	Wide  []uint64
	Words []uint32            `shader:"readwrite"`
	Out   []Cell_nestedhidden `shader:"readwrite"`
}

var table28_nestedhidden = [5]gpu.Vec2{{float32(-6), float32(-8)}, {X: float32(1), Y: float32(-8)}, gpu.Vec2{float32(-3), float32(-1)}}

func f31_nestedhidden(v33 *gpu.Vec2, v34 S4_nestedhidden, v35 *gpu.Mat4x2) uint32 {
	h32 := uint32(1)
	for v36, v37 := range [2]([]gpu.Vec2){[2]([]gpu.Vec2){(*v35)[:], []gpu.Vec2{gpu.Vec2{X: float32(0), Y: float32(-4)}, (*v33)}}[1], (*v35)[min(uint8(h32), 2):3:4]}[1][0:] {
		_ = v36
		h32 = h32*31 + uint32(v36)
		h32 = h32*31 + uint32(int32(v37.X*16)) + 3*uint32(int32(v37.X*16)) + 5*uint32(int32(v37.X*16))
		(*v33).X = gpu.Clamp(gpu.Clamp(v33.X*float32(-4)-v37.Y, -64, 64)*gpu.RoundEven((v33.X-v37.Y)*0.5)-v34.F3, -64, 64)
	}
	return uint32(h32) ^ uint32(2177068668)
}

func f12_nestedhidden(h13 *uint32, v14 *gpu.Mat4x2, v15 *S4_nestedhidden, v16 *S4_nestedhidden, v17 *bool, v18 *bool) float32 {
	if (*v16).F2&1 == 0 {
		for v19, v20 := range (*v14)[uint32((*h13))&1 : 2 : 4][1:] {
			_ = v19
			(*h13) = (*h13)*31 + uint32(v19)
			(*h13) = (*h13)*31 + uint32(int32(v20.X*16)) + 3*uint32(int32(v20.X*16)) + 5*uint32(int32(v20.X*16))
			if v22 := (uint8(int8("añb"[uint8(v19)&3])) % 8); v22 < 0 || v22 > 3 {
			} else {
				(*v14)[v22] = new(ring_nestedhidden[gpu.Vec2]).push(v20).push(v20).at(uint32(v19)).Max(gpu.Vec2{float32(-2), float32(5)}).Clamp(gpu.Splat2(-64), gpu.Splat2(64))
				v20.Y = float32(-5)
			}
			{
				var v23 *int32
				if ((*v17) && (*v17)) || ((*v15).F2 == v15.F2) {
					v23 = choose_nestedhidden[*int32]((int32(v19) == int32(v19)), [2](*int32){new(int32), new(int32)}[max(min(int32(v19), 1), 0)], [2](*int32){new(int32), new(int32(v19))}[1])
				}
				if v23 != nil {
					(*h13) = (*h13)*31 + uint32((*v23)) + 3*uint32((*v23)) + 5*uint32((*v23))
					(*h13) = (*h13)*31 + uint32(uint8(int32((*v16).F3*1000)))
					(*v23) = int32(2097152)
					v24 := [2]gpu.Vec2{{Y: float32(3)}}
					_ = v24

					(*h13) = (*h13)*31 + uint32(int32(v24[1].Y*16)) + 3*uint32(int32(v24[0].X*16)) + 5*uint32(int32(v24[1].X*16))
				}
			}
			(*v16).F3, v14[int32(v15.F2)&3].X, v20.Y = v14[int32(v15.F2)&3].X, v20.Y, (*v16).F3
		}
	} else if int32(min(uint32((*h13)), 3)) == 0 {
		{
			v25 := 0
		L26:
			v25++
			{
				v27 := (max(uint32(v25), uint32(v25)) ^ uint32(1))
				_ = v27

				(*v16).F3, (*v17) = gpu.Clamp(float32(v15.F2>>1)*gpu.Ceil((v15.F3-v14[2].Y)*0.5)-gpu.Clamp(float32(v16.F2>>1)*v16.F3+v15.F3, -64, 64), -64, 64), (choose_nestedhidden[N1_nestedhidden]((N1_nestedhidden(v25) == N1_nestedhidden(v27)), N1_nestedhidden(v25), N1_nestedhidden(v27))&8 == 0)
				(*h13) = (*h13)*31 + uint32(v27)
			}
			if v25 < 3 && (N1_nestedhidden((*v15).F2) <= N1_nestedhidden(1)) {
				goto L26
			}
		}
		if int32(N1_nestedhidden((*h13))) != (int32((*h13)) - int32((*h13))) {
			(*v14)[int32(int32(v16.F3*0.25))&3] = table28_nestedhidden[uint32((*h13))%5]
		} else if float32(v15.F2>>1) == v16.F3 {
			(*v17) = (int32(uint8((*h13))&3) >= 3)
		}
		return gpu.Round((gpu.Ceil((v15.F3-(*v15).F3)*0.5) - float32(-4)) * 0.5)

	}
L30:
	for v29 := int(2); v29 >= 0; v29-- {
		(*h13) = (*h13)*31 + uint32(v29)
		if v39 := ((v16.F2 + int8(32)) >> f31_nestedhidden((&v14[1]), (*v16), (&(*v14)))); v39 != 0 {
			(*h13) = (*h13)*31 + uint32((int8(int32(v16.F3*0.25))&(v15.F2-v16.F2))%v39)
			{
				var v40 *S6_nestedhidden
				if max(int32(v29), int32(1)) < digest_nestedhidden(int32(v29), int32(v39), int32(v29)) {
					v40 = [2](*S6_nestedhidden){choose_nestedhidden[*S6_nestedhidden]((*v18), (&S6_nestedhidden{F5: int32(v29)}), (&S6_nestedhidden{})), [2](*S6_nestedhidden){(&S6_nestedhidden{int32(2)}), (&S6_nestedhidden{int32(-1024)})}[int32(v29)&1]}[max(min(int32(v29), 1), 0)]
				}
				if v40 != nil {
					(*h13) = (*h13)*31 + uint32((*v40).F5) + 3*uint32(v40.F5) + 5*uint32((*v40).F5)
					(*h13) = (*h13)*31 + uint32((int8(bits.RotateLeft32(uint32(v29), int((*v15).F2))) & ((*v16).F2 & v39)))
					(*h13) = (*h13)*31 + uint32((-uint8(N1_nestedhidden(v29))))
					if uint32(uint32(v39))&4 == 0 {
						return gpu.Round(((*v16).F3 - v14[2].X) * 0.5)
					}
					if (gpu.Vec2{Y: float32(v16.F2 >> 1), X: float32(4)}.Less(v14[(v40.F5%4+4)%4]).All()) {
						continue L30
					}
				}
			}
			for v41, v42 := range &(*v14) {
				_ = v41
				(*h13) = (*h13)*31 + uint32(v41)
				(*h13) = (*h13)*31 + uint32(int32(v42.X*16)) + 3*uint32(int32(v42.Y*16)) + 5*uint32(int32(v42.X*16))
				v44 := (*v14)[:]
				_ = v44

				(*h13) = (*h13)*31 + uint32(int32(v44[0].Y*16)) + 3*uint32(int32(v44[len(v44)-1].X*16)) + 5*uint32(int32(v44[len(v44)/2].X*16))
			}
			(*v16).F2 = int8(int32(gpu.Round(((*v16).F3-(*v16).F3)*0.5) * 0.25))
		}
	}
	return v16.F3
}

//case:tolerance 0 0
//shader:compute 16
func Shader_nestedhidden(r *Resources_nestedhidden, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	words := r.Words[i*4 : i*4+4]
	_ = words
	v10 := uint32((uint64(r.In[i+35]) + uint64(r.Out[i].F9)))
	_ = v10

	v11 := ((int8(r.In[i+24]) / 64) << 32)
	_ = v11

	v45 := [2]gpu.Vec2{{X: gpu.Trunc((float32(v11>>1) - float32(v11>>1)) * 0.5), Y: float32(v11 >> 1)}, {f12_nestedhidden(&r.Out[i].Trace, (&gpu.Mat4x2{2: {float32(-5), float32(v11 >> 1)}, 3: gpu.Vec2{float32(6), float32(6)}}), (&S4_nestedhidden{F2: int8(3), F3: float32(-5)}), (&S4_nestedhidden{}), (&r.Out[i].F8), (&r.Out[i].F8)), f12_nestedhidden(&r.Out[i].Trace, (&gpu.Mat4x2{0: gpu.Vec2{Y: float32(v11 >> 1)}, 1: gpu.Vec2{X: float32(v11 >> 1)}, 3: gpu.Vec2{float32(-5), float32(-2)}, 2: gpu.Vec2{}}), (&S4_nestedhidden{int8(-128), float32(v11 >> 1)}), (&S4_nestedhidden{F2: int8(3)}), (&r.Out[i].F8), (&r.Out[i].F8))}}
	_ = v45

	var v46 bool
	_ = v46

	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v10)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v11)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(int32(v45[0].X*16)) + 3*uint32(int32(v45[0].Y*16)) + 5*uint32(int32(v45[0].X*16))
	r.Out[i].Trace = r.Out[i].Trace*31 + choose_nestedhidden[uint32](v46, 1, 2)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(int32(real(complex(float32(r.In[i+31]&15), float32(r.In[i+17]&7))*complex(3, float32(r.In[i+37]&15))-2i)))
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(int32(math.Round(float64(float32(r.In[i+41]&255)/4-9)))+int32(math.Max(float64(float32(r.In[i+28]&15)), math.Floor(float64(float32(r.In[i+15]&63)/8)))))
	r.Out[i].Trace = r.Out[i].Trace*31 + func(n uint32) uint32 {
		atomic.AddUint32(&n, r.In[i+12])
		return atomic.OrUint32(&n, r.In[i+0]) + atomic.SwapUint32(&r.Words[i*4], n^r.In[i+0])
	}(i)
}
