package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

// FXC cannot index an array within a struct, and copies one that is passed by reference.

type pile struct {
	items  [8]int32
	height int32
}

func (p *pile) push(x int32) {
	p.items[p.height] = x
	p.height++
}

func (p *pile) pop() int32 {
	p.height--
	return p.items[p.height]
}

func (p *pile) moveTo(other *pile) { other.push(p.pop()) }

// digits keeps a pile of its own, which must start empty in each call.
func digits(x uint32) (t trace) {
	var p pile
	t.add(p.items[x&7])
	for ; x > 0; x >>= 5 {
		p.push(int32(x & 31))
	}
	for p.height > 0 {
		t.add(p.pop())
	}
	return t
}

// TwoPiles calls the same methods on different structs, either way round.
//
//shader:compute 256
//case:feature composites
func TwoPiles(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var left, right pile
	for i := range a&3 + 2 {
		left.push(b + i)
		right.push(a - i)
	}
	left.moveTo(&right)
	before := right
	right.moveTo(&left)
	right.moveTo(&left)
	o[0], o[1], o[2] = left.pop()-3*left.pop(), right.pop(), before.pop()
	for i := range 2 {
		o[3+i] = int32(digits(uint32(a)) - digits(uint32(b>>i)))
	}
}

// FieldInLoop reads an array in a struct at a counter, while the loop changes an element.
//
//shader:compute 256
//case:feature composites
func FieldInLoop(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	type record struct {
		flag bool
		row  [3]int32
	}
	one := record{true, [3]int32{-2, 0, 512}}
	several := [2]record{one, one}
	for i := range 3 {
		o[i], o[3+i], o[6+i] = one.row[i], several[1].row[i], several[a&1].row[i]
		one.row[0], several[1].row[0] = one.row[2], several[1].row[2]
	}
	o[9] = bit(one == several[a&1])
}

type ring struct{ items [2]int32 }

func (r ring) at(i int32) int32 { return r.items[i&1] }

// SameElements returns early whichever element it reads.
//
//shader:compute 256
//case:feature control-flow
func SameElements(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	if (ring{[2]int32{b, b}}).at(a) == b {
		o[0] = 1
		return
	}
	o[1] = 1
}

var firstAndLast = [5]bool{0: true, 4: true}

// TableBesideField has a table that starts like the masks by which FXC would choose an element of a struct's array.
//
//shader:compute 256
//case:feature composites
func TableBesideField(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = ring{[2]int32{a, 1}}.at(b)
	o[1] = bit(firstAndLast[min(uint32(b), 4)])
}

var (
	fullAndEmpty = [2]gpu.UVec2{{X: 0xffffffff, Y: 77}, {}}
	onlyFirst    = [3]bool{true}
)

// TableBesideTable has a table of bools that starts with the bits of a shorter one.
//
//shader:compute 256
//case:feature composites
func TableBesideTable(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	v := fullAndEmpty[a&1]
	o[0] = int32(v.X * v.Y)
	if onlyFirst[uint32(b)%3] {
		o[1] = 3
	}
}
