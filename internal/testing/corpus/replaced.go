//case:feature standard-library

package corpus

import (
	"crypto/subtle"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// ConstantTime calls functions whose helper has a body that only panics, as the Go compiler replaces it.
//
//shader:compute 64
func ConstantTime(r *Ints, id gpu.Invocation) {
	x, y, o := r.at(id)
	a, b := [2]byte{byte(x), byte(x >> 8)}, [2]byte{byte(y), byte(y >> 8)}
	o[0] = int32(subtle.ConstantTimeEq(x, x))
	o[1] = int32(subtle.ConstantTimeEq(x, y))
	o[2] = int32(subtle.ConstantTimeByteEq(a[0], b[0]))
	o[3] = int32(subtle.ConstantTimeSelect(int(x&1), int(x), int(y)))
	o[4] = int32(subtle.ConstantTimeLessOrEq(int(x&0xffff), int(y&0xffff)))
	o[5] = int32(subtle.ConstantTimeCompare(a[:], b[:]))
	subtle.ConstantTimeCopy(int(y&1), a[:], b[:])
	o[6] = int32(a[0]) | int32(a[1])<<8
}
