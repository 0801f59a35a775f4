package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// FXC loses track of memory around a loop's exits, in each of the ways below.

// StoreAtEachExit stores to one place before either break of a loop that has no test at its head.
//
//shader:compute 256
//case:feature control-flow
func StoreAtEachExit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for i := int32(0); ; i++ {
		if i == a&7 {
			o[0] = 1
			break
		}
		if i == b&7 {
			o[0] = 2
			break
		}
	}
}

func probe(o *[16]int32, a, b int32) bool {
	for i := int32(0); ; i++ {
		o[0] = i
		if i == a&7 {
			return true
		}
		o[0] = -i
		if i == b&7 {
			break
		}
	}
	return a < b
}

// StoreBeforeReturn is like StoreAtEachExit, but one exit is a helper's return.
//
//shader:compute 256
//case:feature control-flow
func StoreBeforeReturn(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[1] = bit(probe(o, a, b))
}

// ReadAtExit reads an array as it breaks, and at the head of the next pass needs what the last one stored.
//
//shader:compute 256
//case:feature control-flow
func ReadAtExit(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [2]int32
	var t trace
	for range a&3 + 1 {
		old := row[0]
		row[b&1] = 7
		if b == 3 {
			t.add(row[0])
			break
		}
		for range row[0] {
			t.add(a)
		}
		t.add(old)
	}
	o[0], o[1] = int32(t), row[0]
}

// StoreInBothArms stores to one element in both arms of a branch, one of which may then break.
//
//shader:compute 256
//case:feature control-flow
func StoreInBothArms(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [4]int32
	c := b
	for range 2 {
		for i := range 3 {
			c = 31*c + row[1] + row[0] + 1
			row[0] = c
			if c&2 == 0 {
				row[i] = 5
				if a > 5 {
					break
				}
			} else {
				row[i] = 1
			}
		}
	}
	o[0] = c
}

// StoreThenContinue skips the rest of a pass from within two branches.
//
//shader:compute 256
//case:feature control-flow
func StoreThenContinue(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [4]int32
	var c int32
	for i := range b&3 + 1 {
		c = 31*c + 1
		if a&1 != 0 {
			row[0] += c
		} else {
			if a < b {
				row[i&3] = c
				continue
			}
			c = 31*c + row[row[0]&3]
		}
	}
	o[0], o[1], o[2], o[3], o[4] = row[0], row[1], row[2], row[3], c
}

// OnlyReturns has a loop that nothing but a return leaves.
//
//shader:compute 256
//case:feature control-flow
func OnlyReturns(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for i := int32(0); ; i++ {
		o[i] = b
		if i >= a&7 {
			return
		}
	}
}

// SettledReturn returns on a test that always holds, but only for what a loop does.
//
//shader:compute 256
//case:feature control-flow
func SettledReturn(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [4]int32
	for range 3 {
		row = [4]int32{}
		o[1] += row[a&3] + b
	}
	if row[0] == 0 {
		o[0] += a
		return
	}
	o[2] = b
}

// SettledStore has a store that never runs, in a branch that does.
//
//shader:compute 256
//case:feature control-flow
func SettledStore(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var c int32
	for range 3 {
		if uint32(a) > 1 {
			if uint32(b) > uint32(b)+uint32(c) {
				o[0] = a
			}
		}
		c &= a
	}
	o[1] = c
}

// OnePass has a loop that cannot repeat, and may return.
//
//shader:compute 256
//case:feature control-flow
func OnePass(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var row [4]int32
	for i := int32(0); ; i++ {
		if row[i&3] < a {
			o[0] = b
			return
		}
		if i >= 0 {
			break
		}
	}
	o[1] = b
}
