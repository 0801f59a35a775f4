package corpus

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/shadergen/shadergen/runtime/gpu"
)

// These cases aim at the joints of specialization: references that change as a
// loop runs, that are reached through others, or that cross a call.

type (
	expr    interface{ eval(x int32) int32 }
	literal int32
	operand struct{}
	plus    struct{ left, right expr }
	product []expr
	scaled  struct {
		expr
		by int32
	}
)

func (l literal) eval(int32) int32  { return int32(l) }
func (operand) eval(x int32) int32  { return x }
func (p *plus) eval(x int32) int32  { return p.left.eval(x) + p.right.eval(x) }
func (s scaled) eval(x int32) int32 { return s.by * s.expr.eval(x) }

func (p product) eval(x int32) int32 {
	result := int32(1)
	for _, e := range p {
		result *= e.eval(x)
	}
	return result
}

func add2(a, b expr) expr { return &plus{a, b} }

var polynomial = add2(product{operand{}, add2(operand{}, literal(3))}, scaled{operand{}, 7})

//shader:compute 256
//case:feature interfaces package-variables
func Trees(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var e expr = literal(b)
	e = scaled{e, a}
	e = add2(e, add2(operand{}, e))
	o[0], o[1] = e.eval(5), polynomial.eval(a)

	var last expr
	for i := range a & 3 {
		if last != nil {
			o[2] = o[2]*5 + last.eval(i)
		}
		switch last.(type) {
		case nil:
			last = literal(b)
		case literal, *plus:
			last = operand{}
		default:
			last = polynomial
		}
	}
	o[3] = bit(last == expr(operand{})) + 2*bit(last == polynomial) + 4*bit(last == literal(b))
}

var errOdd = errors.New("odd")

func halve(x int32) (int32, error) {
	if x&1 != 0 {
		return 0, errOdd
	}
	return x / 2, nil
}

//shader:compute 256
//case:feature interfaces
func Errors(r *Ints, id gpu.Invocation) {
	a, _, o := r.at(id)
	x, err := halve(a)
	o[0], o[1] = x, bit(err == errOdd)
	if err != nil {
		o[2] = int32(len(err.Error()))
	}
}

type links struct {
	first, second *int32
	rest          []int32
}

func (l *links) rotate() { l.first, l.second, l.rest = l.second, &l.rest[0], l.rest[1:] }

func largest(values []int32) *int32 {
	var best *int32
	for i := range values {
		if best == nil || values[i] > *best {
			best = &values[i]
		}
	}
	return best
}

func addBoth(p, q *int32) { *p += *q; *q += *p }

//shader:compute 256
//case:feature chosen-pointers pointers
func Chains(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	x, y, more := a, b, [4]int32{1, a ^ b, 3, -b}
	l := links{&x, &y, more[:]}
	for range a & 3 {
		*l.first += *l.second
		l.rotate()
	}
	*largest(more[b&3:]) = 9
	o[0], o[1] = x+3*y, more[0]+3*more[1]+5*more[2]+7*more[3]

	addBoth(&more[a&1], &more[b&1])
	addBoth(&x, &x)
	p := &x
	pp := &p
	if a < b {
		*pp = &more[2]
	}
	**pp++
	o[2], o[3] = x+more[0]-more[1]+more[2], bit(p == &more[a&3])+2*bit(largest(nil) == nil)

	front, back := more[:2], more[2:]
	for range b & 3 {
		front[0], front, back = front[1]+back[0], back, front
	}
	o[4] = more[0]*3 + more[2] + int32(cap(front))
	pair := (*[2]int32)(more[a&1:])
	pair[1] += [2]int32(back)[0]
	o[5] = more[1] + more[2]
}

func counting(n int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i := int32(0); i < n && yield(i); i++ {
		}
	}
}

func firstPair(a, b int32) (x, y int32) {
	defer func() { y += 100 }()
outer:
	for i := range counting(a & 7) {
		for j := range counting(b & 7) {
			switch {
			case j > i:
				continue outer
			case i+j == 5:
				return i, j
			case i == 6:
				break outer
			}
			x += j
		}
	}
	return -x, 0
}

