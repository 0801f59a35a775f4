//case:feature zero-values

package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// Refilled assigns every element before it is read, so its arrays need no zeroing.
//
//shader:compute 256
func Refilled(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for lap := range int32(2) {
		var plain [9]int32
		for i := range plain {
			plain[i] = a*int32(i) + lap
		}
		o[lap] = plain[below(b, 9)]
	}
	var sums [300]int32
	sums[0] = b
	for i := 1; i < len(sums); i++ {
		sums[i] = sums[i-1] + a
	}
	o[2] = sums[below(a, 300)]
	var grid [3][2]point
	for y := 2; y >= 0; y-- {
		for x := range 2 {
			if a>>x&1 == 0 {
				grid[y][x].x = int32(y)
			} else {
				grid[y][x].x = b
			}
			grid[y][x].y = int32(x)
		}
	}
	o[3] = grid[below(a, 3)][b&1].sum()
}

// NearlyRefilled leaves a zero to be read in each array, each in another way.
//
//shader:compute 256
func NearlyRefilled(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var short, left, skipped, early, oneArm, moved, passed [4]int32
	for i := range 3 {
		short[i] = a | 1
	}
	for i := range left {
		if b&3 == int32(i) {
			break
		}
		left[i] = a | 1
	}
	for i := range skipped {
		if b>>i&1 == 0 {
			continue
		}
		skipped[i] = a | 1
	}
	for i := range early {
		early[i] = early[(i+1)&3] + a
	}
	for i := range oneArm {
		if b>>i&1 == 0 {
			oneArm[i] = a | 1
		} else {
			oneArm[0] = b
		}
	}
	for i := 0; i < len(moved); i++ {
		if b&1 == 0 {
			i = min(i+1, 3)
		}
		moved[i] = a | 1
	}
	for i := range passed {
		passed[i] = a + elementOf(&passed, b)
	}
	var halves [4]point
	for i := range halves {
		halves[i].x = b
	}
	for i, array := range [...][4]int32{short, left, skipped, early, oneArm, moved, passed} {
		o[i] = array[a&3]
	}
	o[7] = halves[a&3].sum()
}

func elementOf(array *[4]int32, i int32) int32 { return array[i&3] }

// SharedRefilled fills its tile before the barrier that opens a loop.
//
//shader:compute 64
//case:feature workgroup-memory
func SharedRefilled(r *Team, id gpu.Invocation) {
	i := id.LocalIndex
	r.Tile[i] = r.In[i]
	for step := uint32(32); step > 0; step /= 2 {
		id.Barrier()
		if i < step {
			r.Tile[i] += r.Tile[i+step]
		}
	}
	if i == 0 {
		r.Out[0][0] = r.Tile[0] + r.Tile[63]
	}
}

// SharedNearlyRefilled fills the last element only after the others have read it.
//
//shader:compute 64
//case:feature workgroup-memory
//case:groups 6
//case:len 384
func SharedNearlyRefilled(r *Team, id gpu.Invocation) {
	i := id.LocalIndex
	if i < 63 {
		r.Tile[i] = r.In[id.Global.X]
	}
	for lap := range 2 {
		id.Barrier()
		r.Out[id.Global.X][lap] = r.Tile[63-i]
		id.Barrier()
		r.Tile[i] = int32(i) + 1
	}
}
