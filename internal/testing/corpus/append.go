package corpus

import (
	"slices"
	"unicode/utf8"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// AppendCounted fits because each count is a constant, or has a constant bound.
//
//shader:compute 256
func AppendCounted(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	list := make([]int32, below(a, 3), 12)
	for i := range b & 7 {
		if (a>>i)&1 == 1 {
			list = append(list, i)
		}
	}
	list = append(list, a, b)
	o[0] = digest(list)
	alias := append(list[:1], 99)
	o[1] = list[1] + int32(len(alias)+cap(alias))
	var room [16]int32
	o[2] = digest(append(append(room[:0], list...), []int32{1, 2}...))
	for range 2 {
		fresh := make([]int32, 2)
		fresh[a&1] += b
		o[3] += digest(fresh)
	}
	taps := room[:0:8]
	for y := int32(-1); y <= 1; y++ {
		for x := int32(-1); x <= 1; x++ {
			if x != 0 || y != 0 {
				taps = append(taps, a*x+b*y)
			}
		}
	}
	o[4] = digest(taps)
	var text [utf8.UTFMax]byte
	encoded := utf8.AppendRune(text[:0], a)
	o[5] = int32(len(encoded))<<8 | int32(encoded[0])
}

// AppendShrinking has loops that append more in all than the capacity, and yet never pass it.
//
//shader:compute 256
func AppendShrinking(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var room [4]int32
	stack := room[:0]
	for i := range int32(8) {
		for stack = append(stack, b+i); len(stack) > 2; {
			stack = stack[:len(stack)-1]
		}
	}
	o[0] = digest(stack)
	early := room[:0]
	for i := range int32(8) {
		if early = append(early, a+i); len(early) == 4 {
			break
		}
	}
	o[1] = digest(early)
	i := below(a, 4)
	early = append(early[:i], early[i+1:]...)
	o[2] = digest(append(early[:len(early)-1], b))
	o[3] = digest(slices.Delete(early, int(b&1), 2))
}

type boundedStack struct{ items []int32 }

func (s *boundedStack) full() bool   { return len(s.items) == cap(s.items) }
func (s *boundedStack) push(x int32) { s.items = append(s.items, x) }

// AppendTested compares len with cap first, in each way that people do.
//
//shader:compute 256
func AppendTested(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var rooms [6][5]int32
	plain, both, pairs, stack := rooms[0][:0], rooms[1][:0], rooms[2][:0], boundedStack{rooms[3][:0]}
	buckets := [2][]int32{rooms[4][:0], rooms[5][:0:3]}
	out := o[8:8:12]
	for x := uint32(a); x != 0; x >>= 3 {
		v := int32(x) ^ b
		if len(plain) < cap(plain) {
			plain = append(plain, v)
		}
		if odd := v&1 == 1 && len(both) < 5; odd {
			both = append(both, v)
		}
		if cap(pairs)-len(pairs) >= 2 {
			if v&2 != 0 {
				pairs = append(pairs, v)
			}
			if v&4 != 0 {
				pairs = append(pairs, -v)
			}
		}
		if !stack.full() {
			stack.push(v)
		}
		if len(buckets[v&1]) < cap(buckets[v&1]) {
			buckets[v&1] = append(buckets[v&1], v)
		}
		if v < 0 || len(out)+len(pairs) > cap(out) {
			continue
		}
		out = append(out, pairs...)
	}
	o[0], o[1], o[2], o[3] = digest(plain), digest(both), digest(pairs), digest(stack.items)
	o[4], o[5], o[6] = digest(buckets[0]), digest(buckets[1]), digest(out)
}

// AppendWithin walks a tree of up to 15 nodes with a stack whose depth only its author knows.
//
//shader:compute 256
func AppendWithin(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	var room [4]int32
	stack := gpu.Append(room[:0], 1)
	for len(stack) > 0 {
		top := stack[len(stack)-1]
		stack, o[0] = stack[:len(stack)-1], o[0]*3+top
		if top < 8 && (a>>top)&1 == 1 {
			stack = gpu.Append(stack, 2*top, 2*top+1)
		}
	}
	o[1] = digest(gpu.Append(gpu.Append(stack), o[4:4+a&3]...))
}
