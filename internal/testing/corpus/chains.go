package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Bytecode has a switch whose cases repeat the loop around it, and leave it.
//
//shader:compute 256
//case:feature control-flow
func Bytecode(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	steps := int32(0)
run:
	for code := uint32(a); code != 0; code >>= 3 {
		switch code & 7 {
		case 0:
			continue
		case 1, 2:
			if b += 3; b&4 != 0 {
				continue
			}
			b *= 5
		case 3:
			if b < 0 {
				break run
			}
		case 4:
			switch b & 3 {
			case 0:
				break run
			case 1:
				continue run
			case 2:
				o[2] = b
				return
			}
		case 5:
			b = -b
		}
		steps++
	}
	o[0], o[1] = b, steps
}
