package corpus

import (
	"image/color"
	"iter"
	"slices"

	"github.com/shadergen/shadergen/runtime/gpu"
)

func sieve(limit int32) (found []int32) {
	for n := int32(2); n < limit; n++ {
		if !slices.ContainsFunc(found, func(p int32) bool { return n%p == 0 }) {
			found = append(found, n)
		}
	}
	return found
}

func evensBelow(limit int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for n := int32(0); n < limit && yield(n); n += 2 {
		}
	}
}

// pushOn is called both by an initializer, where it may allocate, and by a shader.
func pushOn(s []int32, x int32) []int32 { return append(s, x) }

var (
	sieved   = sieve(740)[100:] // it outgrows the first arena
	gathered = slices.Concat(slices.Collect(evensBelow(10)), sieved[:3], slices.Repeat([]int32{7}, 2))
	outgrown = func() []int32 {
		s := make([]int32, 0, 2)
		for i := range int32(9) {
			s = pushOn(s, i*i)
		}
		return s
	}()
	// A slice that has moved no longer shares its elements, and one that has room does.
	moved, stayed, spare = func() (a, b, c []int32) {
		b = make([]int32, len(sieve(6)), len(sieve(12)))
		c = append(b, 4)
		a = append(c, 5, 6)
		a[0], c[1] = 1, 2
		return a, b, c[:2]
	}()
	shortened = append(sieve(12), 0, 0)[:1]
	emptied   = append([]int32(nil), sieve(2)...)
)

//shader:compute 256
func GrownTables(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	o[0] = sieved[uint32(a)%uint32(len(sieved))] + int32(len(sieved))<<16
	o[1] = gathered[uint32(b)%10] + 100*outgrown[uint32(a)%9] + int32(len(gathered)+len(outgrown))<<16
	o[2] = moved[uint32(a)%6] + 10*stayed[:5][uint32(b)%5] + 100*spare[:4][a&3] + int32(cap(stayed))<<16
	o[3] = shortened[:7][uint32(a)%7] + 100*bit(emptied == nil) + 1000*bit(&stayed[1] == &spare[b&1])
	o[4] = pushOn(make([]int32, 0, 1), a)[0]
}

type (
	district struct {
		houses []int32
		within []district
	}
	link struct {
		next  *link
		value int32
	}
)

var (
	pascal = func() (rows [][]int32) {
		for n := range 6 {
			row := []int32{1}
			for k := 1; k < n; k++ {
				row = append(row, rows[n-1][k-1]+rows[n-1][k])
			}
			rows = append(rows, append(row, 1))
		}
		return append(rows, nil)
	}()
	city = func() (all district) {
		for i := range int32(4) {
			all.within = append(all.within, district{houses: sieve(5 + 4*i), within: slices.Clone(all.within)})
		}
		return all
	}()
	terms = func() (all []expr) {
		for i := range int32(6) {
			if all = append(all, literal(i)); i%2 == 1 {
				all[i] = &weighted{i}
			}
		}
		return all
	}()
	countdown = func() (head *link) {
		for i := range int32(12) {
			head = &link{head, i}
		}
		return head
	}()
)

type weighted struct{ by int32 }

func (w *weighted) eval(x int32) int32 { return w.by * x }

//shader:compute 256
func LinkedTables(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	for _, x := range pascal[uint32(a)%7] {
		o[0] = o[0]*3 + x
	}
	for _, d := range city.within[b&3].within {
		o[1] = o[1]*31 + d.houses[len(d.houses)-1] + int32(len(d.within))
	}
	o[2] = terms[uint32(b)%6].eval(a)
	for p := countdown; p != nil && p.value > a&15; p = p.next {
		o[3] += p.value
	}
}

type (
	twig struct {
		value    int32
		children []int32
	}
	titled struct {
		expr
		title int32
	}
)

var (
	twigs    = []twig{{1, []int32{1, 2}}, {2, []int32{3}}, {3, nil}, {4, nil}}
	inks     = []color.Color{color.Black, color.RGBA{R: 200, A: 255}, &color.RGBA{G: 200, A: 255}}
	doubling = &weighted{2}
	titles   = []titled{{doubling, 1}, {expr: literal(5), title: 2}}
)

func eachTwig(yield func(*twig) bool) {
	for i := range twigs {
		if !yield(&twigs[i]) {
			return
		}
	}
}

// SharedTables only reads its tables, though pointers into them go to many places.
//
//shader:compute 256
func SharedTables(r *Ints, id gpu.Invocation) {
	a, b, o := r.at(id)
	var stack [4]*twig
	stack[0] = &twigs[a&3]
	for n := 1; n > 0; {
		n--
		top := stack[n]
		o[0] = o[0]*5 + top.value
		for _, child := range top.children {
			stack[n] = &twigs[child]
			n++
		}
	}
	for t := range eachTwig {
		o[1] += t.value * b
	}
	o[2] = titles[a&1].eval(b) + titles[b&1].title
	o[3] = int32(color.Palette(inks).Index(color.RGBA{R: uint8(a), G: uint8(b), A: 255}))
}
