package overlap

import "github.com/shadergen/shadergen/runtime/gpu"

//shader:compute 1
func Fill(r *Data, _ gpu.Invocation) {
	for s := r.Dst[:0]; len(s) < cap(s); {
		s = append(s, int32(len(r.Src)))
	}
}
