package p

// Without a workaround, FXC goes wrong here on a signed minimum as an index.

import "math/bits"
import "github.com/shadergen/shadergen/runtime/gpu"

type S3_signedminimum struct {
	F1 [6]uint32
	F2 [6]uint32
}

type S5_signedminimum struct {
	S3_signedminimum
	F4 uint32
}

type integer_signedminimum interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func exchange_signedminimum[T any](p *T, v T) (old T) {
	old, *p = *p, v
	return
}

func digest_signedminimum[T integer_signedminimum](h T, xs ...T) T {
	for _, x := range xs {
		h = h*3 + x
	}
	return h
}

type Cell_signedminimum struct {
	Trace uint32
	F6    uint64
	F7    [6]uint32
	F8    int32
}

type Resources_signedminimum struct {
	In    []uint32
	Wide  []uint64
	Words []uint32             `shader:"readwrite"`
	Out   []Cell_signedminimum `shader:"readwrite"`
}

func f11_signedminimum(v13 uint64, v14 *uint64, v15 [6]uint32) uint32 {
	h12 := uint32(1)
	var v16 gpu.UVec4
	_ = v16

	h12 = h12*31 + uint32(v16.Z) + 3*uint32(v16.W) + 5*uint32(v16.Z)
	return uint32(h12) ^ ((uint32(32) << (int32(v13) & 127)) * uint32(v16.Dot(gpu.UVec4{uint32(0), uint32(7), uint32(0), uint32(3067678984)})))
}

var table29_signedminimum = [5]gpu.UVec4{4: gpu.UVec4{uint32(4), uint32(1), uint32(4294959104), uint32(1048576)}, 2: {uint32(3), uint32(2147483647), uint32(2), uint32(93)}, 1: gpu.UVec4{uint32(0), uint32(67108864), uint32(1), uint32(2147483648)}}

func f23_signedminimum(h24 *uint32, v25 *uint64, v26 *int16, v27 []uint32) bool {
	v28 := exchange_signedminimum((&v27[min(int(uint8((*h24))), len(v27)-1)]), (-v27[0]))
	_ = v28

	v30 := table29_signedminimum[4]
	_ = v30

	(*h24) = (*h24)*31 + uint32(v28)
	(*h24) = (*h24)*31 + uint32(v30.Z) + 3*uint32(v30.Z) + 5*uint32(v30.X)
	return (int32((*v26))&8 == 0)
}

var table33_signedminimum = [3]uint8{uint8(127), uint8(252), uint8(1)}

func f43_signedminimum(h44 *uint32, v45 []uint32) int32 {
	(*h44) = (*h44)*31 + uint32((^(int32(65535) << (int32((*h44)) & 127))))
	v45[len(v45)-1] /= (v45[min(int(uint8((*h44))), len(v45)-1)] | 2)
	(*h44) = (*h44)*31 + uint32(((v45[len(v45)-1] & uint32((*h44))) * v45[v45[len(v45)-1]%uint32(len(v45))]))
	return int32(2147483647)
}

func f36_signedminimum(v38 uint32, v39 S5_signedminimum) (v40 int32, v41 [3]uint32) {
	h37 := uint32(1)
	v42 := v41[uint64(v40)&2:]
	_ = v42

	h37 = h37*31 + uint32(v42[len(v42)/2]) + 3*uint32(v42[len(v42)/2]) + 5*uint32(v42[0])
	return int32(h37) ^ (f43_signedminimum(&h37, v42) << ((v40 + v40) & 31)), [3]uint32{uint32(1), uint32(524288), uint32(2)}
}

func f53_signedminimum(h54 *uint32, v55 []uint32, v56 *[3]uint32) []uint32 {
	(*h54) = (*h54)*31 + uint32((((*v56)[2] | uint32((*h54))) << 32))
	return v55
}

func (v58 S3_signedminimum) apply_signedminimum(v59 int32) int32 {
	h57 := uint32(1)
	v59 /= 3
	return int32(h57) ^ (digest_signedminimum(v59, exchange_signedminimum(&v59, int32(3)), v59) & int32(bits.RotateLeft64(uint64(v59), int(int8(v59)))))
}

