//case:feature control-flow

package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

func bump(n *int32) bool {
	*n++
	return *n&1 == 0
}

func classify(x int32) int32 {
	switch {
	case x < 0:
		return -1
	case x == 0:
		return 0
	case x < 32:
		if x&1 == 0 {
			break
		}
		return 1
	}
	return 2
}

//shader:compute 256
func Branches(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	n := b
	ok := a > 0 && bump(&n)
	o[0], o[1] = n, bit(ok)
	if a&1 == 0 || bump(&n) && !bump(&n) || a > b {
		o[2] = n
	} else if d := a - b; d < -5 {
		o[3] = d
	} else {
		o[4] = d + n
	}
	var t trace
	switch k := a & 7; k {
	case 0, 2:
		t.add(1)
		fallthrough
	default:
		t.add(2)
		if b < 0 {
			break
		}
		fallthrough
	case 3:
		t.add(3)
	case 7:
	case 1:
		t.add(4)
	}
	switch a {
	case t.note(1), t.note(b):
		t.add(5)
	case t.note(b + 1):
		t.add(6)
	}
	o[5], o[6] = int32(t), classify(a)*10+classify(b)
}

func search(limit, want int32) (i, j int32) {
	for i = 0; i < limit; i++ {
		for j = i; j < limit; j++ {
			if i*j == want {
				return
			}
		}
	}
	return -1, j
}

//shader:compute 256
func Loops(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	n, m := a&7, b&7
	for i := int32(0); i < n; i++ {
		switch (i + m) & 3 {
		case 0:
			continue
		case 1:
			o[0] += 100
		case 2:
			if i > 3 {
				continue
			}
			o[0] *= 3
		}
		o[0] += i
	}
	for u := uint32(a); u != 0; {
		u &= u - 1
		o[1]++
	}
	for {
		if o[2] += 3; o[2] > m {
			break
		}
	}
	for i := range n - 3 {
		o[3] += i
		i += 5
		o[3] += i
	}
	for range uint8(m) {
		o[4] += a
	}
	x, y, z := a, b, int32(1)
	for i, j := n, m; i > 0 && j < 9; i, j = i-1, j+1 {
		x, y, z = y, z, x
	}
	o[5], o[6], o[7] = x, y, z
	last := int32(-1)
	for i := int32(0); ; i++ {
		if i >= n {
			o[8] = last*10 + i
			break
		}
		last = i
	}
	o[9], o[10] = search(n, m*2)
	for range m {
		var fresh [2]float32
		var count int32
		fresh[n&1]++
		count++
		o[11] += int32(fresh[0]+2*fresh[1]) + count
	}
	for k := n; bump(&k) || k < m; k += 2 {
		o[12] += k
	}
}

//shader:compute 256
func Ranges(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	values := [4]int32{a, b, a ^ b, 5}
	for i, v := range values { // over a copy
		values[3-i] += v
		o[0] = o[0]*3 + v
	}
	for i, v := range &values {
		values[3-i] -= v
		o[1] = o[1]*3 + v
	}
	var i int
	var v int32
	for i, v = range values {
		if v > b {
			break
		}
	}
	o[2], o[3] = int32(i), v
	for i := range values {
		o[4] += int32(i) * values[i]
	}
	for i, pair := range r.In {
		if pair[1] == b && pair[0] == a {
			o[5] = int32(i)
		}
	}
	for range r.In[:below(a, 9)] {
		o[6]++
	}
	o[7] = int32(len(r.In) + len(values) + len(o))
}

//shader:compute 256
func Labels(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var t trace
outer:
	for i := range a & 7 {
	middle:
		for j := range b&3 + 1 {
			for k := range int32(3) {
				switch (a>>1 + i*j + k + b) & 7 {
				case 0:
					continue outer
				case 1:
					break middle
				case 2:
					continue middle
				case 3:
					if i > 2 {
						break outer
					}
				}
				t.add(k)
			}
			t.add(10 + j)
		}
		t.add(20 + i)
	}
choice:
	switch {
	case a > b:
		for i := range int32(4) {
			if i == b&7 {
				break choice
			}
			t.add(i)
		}
		t.add(30)
	}
	o[0] = int32(t)
}

//shader:compute 256
//case:feature goto
func Goto(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	n := a & 15
again:
	o[0] += n
	if n--; n > 0 {
		if n == b&15 {
			goto found
		}
		goto again
	}
	for i := range int32(5) {
		if i == b {
			goto done
		}
		o[1]++
	}
found:
	o[2] = n + 100
done:
	o[3] = n
}

// EndlessLoop has a loop that a compiler cannot show to end, before which a check must stay.
//
//shader:compute 256
func EndlessLoop(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	n := uint32(a) & 255
	if n == 0 {
		return
	}
	for n != 1 {
		n = gpu.Select(n/2, 3*n+1, n&1 == 1)
	}
	o[0] = int32(n)
}

// KnownInOneArm converts a where it is known to be 1, and again where it is not.
//
//shader:compute 256
func KnownInOneArm(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	if differs := a != 1 || (false || uint32(a) > 1); differs {
		o[0] = b
	}
	o[1] = int32(uint32(a) >> 1)
}

// NarrowedInOneArm tests a number and then its conversion, whose range must widen again afterwards.
//
//shader:compute 256
func NarrowedInOneArm(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	u := uint32(a)
	if a == 1 {
		o[0] = b
		if u < 4 {
			o[1] = b
		}
	}
	o[2] = int32(u % 8)
}
