package refused

import (
	"cmp"
	"slices"
	"sort"
)

//shader:compute 1
func Sorts(d *Data) {
	var values [13]int32
	slices.SortFunc(values[:], cmp.Compare)                 // ERROR Other unstable sorts: in slices.SortFunc: beyond 12 elements the order of ties comes from a recursion, and a GPU has no call stack; use slices.SortStableFunc
	slices.SortFunc(d.Out, cmp.Compare)                     // ERROR Other unstable sorts: beyond 12 elements
	sort.Sort(sort.IntSlice{int(d.In[0]), 1})               // ERROR Other unstable sorts: in sort.Sort: the order of ties comes from a recursion, and a GPU has no call stack; use sort.Stable
	sort.Slice(d.Out, func(i, j int) bool { return i < j }) // ERROR Other unstable sorts: sort.Slice needs reflection, which a GPU does not have; use slices.Sort, slices.SortStableFunc
}
