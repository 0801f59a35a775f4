package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// LateExit leaves a loop by a test that is known to fail on the first pass, and no other.
//
//shader:compute 256
//case:feature control-flow
func LateExit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for once := 0; once == 0; once = 1 {
		i := int32(0)
		for ; i < 2; i++ {
			b >>= 4
			if a&1 != 0 && i != 0 {
				break
			}
		}
		o[0], o[1] = i, b
	}
}

// NeverReached has a bad index and a division by 0, in branches that FXC is slow to find dead.
//
//shader:compute 256
//case:feature control-flow
func NeverReached(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	pair := [2]int32{a, b}
	if i := ^(a &^ 0x4000); i >= 0 && i < 2 {
		pair[i] = 7
	}
	o[0] = pair[b&1]
	if by := uint32(1) << (uint32(a)&7 | 32 + uint32(b)&8); by != 0 {
		o[1] = int32(uint32(b) % by)
	}
}

// CopiedElement reads an element before a constant one is copied over it, deep in loops.
//
//shader:compute 256
//case:feature control-flow
func CopiedElement(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	v, h := [3]int32{79, 1, 2}, a
	for n := range 1 + a&1 {
		for range 1 + b&1 {
			if v[n] != 0 {
				old := v[2]
				v[2] = v[0]
				h = h*31 + old
				o[2]++
			}
		}
	}
	o[0], o[1] = h, v[2]
}

func turned(row [3]int32, by int32) [3]int32 {
	return [3]int32{row[by&1] + by, row[2], row[0]}
}

func second(row [3]int32, plus int32) int32 { return 3*row[1] + plus }

func secondOfOwn(x int32) int32 { return second([3]int32{1, x, 2}, x) }

// NestedArrayCalls calls functions of arrays within their own arguments.
//
//shader:compute 256
//case:feature control-flow
func NestedArrayCalls(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	z := turned(turned([3]int32{a, 1, b}, a), b)
	o[0], o[1] = z[a&1], z[2]
	o[2] = second([3]int32{}, second([3]int32{0, 1, 0}, a))
	o[3] = second([3]int32{}, secondOfOwn(b)+1)
}

// CarriedFlag clears variables of a loop, in branches that are easy to flatten.
//
//shader:compute 256
//case:feature control-flow
func CarriedFlag(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	kept, mask := true, int32(255)
	for range b & 3 {
		if !(a > 1 && a < 9) {
			kept = false
		}
		if a&1 == 0 || a == 7 {
			mask = 0
		}
	}
	o[0], o[1] = bit(kept), mask
}

func mixUntil(sum *int32, stop func(int32) bool) int32 {
	for range 4 {
		for j := range int32(4) {
			*sum = *sum*31 + j
			if stop(j) {
				return j
			}
		}
	}
	return -1
}

// DeepReturn calls from a loop a helper that returns from within two.
//
//shader:compute 256
//case:feature control-flow
func DeepReturn(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = a
	for range 3 {
		o[1] += mixUntil(&o[0], func(j int32) bool { return j >= b&7 })
	}
}

// NaNBranches negates comparisons of floats in ways that FXC turns round.
//
//shader:compute 256
//case:feature nan
func NaNBranches(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	ok := true
	if a < b {
		ok = false
	}
	if ok {
		o[0] = 1
	}
	ok = true
	if a >= b*2 {
		ok = false
	}
	o[1] = uint32(bit(ok))
	for range 3 {
		if !(a*3 > b) {
			break
		}
		o[2]++
	}
	o[3] = uint32(bit(!(a < 5 && b > 1)))
}

// CarriedElement reads an element in an inner loop, before a constant replaces it.
//
//shader:compute 256
//case:feature control-flow
func CarriedElement(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	v := [5]int32{2, 0, 2, 65534, 50783}
	for range 1 + a&1 {
		for range 1 + b&1 {
			v = [5]int32{0, 0x7fff, 1, v[1], v[1] ^ v[3]}
		}
	}
	o[0], o[1] = v[3], v[4]
}

var lookups = [4]int32{2, 7, -2, -1}

// TableInLoop stores, in a loop, what it looks up in a table.
//
//shader:compute 256
//case:feature control-flow
func TableInLoop(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	v := [4]int32{a, -1}
	for i := range b & 7 {
		v[0] = lookups[i&3]
		v[(i+a)&3] <<= 1
	}
	o[0], o[1] = v[0], v[2]
}

func swapped(p *int32, with int32) int32 {
	old := *p
	*p = with
	return old
}

// UnusedResult changes a loop's bound in a call, and drops the result of another such call.
//
//shader:compute 256
//case:feature control-flow
func UnusedResult(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for i := int32(0); i < a&3; i++ {
		for j := range int32(2) {
			if j <= b {
				o[0] += swapped(&a, b)
			}
		}
	}
	if a != 8 {
		swapped(&a, 3)
	}
	o[1] = a
}

