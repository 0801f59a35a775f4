package corpus

import (
	"iter"

	"github.com/shadergen/shadergen/runtime/gpu"
)

type stack[T any] struct {
	items [4]T
	n     int
}

func (s *stack[T]) push(x T) {
	if s.n < len(s.items) {
		s.items[s.n] = x
		s.n++
	}
}

func (s *stack[T]) pop() (x T, ok bool) {
	if s.n == 0 {
		return x, false
	}
	s.n--
	return s.items[s.n], true
}

func fold[T, A any](values []T, start A, f func(A, T) A) A {
	for _, v := range values {
		start = f(start, v)
	}
	return start
}

func total[T interface{ sum() int32 }](x, y T) int32 { return x.sum() + y.sum() }
func square[T ~int32 | ~uint8 | ~float32](x T) T     { return x * x }

//shader:compute 256
//case:feature generics
func Generics(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var points stack[point]
	for i := range a & 7 {
		points.push(point{i, b})
	}
	top, ok := points.pop()
	o[0], o[1] = top.sum(), bit(ok)
	o[2] = fold(points.items[:points.n], 0, func(sum int32, p point) int32 { return sum*3 + p.sum() })
	o[3] = total(top, point{a, b}) + total(&box{point: top}, &box{})
	o[4] = square(a) + int32(square(uint8(b))) + int32(square(float32(a&15))) + int32(square(weekday(b)))
}

func counter(step int32) (next func() int32, reset func()) {
	var n int32
	return func() int32 { n += step; return n }, func() { n = 0 }
}

func compose(f, g func(int32) int32) func(int32) int32 {
	return func(x int32) int32 { return f(g(x)) }
}

func sumOf(first int32, rest ...int32) int32 {
	for i, x := range rest {
		first += x * int32(i+2)
	}
	return first + int32(len(rest))
}

//shader:compute 256
//case:feature closures function-values variadic
func Closures(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	next, reset := counter(a)
	other, _ := counter(b)
	next()
	other()
	if a > b {
		reset()
	}
	o[0], o[1] = next(), other()
	f := classify
	switch a & 3 {
	case 1:
		f = square[int32]
	case 2:
		f = func(x int32) int32 { b++; return x + b }
	}
	o[2] = compose(f, f)(b)
	o[3] = b
	p := point{a, b}
	bound, move := p.sum, p.move
	move(4)
	o[4], o[5] = bound(), point.sum(p)
	steps := [...]func(*point, int32){(*point).move, func(p *point, by int32) { p.y -= by }, nil}
	if step := steps[below(a, 3)]; step != nil {
		step(&p, 9)
	}
	o[6] = p.sum()
	values := [3]int32{a, b, 1}
	o[7], o[8], o[9] = sumOf(a), sumOf(a, b, 3), sumOf(1, values[:below(b, 4)]...)
	o[10] = sumOf(split(a))
}

func upTo(n int32, t *trace) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := range n {
			if !yield(i) {
				t.add(-1)
				return
			}
		}
		t.add(-2)
	}
}

func numbered[T any](seq iter.Seq[T]) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		n := 0
		for x := range seq {
			if n += 2; !yield(n, x) {
				break
			}
		}
	}
}

func firstAbove(n, limit int32, t *trace) int32 {
	for x := range upTo(n, t) {
		if x*x > limit {
			return x
		}
	}
	return -1
}

//shader:compute 256
//case:feature range-over-func
func Iterators(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var t trace
rows:
	for i, x := range numbered(upTo(a&7, &t)) {
		for y := range upTo(b&3, &t) {
			switch (x + y + b) & 7 {
			case 2:
				continue rows
			case 5:
				break rows
			case 6:
				continue
			}
			t.add(int32(i) + y)
		}
	}
	o[0] = firstAbove(a&7, b, &t)
	o[1] = int32(t)
}

type (
	summer interface{ sum() int32 }
	mover  interface {
		summer
		move(int32)
	}
	overflow struct{ by int32 }
)

