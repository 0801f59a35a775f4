//case:feature dead-code

package corpus

import (
	"fmt"

	"github.com/shadergen/shadergen/runtime/gpu"
)

var hostCalls = map[int32]int{}

func traced(x int32, mode int) int32 {
	if mode == 3 {
		hostCalls[x]++
		fmt.Println(x)
	}
	return x * int32(mode)
}

type tuning struct {
	verbose bool
	scale   int32
}

func (t *tuning) apply(x int32) int32 {
	if t.verbose {
		go fmt.Println(x)
	}
	return x * t.scale
}

func onHost() bool { return false }

// DeadCode holds what no GPU can run, where constants keep it from running.
//
//shader:compute 256
func DeadCode(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = traced(a, 1), traced(b, 2)
	t := tuning{scale: b}
	o[2] = t.apply(a)
	if onHost() {
		o[3] = int32(len(fmt.Sprint(a)))
	}
	for mode := range 3 {
		o[4+mode] = traced(a, mode)
	}
}
