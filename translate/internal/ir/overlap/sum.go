package overlap

import (
	"fmt"
	"slices"
)

// An atom is a value that is not taken apart. One atom is one value, within a pass of its loops.
type atom struct {
	id      int
	depth   int   // how many of the loops around it may change it
	own     bool  // it is the invocation's number, or made of that by operations that keep numbers apart
	members []sum // if it was constructed from them
}

// A sum is a value as a constant plus multiples of atoms. One that is not an integer is a single atom.
// Of a 64-bit integer it gives the low word, which is all that an index uses.
type sum struct {
	terms  []term // in order of id
	offset int32
	whole  *atom // tells a 64-bit integer from others that have its low word, unless it is a single atom
}

type term struct {
	*atom
	factor int32
}

func (a *atom) sum() sum { return sum{terms: []term{{a, 1}}} }

func (s sum) String() string {
	if s.whole != nil {
		return fmt.Sprint("v", s.whole.id)
	}
	text := fmt.Sprint(s.offset)
	for _, t := range s.terms {
		text += fmt.Sprintf("+%d*v%d", t.factor, t.id)
	}
	return text
}

// plus returns s + factor*t.
func (s sum) plus(factor int32, t sum) sum {
	out := sum{terms: slices.Clone(s.terms), offset: s.offset + factor*t.offset}
	for _, add := range t.terms {
		i, found := slices.BinarySearchFunc(out.terms, add.id, func(t term, id int) int { return t.id - id })
		if !found {
			out.terms = slices.Insert(out.terms, i, term{atom: add.atom})
		}
		out.terms[i].factor += factor * add.factor
	}
	out.terms = slices.DeleteFunc(out.terms, func(t term) bool { return t.factor == 0 })
	return out
}

func (s sum) isConst() bool    { return len(s.terms) == 0 }
func (s sum) isOwn() bool      { return slices.ContainsFunc(s.terms, func(t term) bool { return t.own }) }
func (s sum) equal(t sum) bool { return s.offset == t.offset && slices.Equal(s.terms, t.terms) }

func (s sum) depth() (depth int) {
	if s.whole != nil {
		depth = s.whole.depth
	}
	for _, t := range s.terms {
		depth = max(depth, t.depth)
	}
	return depth
}

// differ reports whether p and q differ within one invocation, as i and i+1 do.
func differ(p, q sum) bool { return p.offset != q.offset && slices.Equal(p.terms, q.terms) }

// neverEqual reports whether p and q differ whatever their atoms are, as 2*i and 2*j+1 do.
func neverEqual(p, q sum) bool {
	var divisor int32
	for _, t := range slices.Concat(p.terms, q.terms) {
		for rest := t.factor; rest != 0; {
			divisor, rest = rest, divisor%rest
		}
	}
	gap := p.offset - q.offset
	return gap != 0 && (divisor == 0 || gap%divisor != 0)
}

// A loop is one run of an OpLoop.
type loop struct {
	depth    int            // 1 for the outermost
	counters map[*atom]*sum // the values at its head that differ in every pass, and by how much they go on
}

// separates reports whether p in one pass of l differs from q in every other.
func (l *loop) separates(p, q sum) bool {
	changing := slices.DeleteFunc(slices.Clone(p.terms), func(t term) bool { return t.depth < l.depth })
	if len(changing) != 1 || l.counters[changing[0].atom] == nil || !slices.Equal(p.terms, q.terms) {
		return false
	}
	step, gap := l.counters[changing[0].atom], p.offset-q.offset
	if !step.isConst() {
		return gap == 0
	}
	stride := step.offset * changing[0].factor
	return stride != 0 && (gap == 0 || gap%stride != 0)
}