//shader:compute 256
//case:feature range-over-func closures defer
func Captures(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = firstPair(a, b)

	var steps [4]func(int32) int32
	for i := int32(0); i < 2; i++ {
		steps[i] = func(x int32) int32 { return x*3 + i }
	}
	for i, k := range [...]int32{a, b} {
		steps[2+i] = func(x int32) int32 { return x ^ k + int32(i) }
	}
	for _, step := range slices.Backward(steps[:]) {
		o[2] = step(o[2])
	}
	for i := int32(0); i < 9; i++ {
		skip := func() { i += a & 3 }
		skip()
		o[3] = o[3]*2 + i
	}
	points := [...]point{{a, 1}, {b, 2}, {a ^ b, 3}}
	o[4] = slices.MaxFunc(points[:], func(p, q point) int { return cmp.Compare(p.sum(), q.sum()) }).sum()
}

//shader:compute 256
//case:feature append range-over-func
func CapturedSlice(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	s := append(make([]int32, 0, 9), firstOf(a, b))
	for i := range counting(a & 7) {
		s = append(s, i*b)
	}
	o[0], o[1] = int32(len(s)), s[len(s)-1]

	var spare *[3]int32
	if a < b {
		spare = new([3]int32)
	}
	if spare != nil {
		o[2] = append(spare[:1], a, b)[2]
	}
}

func firstOf(a, b int32) int32 { return *largest([]int32{a, b}) }

var (
	squareTable = func() (t [16]int32) {
		for i := range t {
			t[i] = int32(i * i)
		}
		return t
	}()
	window          = squareTable[2:9]
	low, high       = bounds(window)
	sines           = [...]float64{math.Sin(1), math.Exp(2), math.Pow(2, 0.5)}
	roundedSines    = [...]int32{int32(sines[0] * 1e6), int32(sines[1] * 1e6), int32(sines[2] * 1e6)}
	namesOfWeekdays = []string{"Sunday", "Monday", "", "Miércoles"}
)

func bounds(values []int32) (int32, int32) { return slices.Min(values), slices.Max(values) }

//shader:compute 256
//case:feature package-variables strings
func Initializers(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0], o[1] = squareTable[a&15]+window[uint32(b)%7], low+100*high
	o[2] = roundedSines[uint32(a)%3]
	for i, c := range namesOfWeekdays[a&3] {
		o[3] = o[3]*7 + c + int32(i)
	}
	o[4] = bit(namesOfWeekdays[a&3] < namesOfWeekdays[b&3])
}

//shader:compute 256
//case:feature strings standard-library
func Searches(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	name, other := namesOfWeekdays[a&3], namesOfWeekdays[b&3]
	o[0] = int32(strings.Index(name, "day") + 10*strings.IndexByte(name, 'n') + 100*strings.Count(name, "a") + 1000*strings.Compare(name, other))
	data := [...]byte{byte(a), byte(b), 1, byte(a >> 8), byte(b), 1}
	o[1] = bit(bytes.Equal(data[:2], data[3:5])) + 2*bit(bytes.HasSuffix(data[:], data[1:3]))
	o[2] = int32(bytes.Compare(data[:3], data[a&3:]) + 10*bytes.IndexByte(data[:], 0xff) + 100*bytes.Index(data[2:], data[1:3]))
}

type formula struct{ root expr }

func (f *formula) times(n int32) *formula { f.root = scaled{f.root, n}; return f }
func (f *formula) plus(e expr) *formula   { f.root = &plus{f.root, e}; return f }

// Builder wraps a variable's value in itself, a fixed number of times.
//
//shader:compute 256
//case:feature interfaces
func Builder(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = (&formula{operand{}}).times(3).plus(literal(b)).times(b).root.eval(a)
}

var whole, tail = func() (all, rest []int32) { all = []int32{1, 2, 3}; return all, all[1:] }()

// SharedInitializer has two variables that point into the same memory.
//
//shader:compute 256
//case:feature package-variables
func SharedInitializer(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = bit(&whole[below(a, 3)] == &tail[b&1]) + 2*tail[a&1]
}
