package corpus

import (
	"unsafe"

	"github.com/shadergen/shadergen/runtime/gpu"
)

func reinterpret[To, From any](x From) To { return *(*To)(unsafe.Pointer(&x)) }

func flipTop(p *uint32) { *p ^= 1 << 31 }

// Casts reads and writes through unsafe.Pointer.
//
//shader:compute 256
func Casts(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	f := float32(a>>8) + 0.5
	o[0] = *(*int32)(unsafe.Pointer(&f))
	flipTop((*uint32)(unsafe.Pointer(&f)))
	o[1] = int32(f)
	o[2] = int32(reinterpret[[4]uint8](a)[1]) + int32((*[4]int8)(unsafe.Pointer(&b))[a&3])
	o[3] = int32(reinterpret[uint64]([2]int32{a, b}) >> 20)
	o[4] = reinterpret[gpu.IVec2](int64(a) * int64(b)).Y

	word := a
	bytes := (*[4]byte)(unsafe.Pointer(&word))
	bytes[b&3] = 0x5a
	for _, c := range bytes[1:] {
		o[5] = o[5]*3 + int32(c)
	}
	o[6] = word

	v := gpu.V3(1, 2, f)
	(*[3]float32)(unsafe.Pointer(&v))[below(b, 3)] = 9
	o[7] = int32(v.X*100 + v.Y*10 + v.Z)
	(*[16]uint32)(unsafe.Pointer(o))[8+a&3] = uint32(b) >> 1
	*(*struct{ Low, High int32 })(unsafe.Pointer((*[2]int32)(o[12:]))) = struct{ Low, High int32 }{b, a}
	var none *int32
	if a > 0 {
		none = &word
	}
	if p := (*uint16)(unsafe.Pointer(none)); p != nil {
		o[14] = int32(*p)
	}
}
