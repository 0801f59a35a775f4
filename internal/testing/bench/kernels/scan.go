package kernels

import "github.com/shadergen/shadergen/runtime/gpu"

// Sums holds numbers in fours, their running sums within each workgroup's
// block, and the total of each block.
type Sums struct {
	In     []gpu.UVec4
	Out    []gpu.UVec4   `shader:"readwrite"`
	Totals []uint32      `shader:"readwrite"`
	Tree   [Group]uint32 `shader:"workgroup"`
}

// Scan is Blelloch's exclusive prefix sum, with four numbers to an invocation.
//
//shader:compute Group
func Scan(s *Sums, id gpu.Invocation) {
	t, v := id.Local.X, s.In[id.Global.X]
	s.Tree[t] = v.X + v.Y + v.Z + v.W
	for step := uint32(1); step < Group; step *= 2 {
		id.Barrier()
		if i := (t+1)*2*step - 1; i < Group {
			s.Tree[i] += s.Tree[i-step]
		}
	}
	if t == 0 {
		s.Totals[id.Group.X] = s.Tree[Group-1]
		s.Tree[Group-1] = 0
	}
	for step := uint32(Group / 2); step > 0; step /= 2 {
		id.Barrier()
		if i := (t+1)*2*step - 1; i < Group {
			s.Tree[i-step], s.Tree[i] = s.Tree[i], s.Tree[i]+s.Tree[i-step]
		}
	}
	id.Barrier()
	s.Out[id.Global.X] = gpu.USplat4(s.Tree[t]).Add(gpu.UV4(0, v.X, v.X+v.Y, v.X+v.Y+v.Z))
}
