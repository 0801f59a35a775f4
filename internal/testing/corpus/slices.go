package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

func halves(s []int32) (front, back []int32) { return s[:len(s)/2], s[len(s)/2:] }

func digest(s []int32) int32 {
	t := trace(len(s))
	for _, x := range s {
		t.add(x)
	}
	return int32(t)
}

//shader:compute 256
func Slices(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	values := [8]int32{a, b, 2, 3, 4, 5, 6, 7}
	from, n := below(a, 4), below(b, 5)
	view := values[from : from+n]
	front, back := halves(view)
	o[0] = int32(len(front) + 10*cap(front) + 100*cap(back) + 1000*cap(values[1:2:4+from]))
	o[1] = int32(copy(values[2:], view)) // overlapping, in either direction
	o[2] = digest(values[:])
	clear(back)
	o[3] = digest(front[:cap(front)])
	copy(o[12:], view)
	either := o[12:]
	if a > b {
		either = values[4:]
	}
	either[1]++
	o[4] = digest(either)
	var none []int32
	o[5] = mask(none == nil, view == nil, len(none) == 0) + digest(none)
	pair := [2]int32(values[from:])
	(*[2]int32)(values[n:])[1] = 50
	o[6] = pair[1] + values[3]
	o[7] = r.In[from:][n:][1][1]
}

func fromEnd(s []int32, i int) int32 { return s[i] + s[len(s)-2] }

// LastElements compares numbers of a known range with themselves less a little, which FXC folds wrongly.
//
//shader:compute 64
//case:feature slices bounds-checks
func LastElements(r *Team, id gpu.Invocation) {
	o, n := &r.Out[id.Global.X], uint32(r.In[id.Global.X])&3
	o[0], o[1] = r.In[len(r.In)-1], fromEnd(r.In, len(r.In)-1)+fromEnd(r.In, len(r.In)-3)
	o[2] = digest(r.In[:len(r.In)-1]) + digest(r.In[len(r.In)-2:])
	o[3] = mask(n-1 < n, n-2 >= n-1, n+1 > n-1, min(n-1, n) == n, max(n-2, n) == n, gpu.UV2(n, n).Sub(gpu.UV2(1, 2)).Less(gpu.UV2(n, n)).All())
	wide := uint64(n) + 0xffffffff
	o[3] += int32(wide>>32)<<8 + int32((uint64(n)-1)>>40)<<9
}

const hexDigits = "0123456789abcdef"

func label(x int32) string {
	switch {
	case x < 0:
		return "négatif"
	case x == 0:
		return ""
	}
	return "positive 世界"
}

//shader:compute 256
//case:feature strings
func Strings(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	s, t := label(a), label(b)
	o[0], o[1] = int32(hexDigits[a&15]), int32(len(s))
	for i, c := range s {
		o[2] = o[2]*7 + c + int32(i)
	}
	o[3] = mask(s == t, s < t, s >= t, s != "", hexDigits[a&7:][:2] == "12")
	if len(s) > 4 {
		o[4] = int32(s[1:][b&3])
	}
	var buffer [8]byte
	o[5] = int32(copy(buffer[:], s)) + int32(buffer[b&7])<<8
	switch t {
	case "":
		o[6] = 1
	case "négatif":
		o[6] = 2
	}
}