func rowFor(first bool, x *[2]uint32) [4]bool {
	if first {
		return [4]bool{2: x[1] <= 8}
	}
	return [4]bool{true, true}
}

// ChosenArray gives an array one of two constants, in a loop.
//
//shader:compute 256
//case:feature control-flow
func ChosenArray(r *Ints, id gpu.Invocation) {
	_, _, o := r.at(id)
	for i := range int32(2) {
		v := rowFor(o[i] == 0, &[2]uint32{})
		o[i+2] = bit(v[2])
	}
}

// StoreOnExit stores to an array as it leaves a loop, whose other passes store something else.
//
//shader:compute 256
//case:feature control-flow
func StoreOnExit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var v [2]int32
	for n := int32(1); ; n++ {
		if a&8 == 0 {
			v = [2]int32{n, n + b}
			break
		}
		v = [2]int32{}
		if n >= 3 {
			break
		}
	}
	o[0], o[1] = v[0], v[1]
}

func sumOfEither(which, first int32) (sum int32) {
	short, long := [1]int32{first}, [2]int32{}
	long[0] = first
	s := short[:]
	if which&1 != 0 {
		s = long[:]
	}
	for _, e := range s {
		sum = sum*3 + e
	}
	return sum
}

// EitherSlice ranges over a slice that is in one of two arrays.
//
//shader:compute 256
//case:feature control-flow
func EitherSlice(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = sumOfEither(a, 0) + sumOfEither(b, 1)
}

func shiftDown(h *uint32) {
	v := []uint32{1, 2}
	*h = *h*31 + uint32(copy(v, v[min(int(uint8(*h)), 1):][1:]))
	*h = *h*31 + v[1]
}

// EmptyTail copies within a tail of an array, which FXC finds to be empty.
//
//shader:compute 256
//case:feature control-flow
func EmptyTail(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	for i := range a & 3 {
		h := uint32(1)
		shiftDown(&h)
		shiftDown(&h)
		o[i] = int32(h)
	}
}

func findRow(row *[2]int32, a, b int32) {
	for n := int32(1); ; n++ {
		if (a>>n)&1 == 0 {
			row[0] = n
			return
		}
		if n > b&3 {
			break
		}
	}
	row[1] = b
}

// StoreOnReturn is like StoreOnExit, but the store is to a caller's array.
//
//shader:compute 256
//case:feature control-flow
func StoreOnReturn(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var v [2]int32
	findRow(&v, a, b)
	o[0], o[1] = v[0], v[1]
}

// ComputedColumn reads one column of a matrix whose others need not be finite.
//
//shader:compute 256
//case:feature nan
func ComputedColumn(r *Specials, id gpu.Invocation) {
	a, b, o := r.at(id)
	m := gpu.Mat3x2{{X: a}, {X: 7}, {X: b}}
	o[0] = uint32(bit(m[id.Global.X%3].X == 7))
}

// NaNUniformBranches is like NaNBranches, but for a number that FXC is sure is not a NaN.
//
//shader:compute 1
//case:feature nan
func NaNUniformBranches(r *NaNs) {
	if !(r.Uniform < 1) {
		r.Out[0] = 1
	}
	if !(r.Uniform >= 2) {
		r.Out[1] = 1
	}
}

// MovedElement copies, in a loop, from a computed place in an array to a fixed one.
//
//shader:compute 256
//case:feature control-flow
func MovedElement(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	type cell struct {
		p gpu.UVec2
		q gpu.IVec2
	}
	v := [3]cell{{p: gpu.UVec2{X: 1}}, {gpu.UVec2{X: 61}, gpu.IVec2{X: 3, Y: 27}}, {q: gpu.IVec2{X: 7}}}
	var h uint32
	for range 4 {
		v[0] = cell{p: v[a&2].p}
		h = h*3 + v[0].p.X ^ v[0].p.Y
	}
	o[0] = int32(h) + v[b&1].q.X
}

// AlwaysReturns stores and returns in a branch that is always taken, though only a copy shows it.
//
//shader:compute 256
//case:feature control-flow
func AlwaysReturns(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	if old := swapped(&a, a); a-old < 1 {
		o[0] = b
		return
	}
	o[1] = b
}

// StoreInCase sets an element of an array in one case of a switch.
//
//shader:compute 256
//case:feature control-flow
func StoreInCase(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [2]int32
	switch a & 7 {
	case 4:
	case 3, 5:
		b = b*31 + 1
	case 1, 2:
		row[0] = 1
	}
	o[0], o[1] = b, row[0]
}