//case:tolerance 0 0
//shader:compute 16
func Shader_signedminimum(r *Resources_signedminimum, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	v9 := int16(1)
	_ = v9

	v10 := v9
	_ = v10

	v17 := [6]uint32{4: r.Out[i].F7[0], 1: uint32(2147483648), 5: f11_signedminimum(r.Out[i].F6, (&r.Out[i].F6), [6]uint32{uint32(2), uint32(92), uint32(2147483647)})}
	_ = v17

	v18 := [3]uint32{0: uint32(8388608), 2: uint32(1)}
	_ = v18

	v19 := [2]([]uint32){v18[uint32(r.In[i+36])%3:], v18[r.Out[i].F6%1 : 1 : 1]}[r.Out[i].F6%2]
	_ = v19

L21:
	for v20 := uint32(2); v20 < 3; v20-- {
		r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v20)
		switch {
		case f23_signedminimum(&r.Out[i].Trace, (&r.Out[i].F6), struct {
			n   uint32
			ref *int16
		}{v20, new(int16)}.ref, r.Out[i].F7[v20+3:]):
			v17[5-v20]--
			if (uint64(r.In[(i*5+61)%64])|uint64(r.Wide[i+29]))&2 == 0 {
				break
			}
			fallthrough
		case ((uint64(v9) / (uint64(r.Wide[(i*7+9)%64]) | 2)) != (uint64(17592186044416) >> (v17[1] & 127))):
			{
				v31 := 0
				for {
					if v31 >= 4 || !(((r.Out[i].F6-r.Out[i].F6)&2 == 0) || v31 == 0) {
						break
					}
					v31++
					v19[min(int(table33_signedminimum[1]), len(v19)-1)]--
					v34 := [6]uint32{v19[len(v19)/2], uint32(1), uint32(3), uint32(40)}
					_ = v34

					r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v34[1]) + 3*uint32(v34[1]) + 5*uint32(v34[1])
				}
				r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v31)
			}
		case ((^v10) != int16(-1)):
			v10 = (int16(len(v19)) * (int16(r.In[(i*5+63)%64]) << i))
			if (^r.Out[i].F7[4]) >= (^v19[len(v19)/2]) {
				v35 := ((r.Out[i].F6 &^ uint64(r.Out[i].F8)) + uint64(r.In[(i*5+55)%64]))
				_ = v35

				r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v35^v35>>32)
				break L21
			} else {
				r.Out[i].F8 >>= (v10 & 7)
			}
			v46, v47 := f36_signedminimum(uint32(4294967294), S5_signedminimum{S3_signedminimum{F2: [6]uint32{5: uint32(2147483647), 1: uint32(65536), 3: uint32(4294967295), 4: uint32(512)}, F1: [6]uint32{uint32(4278190080), uint32(268435455), uint32(2147483648), uint32(4294967295), uint32(3)}}, uint32(3)})
			_, _ = v46, v47

			{
				v48 := 0
				for {
					if v48 >= 1 || !(((!(v47[0] > uint32(r.In[(i*5+12)%64]))) || ((int16(v48) < v9) && (v46 == v46))) || v48 == 0) {
						break
					}
					v48++
					switch ((v19[len(v19)-1] ^ v17[0]) - (uint32(r.In[i+15]) / 2)) & 3 {
					case 1:
						r.Out[i].F7[v20], v17[max(min((int32(r.In[i+5])<<uint32(r.In[(i*7+11)%64])), 5), 0)], v47[1] = v17[max(min((int32(r.In[i+5])<<uint32(r.In[(i*7+11)%64])), 5), 0)], v47[1], r.Out[i].F7[v20]
						continue L21
					}
				}
				r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v48)
			}
			r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v46)
			r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v47[0]) + 3*uint32(v47[2]) + 5*uint32(v47[0])
		default:
			{
				v51 := 0
				for v51 < 2 && ((uint32(gpu.UVec4{uint32(r.In[i+11]), uint32(r.In[(i*7+57)%64]), uint32(r.In[i+14]), uint32(0)}.Dot(gpu.UVec4{uint32(1073741824), uint32(4294967295), v17[5], uint32(r.In[(i*6+59)%64])})) < uint32(4294967168)) || v51 == 0) {
					v51++
					r.Out[i].Trace = r.Out[i].Trace*31 + uint32(copy(f53_signedminimum(&r.Out[i].Trace, f53_signedminimum(&r.Out[i].Trace, v17[:1+(4)], (&v18)), struct {
						n   uint32
						ref *[3]uint32
					}{uint32(837703966), (&v18)}.ref), r.Out[i].F7[v20+3:][1:]))
					r.Out[i].F8, v9 = (int32(2) >> ((int16(-454) / (v10 | 1)) & 127)), int16(31)
					if v17 == exchange_signedminimum((&v17), v17) {
						continue L21
					}
				}
				r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v51)
			}
		}
		if (int32(r.In[(i*6+11)%64]) / (r.Out[i].F8 | 1)) != int32((&S5_signedminimum{F4: uint32(r.In[(i*9+18)%64]), S3_signedminimum: S3_signedminimum{[6]uint32{uint32(65), uint32(3), uint32(4267381949), uint32(1), uint32(55)}, [6]uint32{4: uint32(2), 0: uint32(2), 5: uint32(262143)}}}).apply_signedminimum(int32(86))) {
			continue
		}
	}
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v9)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v10)
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v17[3]) + 3*uint32(v17[4]) + 5*uint32(v17[3])
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v18[2]) + 3*uint32(v18[2]) + 5*uint32(v18[0])
	r.Out[i].Trace = r.Out[i].Trace*31 + uint32(v19[len(v19)-1]) + 3*uint32(v19[len(v19)/2]) + 5*uint32(v19[len(v19)/2])
}
