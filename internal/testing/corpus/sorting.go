package corpus

import (
	"cmp"
	"slices"
	"sort"

	"github.com/shadergen/shadergen/runtime/gpu"
)

func scatter(s []int32, a, b int32) []int32 {
	for i := range s {
		a = a*1103515245 + 12345 + b
		s[i] = a >> 24
	}
	return s
}

func byLowBits(x, y int32) int { return cmp.Compare(x&3, y&3) }

type lowBitsFirst []int32

func (s lowBitsFirst) Len() int           { return len(s) }
func (s lowBitsFirst) Less(i, j int) bool { return byLowBits(s[i], s[j]) < 0 }
func (s lowBitsFirst) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

//shader:compute 256
func Sort(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var long [40]int32
	slices.Sort(scatter(long[below(a, 40):], a, b))
	o[0] = digest(long[:])
	slices.Sort(scatter(o[1:], a, b))
}

// SortTies has enough elements for Go to merge, and as many as it sorts by insertion.
//
//shader:compute 256
func SortTies(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var long [24]int32
	slices.SortStableFunc(scatter(long[:], a, b), byLowBits)
	o[0] = digest(long[:])
	sort.Stable(lowBitsFirst(scatter(long[:], b, a)))
	o[1] = digest(long[:])
	var short [12]int32
	slices.SortFunc(scatter(short[a&3:], a, b), byLowBits)
	o[2] = digest(short[:])
}

// SortedInsert keeps the four least, and then inserts a part of the slice into itself.
//
//shader:compute 256
//case:feature sorting append
func SortedInsert(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	least := make([]int32, 0, 6)
	for _, x := range scatter(make([]int32, 7), a, b) {
		i, _ := slices.BinarySearch(least, x)
		least = slices.Insert(least, i, x)
		least = least[:min(len(least), 4)]
	}
	o[0] = digest(least)
	row := scatter(o[1:], a, b)[:4]
	o[15] = int32(len(slices.Insert(row, below(a, 5), row[1:3]...)))
}

func sink(s []int32, i int) {
	for i > 0 {
		if s[i] < s[i-1] {
			s[i], s[i-1] = s[i-1], s[i]
		} else {
			return
		}
		i--
	}
}

// SortShort has indices that need no check, and then Mesa 22 drops the swaps of an insertion sort.
//
//shader:compute 256
func SortShort(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	three := [3]int32{a, b, 3}
	slices.Sort(three[:])
	o[0] = three[1]
	six := [6]int32{a, b, a ^ b, a + b, -a, b * 3}
	for i := 1; i < len(six); i++ {
		sink(six[:], i)
	}
	o[1] = digest(six[:])
}
