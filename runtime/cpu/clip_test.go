package cpu_test

import (
	"testing"

	"github.com/shadergen/shadergen/runtime/cpu"
	"github.com/shadergen/shadergen/runtime/gpu"
	"github.com/shadergen/shadergen/runtime/shader"
)

func TestSlicesHaveNoSpareCapacity(t *testing.T) {
	type inner struct{ words []int32 }
	type resources struct {
		*inner
		total int32
	}
	cs := compute(1, func(r *resources, _ gpu.Invocation) { r.words[0], r.total = int32(cap(r.words)), 7 })
	// Only the second writes a value that lies in the struct itself.
	for _, bindings := range [][]shader.Binding{{writable(0, 4, 0, 0)}, {writable(0, 4, 0, 0), writable(4, 0, 1)}} {
		cs.Bindings = bindings
		r := resources{inner: &inner{make([]int32, 2, 10)}}
		must(t, cpu.Dispatch(device, cs, &r, 1, 1, 1))
		if r.words[0] != 2 || cap(r.words) != 10 || len(bindings) == 2 && r.total != 7 {
			t.Errorf("the shader saw a capacity of %d, and left one of %d and a total of %d; want 2, 10 and 7", r.words[0], cap(r.words), r.total)
		}
	}
}
