//case:feature composites

package corpus

import "github.com/shadergen/shadergen/runtime/gpu"

type (
	point struct{ x, y int32 }
	box   struct {
		point
		size  [2]point
		solid bool
	}
)

func (p point) sum() int32     { return p.x + 2*p.y }
func (p point) flipped() point { p.x, p.y = p.y, p.x; return p }
func (p *point) move(by int32) { p.x += by }
func corners(p point) [2]point { return [2]point{p, p.flipped()} }
func split(x int32) (hi, lo int32) {
	hi, lo = x>>16, x&0xffff
	if x < 0 {
		return lo, hi
	}
	return
}

//shader:compute 256
func Composites(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	p := box{point: point{y: a}, size: [2]point{1: {x: b}}}
	q := p
	q.move(b)
	q.size[a&1].y = 9
	o[0], o[1] = p.sum(), q.sum()+q.size[0].y
	o[2] = mask(p == q, p.point == q.point, p.size != q.size, p == box{}, corners(q.point) == corners(q.flipped()), q.solid)
	sparse := [...]int32{2: a, b, 0: 7, 6: -1}
	o[3] = sparse[below(b, 7)]
	grid := [3][2]point{{{a, b}}, 2: {1: {y: 4}}}
	row := grid[below(a, 3)]
	grid[below(b, 3)][a&1].x = 77
	o[4], o[5] = row[0].sum()+row[1].y, grid[0][0].x+grid[2][1].x
	o[6] = corners(point{a, b})[b&1].x
	o[7], o[8] = split(a)
	q.point = point{q.y, q.x}
	p, q = q, p
	o[9] = p.x - q.y
	anonymous := struct{ x, y int32 }{b, a}
	o[10] = point(anonymous).sum()
	m := gpu.Mat2{{X: 1}, {Y: 2}}
	m[a&1].Y = float32(b & 15)
	m[b&1] = m[a&1].Scale(2)
	o[11] = int32(m[0].Sum() + 100*m[1].Sum())
	v := gpu.IV4(a, b, 3, 4)
	v = gpu.IV4(v.W, v.X, v.X, v.Y)
	v.Y, v.Z = v.W, v.Y+1
	o[12] = v.Dot(gpu.IV4(1, 3, 5, 7))
	var large [80]int32
	large[below(a, 80)] = 5
	o[13] = large[below(b, 80)]
	var none struct{ nothing [0]int32 }
	o[14] = mask(none == struct{ nothing [0]int32 }{}, none.nothing == [0]int32{})
}

func addTwice(dst, src *int32) {
	*dst += *src
	*dst += *src
}

func larger(p, q *int32) *int32 {
	if *p > *q {
		return p
	}
	return q
}

//shader:compute 256
//case:feature pointers
func Pointers(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := a, b
	addTwice(&x, &y)
	addTwice(&y, &y)
	o[0], o[1] = x, y
	values := [4]int32{1, 2, 3, 4}
	addTwice(&values[a&3], &values[b&3])
	o[2] = values[0] + 10*values[1] + 100*values[2] + 1000*values[3]
	o[3], o[4] = a, b
	addTwice(&o[3+a&1], &o[3+b&1])
	p := box{point: point{a, b}}
	whole, part := &p, &p.y
	*whole = box{point: point{*part, 5}}
	*part++
	o[5] = p.sum()
	i := a & 3
	element := &values[i]
	i = b & 3
	*element = -1
	o[6] = values[i]
}

//shader:compute 256
//case:feature chosen-pointers
func ChosenPointers(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y := a, b
	*larger(&x, &y) = 0
	o[0], o[1] = x, y
	*larger(&x, &o[1]) += 5
	front, back := &x, &y
	for range a & 3 {
		*front += *back + 1
		front, back = back, front
	}
	o[2], o[3], o[4] = x, y, mask(front == &x, front != back)
	var maybe *point
	if a > b {
		maybe = &point{a, b}
	}
	if maybe != nil {
		maybe.move(1)
		o[5] = maybe.sum()
	}
	fresh := new(int32)
	indirect := &fresh
	**indirect += b
	table := [3]*int32{&x, fresh, &o[7]}
	*table[below(a, 3)] += 3
	o[6] = *fresh + x
	type node struct {
		value int32
		next  *node
	}
	for n := (&node{a, &node{b, &node{value: 3}}}); n != nil; n = n.next {
		o[8] = o[8]*5 + n.value
	}
}

