package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// These keep references to variables beyond the pass of the loop that allocates them.

type impact struct {
	distance int32
	surface  interface{ sum() int32 }
}

func strike(bits, i int32) *impact {
	if (bits>>i)&1 == 0 {
		return nil
	}
	return &impact{bits * (i + 3) & 15, &point{i, bits}}
}

//shader:compute 256
func KeptBest(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var nearest *impact
	for j := range int32(2) {
		for i := range int32(4) {
			if hit := strike(a+j*b, i); hit != nil && (nearest == nil || hit.distance < nearest.distance) {
				nearest = hit
			}
		}
	}
	if nearest != nil {
		o[0], o[1] = nearest.distance, nearest.surface.sum()
	}
	var widest *point
	for _, p := range [3]point{{a, 1}, {b, 2}, {3, 3}} {
		if widest == nil || p.x > widest.x {
			widest = &p
		}
	}
	o[2] = widest.y
}

// KeptGenerations reads each old value after the next has been allocated.
//
//shader:compute 256
func KeptGenerations(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	previous, current := &point{a, 0}, &point{b, 1}
	for range a & 3 {
		first := current
		for i := range b & 3 {
			previous, current = current, &point{previous.x + current.x, i}
			previous.move(i)
		}
		o[0] = o[0]*3 + first.sum() + bit(first == current)
	}
	o[1], o[2] = previous.sum(), current.sum()
	row := []int32{a, b, 1}
	for range b & 3 {
		next := make([]int32, 3)
		for i := range next {
			next[i] = row[i] + row[(i+2)%3]
		}
		row = next
	}
	o[3] = digest(row)
}

//shader:compute 256
func KeptLoopVariables(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var counters [3]func() int32
	for i := int32(0); i < 3; i++ {
		counters[i] = func() int32 { i += a; return i }
	}
	o[0] = counters[below(a, 3)]() + 3*counters[below(b, 3)]()
	// The loop's variable has its address taken, and carries another address into the next pass.
	for p, n := &b, 0; n < 3; n++ {
		next := *p + 1
		indirect := &p
		**indirect++
		o[1+n], p = next, &next
	}
}

// KeptMany keeps more than there are bits in a word.
//
//shader:compute 256
func KeptMany(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var all [34]*int32
	for i := range int32(40) {
		all[i%34] = new(a + i)
	}
	*all[below(b, 34)] = b
	for i, p := range all {
		o[i&15] = o[i&15]*3 + *p
	}
}
