package corpus

import (
	"time"
	"unsafe"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type timed struct {
	Value int32
	Took  [3]time.Duration `shader:"-"`
	Last  int32
}

// HostFields depends on the type of a host-only field, and never names the field.
//
//shader:compute 64
//case:feature composites
func HostFields(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	t := timed{a, [3]time.Duration{}, b}
	o[0], o[1], o[2] = t.Value-t.Last, int32(unsafe.Sizeof(t)), int32(unsafe.Offsetof(t.Last))
}