func increment(p *int32) int32 {
	*p++
	return *p
}

func readAndIncrement(x int32) (int32, int32) { return x, increment(&x) }

// Order has loads that must not move past stores or calls.
//
//shader:compute 256
//case:feature evaluation-order
func Order(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = a
	old := o[0]
	o[0] = b
	o[1] = old - o[0]
	old = o[1]
	o[2] = increment(&o[1]) * old
	i, values := a&1, [3]int32{}
	i, values[i] = i+1, 7
	values[0], values[0] = values[1], values[0]+1
	o[3] = values[0] + 10*values[1] + 100*i
	o[4], o[5] = readAndIncrement(a)
	var t trace
	p := point{y: t.note(a), x: t.note(b)}
	values[t.note(b&1)] += t.note(2) - t.note(3)
	o[6] = int32(t) + p.x
	o[7], o[8] = a, b
	o[7], o[8] = o[8], o[7]
	{
		a := a + 1
		b := a * b
		o[9] = b
	}
}

var (
	primes      = [...]int32{2, 3, 5, 7, 11, 13, 17, 19}
	shapes      = []box{{point: point{1, 2}, solid: true}, {size: [2]point{{3, 4}, {5, 6}}}}
	byteSquares = func() (table [16]uint8) {
		for i := range table {
			table[i] = uint8(i * i)
		}
		return table
	}()
	origin = point{primes[2], -1}
)

//shader:compute 256
//case:feature package-variables
func Tables(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = primes[a&7], int32(byteSquares[b&15])
	o[2] = shapes[a&1].size[b&1].y + bit(shapes[b&1].solid)
	own := primes
	own[a&7] = origin.sum()
	o[3] = own[b&7]
}

// Keywords has fields that other languages reserve.
type Keywords struct {
	VertexShader struct{ packed, thread, in, θ, float4, Pass, gl_Position, a__b, DIRECT3D, D3DX, HLSL_VERSION int32 }
	Texture      []int32 `shader:"readwrite"`
	Kernel       []int32 `shader:"name=register"`
}

type half struct{ device, constant, matrix int32 }

func (h half) sample(out, inout int32) int32 { return h.device*out + h.constant*inout + h.matrix }
func mul(lerp, asuint int32) int32           { return lerp - asuint }
func technique(Δ, δ int32) int32             { return Δ ^ δ<<1 }

//shader:compute 64
//case:feature identifiers
func Identifiers(cbuffer *Keywords, uint3 gpu.Invocation) {
	this := cbuffer.VertexShader
	main, metal, NULL := cbuffer.Kernel[uint3.Global.X], this.packed, this.thread
	for template := range this.in&3 + 1 {
		main += half{metal, NULL, template}.sample(this.θ, this.float4)
		metal, NULL = mul(main, this.Pass), technique(this.gl_Position, this.a__b+metal+this.DIRECT3D+this.D3DX+this.HLSL_VERSION)
	}
	cbuffer.Texture[uint3.Global.X] = main + mul(metal, 1) + technique(NULL, main)
}

// AssertionOrder takes a value out of an interface before a later call replaces it.
//
//shader:compute 256
//case:feature evaluation-order
func AssertionOrder(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var v any = a
	replace := func() int32 { v = b; return 1 }
	o[0] = v.(int32) + replace()
}

func pairAfterStep(h *int32) [2]int32 {
	*h++
	return [2]int32{37, 5}
}

// IndexOfResult indexes a call's result by a variable that the call changes.
//
//shader:compute 256
//case:feature evaluation-order
func IndexOfResult(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	x := pairAfterStep(&a)[a&1]
	o[0] = x
}
