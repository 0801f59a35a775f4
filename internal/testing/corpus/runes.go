package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

type currency string

func spell[T ~string]() (letter, sign T) { return T('A'), T(rune(0x20ac)) }

// RunesAsStrings converts constants to a type parameter, which the type checker leaves undone.
//
//shader:compute 64
//case:feature strings
func RunesAsStrings(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	letter, sign := spell[currency]()
	o[0], o[1], o[2] = int32(letter[0]), int32(len(sign)), int32(sign[uint32(a)%3])
}
