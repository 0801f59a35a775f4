package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

func bounce(x int32, depth int) int32 {
	if depth == 4 {
		return 1
	}
	if x&1 == 0 {
		return bounce(x>>1, depth+1) + 3*bounce(x>>2, depth+1)
	}
	return x ^ bounce(x*3+1, depth+1)
}

func ping(x int32, n uint8) int32 {
	if n == 0 {
		return x
	}
	return pong(x*5, n-1) + 1
}

func pong(x int32, n uint8) int32 { return ping(x^0x55, n/2) - x }

func bisect(s []int32) int32 {
	if len(s) == 1 {
		return s[0]
	}
	return bisect(s[:len(s)/2])*3 - bisect(s[len(s)/2:])
}

type beam struct {
	energy float32
	seed   int32
}

func (b beam) fade() int32 {
	if b.energy < 0.1 {
		return b.seed
	}
	return b.seed>>3 + beam{b.energy * 0.5, b.seed * 7}.fade()
}

func deeper(depth int) int { return depth + 1 }

func dig(out *int32, x int32, depth int) {
	if depth < 3 {
		*out += x
		for i := range int32(2) {
			dig(out, x*3+i, deeper(depth))
		}
	}
}

// BoundedRecursion ends by a counter, a length, a field and a helper's result.
//
//shader:compute 256
func BoundedRecursion(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = bounce(a, 0), ping(b, 9)
	o[2], o[3] = bisect([]int32{a, b, 3, a ^ b, 5}), beam{1, a}.fade()
	dig(&o[4], b, 0)
	var fib func(n int) int32
	fib = func(n int) int32 {
		if n < 2 {
			return a + int32(n)
		}
		return fib(n-1) + fib(n-2)
	}
	o[5] = fib(6)
}

type diver struct{ depth, sum int32 }

func (d *diver) dive(x int32) {
	if d.depth >= 3 {
		return
	}
	d.depth++
	d.sum = d.sum*3 + x
	d.dive(x >> 1)
	d.dive(x + 1)
	d.depth--
}

func falling(n, x int32) int32 {
	if n <= 0 {
		return x
	}
	return falling(n-1, x+n) * 3
}

// LateBounds ends by constants that only the optimizer finds: in memory, as a loop's counter, and as a range.
//
//shader:compute 256
func LateBounds(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var d diver
	d.dive(a)
	o[0] = d.sum
	for i := range int32(3) {
		o[1+i] = falling(i, b)
	}
	o[4] = falling(a&3, b)
}

func sortPart(s []int32) {
	if len(s) < 2 {
		return
	}
	n := 0
	for i := range s {
		if s[i] <= s[len(s)-1] {
			s[i], s[n], n = s[n], s[i], n+1
		}
	}
	sortPart(s[:n-1])
	sortPart(s[n:])
}

var sortedEarly = func() []int32 {
	s := []int32{9, 2, 7, 1, 8, 3, 6, 5}
	sortPart(s)
	return s
}()

// RecursiveInitializer has a depth that only running it shows.
//
//shader:compute 256
func RecursiveInitializer(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	o[0] = sortedEarly[a&7]
}