func (d weekday) sum() int32   { return int32(d) * 7 }
func (overflow) Error() string { return "overflow" }

func describe(v any) int32 {
	switch v := v.(type) {
	case nil:
		return -1
	case point:
		return v.x
	case int32, bool:
		return -2
	case mover:
		v.move(1)
		return v.sum()
	case summer:
		return v.sum() + 1
	}
	return -3
}

func checked(x int32) error {
	if x > 31 {
		return overflow{x - 31}
	}
	return nil
}

//shader:compute 256
//case:feature interfaces
func Interfaces(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	target := box{point: point{b, 1}}
	all := [...]summer{point{a, b}, weekday(b), &target, nil}
	s := all[a&3]
	if s != nil {
		o[0] = s.sum()
	}
	o[1] = describe(s)
	o[2] = target.x
	p, ok := s.(point)
	_, moves := s.(mover)
	o[3], o[4] = p.y, mask(ok, moves, s == all[b&3], s == weekday(7))
	o[5] = describe(a) + 10*describe(float32(b))
	for _, s := range all[:3] {
		o[6] = o[6]*3 + s.sum()
	}
	if err := checked(a); err != nil {
		o[7] = err.(overflow).by + int32(len(err.Error()))
	}
}

func deferring(a, b int32, t *trace) (result int32) {
	defer t.add(a)
	a++
	defer func() { result += a }()
	if b < 0 {
		return 1
	}
	if b&1 == 0 {
		defer t.add(b)
	}
	a *= 2
	return t.note(2)
}

//shader:compute 256
//case:feature defer
func Defer(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var t trace
	defer func() { o[1] = int32(t) }()
	o[0] = deferring(a, b, &t)
}

func mustBePositive(x int32, o *[16]int32) int32 {
	defer func() { o[1]++ }()
	if x <= 0 {
		panic("not positive")
	}
	return x
}

// Panic ends its invocation, after the deferred calls.
//
//shader:compute 256
//case:feature panics
//case:want PanicWant
func Panic(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	defer func() { o[2] = 5 }()
	for i := range int32(3) {
		o[0] += mustBePositive(a&7-i, o)
	}
	o[3] = b
}

// PanicWant stops the panic where the invocation ends.
func PanicWant(r *Ints, id gpu.Invocation) {
	defer func() { _ = recover() }()
	Panic(r, id)
}

// A Skeleton is too large to copy for the sake of one field.
type Skeleton struct {
	Root  int32
	Bones [5]int32
	Limb  struct {
		Joints [3]int32
		Length int32
	}
}

// Skeletons is the resources of ValueReceivers.
type Skeletons struct {
	All []Skeleton `shader:"readwrite"`
}

func (s Skeleton) reach(n int32) int32 { return s.Root*n + s.Limb.Length }
func (s Skeleton) bone(i int32) int32  { return s.Bones[i&3] - s.reach(i) }

// rerooted must still see the receiver as it was when the call began.
func (s Skeleton) rerooted(p *Skeleton) int32 {
	p.Root++
	return s.Root
}

//shader:compute 64
//case:feature composites
func ValueReceivers(r *Skeletons, id gpu.Invocation) {
	s := &r.All[id.Global.X]
	s.Bones[4] = s.reach(3) + s.bone(s.Root)
	s.Limb.Length = s.rerooted(s) ^ s.reach(s.Bones[0])
}

// A Curve is large enough for its small methods to be inlined.
type Curve [66]int32

// Curves is the resources of LargeReceivers.
type Curves struct {
	All []Curve `shader:"readwrite"`
}

func (c Curve) at(i int32) int32 { return c[i&63] }

// replaced must read the copy, and not what it has just written.
func (c Curve) replaced(p *Curve, i int32) int32 {
	p[i&63]++
	return c.at(i)
}

//shader:compute 4
//case:feature composites
//case:len 4
func LargeReceivers(r *Curves, id gpu.Invocation) {
	c := &r.All[id.Global.X]
	c[64] = c.at(c[0])
	c[65] = c.replaced(c, c[1])
}
