package p

// Without a workaround, FXC goes wrong here on an atomic among stores.

import "github.com/shadergen/shadergen/runtime/gpu"

func choose_atomicamongstores[T any](c bool, a, b T) T {
	if c {
		return a
	}
	return b
}

type S4_atomicamongstores struct {
	F1 int16
	F2 float32
}

type S8_atomicamongstores struct {
	F5 gpu.Vec2
	F6 S4_atomicamongstores
	F7 S4_atomicamongstores
}

type S12_atomicamongstores struct {
	_   [1]uint8
	F10 uint64
	F11 S4_atomicamongstores
}

type Resources_atomicamongstores struct {
	Uniform S12_atomicamongstores
	Storage S12_atomicamongstores `shader:"storage"`
	Push    S4_atomicamongstores  `shader:"push"`
	Slice   []S12_atomicamongstores
	Out     []S8_atomicamongstores `shader:"readwrite"`
	Lanes   [16]uint32             `shader:"readwrite"`
	Trace   []uint32               `shader:"readwrite"`
}

//case:tolerance 0 0
//shader:compute 16
func Shader_atomicamongstores(r *Resources_atomicamongstores, id gpu.Invocation) {
	i := id.Global.X
	_ = i
	h := i
	r.Out[i].F6.F1 = r.Uniform.F11.F1
	r.Out[i] = S8_atomicamongstores{F5: gpu.Vec2{Y: float32(-3)}, F7: r.Push}
	h = h*31 + uint32(int32(r.Out[i].F5.Y*16)) + 3*uint32(r.Out[i].F6.F1) + 5*uint32(int32(r.Out[i].F5.X*16))
	v13 := r.Push
	h = h*31 + uint32(int32(v13.F2*16)) + 3*uint32(int32(v13.F2*16)) + 5*uint32(int32(v13.F2*16))

	h = h*31 + uint32(r.Out[i].F7.F1)
	v14 := r.Uniform
	h = h*31 + uint32(v14.F10^v14.F10>>32) + 3*uint32(int32(v14.F11.F2*16)) + 5*uint32(int32(v14.F11.F2*16))

	r.Lanes[i] = uint32(4294967294)
	h = h*31 + uint32(int32(r.Push.F2*16)) + 3*uint32(int32(r.Push.F2*16)) + 5*uint32(int32(r.Push.F2*16))
	r.Out[i].F6.F1 = int16(2047)
	r.Out[i] = S8_atomicamongstores{F7: S4_atomicamongstores{int16(-4096), float32(-2)}, F5: gpu.Vec2{Y: float32(3)}}
	v15 := r.Storage
	h = h*31 + uint32(int32(v15.F11.F2*16)) + 3*uint32(v15.F10^v15.F10>>32) + 5*uint32(v15.F11.F1)

	h = h*31 + choose_atomicamongstores[uint32](r.Out[i] == r.Out[i], 1, 2)
	h = h*31 + uint32(r.Uniform.F11.F1) + 3*uint32(r.Uniform.F10^r.Uniform.F10>>32) + 5*uint32(r.Uniform.F11.F1)
	r.Out[i] = S8_atomicamongstores{gpu.Vec2{float32(5), float32(-5)}, S4_atomicamongstores{F2: float32(-3)}, r.Uniform.F11}
	r.Trace[i] = h
}
