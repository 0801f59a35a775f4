package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// SortBlock is how many keys a workgroup sorts.
const SortBlock = 2 * Group

// Keys holds keys, and the same with each block sorted.
type Keys struct {
	In    []uint32
	Out   []uint32          `shader:"readwrite"`
	Block [SortBlock]uint32 `shader:"workgroup"`
}

// Sort is a bitonic sort of each block.
//
//shader:compute Group
func Sort(s *Keys, id gpu.Invocation) {
	t := id.Local.X
	at := id.Group.X*SortBlock + t
	s.Block[t], s.Block[t+Group] = s.In[at], s.In[at+Group]
	for run := uint32(2); run <= SortBlock; run *= 2 {
		for gap := run / 2; gap > 0; gap /= 2 {
			id.Barrier()
			i := 2*t - t&(gap-1)
			if a, b := s.Block[i], s.Block[i+gap]; (a > b) == (i&run == 0) {
				s.Block[i], s.Block[i+gap] = b, a
			}
		}
	}
	id.Barrier()
	s.Out[at], s.Out[at+Group] = s.Block[t], s.Block[t+Group]
}
