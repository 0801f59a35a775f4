package overlap

import (
	"fmt"
	"slices"
)

// A symbol is an opaque value. It stands for one value within an iteration of the loops around it.
type symbol struct {
	id            int
	depth         int      // how many of the loops around it may change it
	perInvocation bool     // it is an invocation's id, or an injective function of one
	members       []affine // if it was constructed from them
}

// An affine is a value as a constant plus multiples of symbols. One that is not an integer is a single symbol.
// Of a 64-bit integer it gives the low word, which is all that an index uses.
type affine struct {
	terms  []term // in order of id
	offset int32
	whole  *symbol // tells a 64-bit integer from others that have its low word, unless it is a single symbol
}

type term struct {
	*symbol
	factor int32
}

func (a *symbol) affine() affine { return affine{terms: []term{{a, 1}}} }

func (s affine) String() string {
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
func (s affine) plus(factor int32, t affine) affine {
	out := affine{terms: slices.Clone(s.terms), offset: s.offset + factor*t.offset}
	for _, add := range t.terms {
		i, found := slices.BinarySearchFunc(out.terms, add.id, func(t term, id int) int { return t.id - id })
		if !found {
			out.terms = slices.Insert(out.terms, i, term{symbol: add.symbol})
		}
		out.terms[i].factor += factor * add.factor
	}
	out.terms = slices.DeleteFunc(out.terms, func(t term) bool { return t.factor == 0 })
	return out
}

func (s affine) isConst() bool { return len(s.terms) == 0 }
func (s affine) isPerInvocation() bool {
	return slices.ContainsFunc(s.terms, func(t term) bool { return t.perInvocation })
}
func (s affine) equal(t affine) bool { return s.offset == t.offset && slices.Equal(s.terms, t.terms) }

func (s affine) depth() (depth int) {
	if s.whole != nil {
		depth = s.whole.depth
	}
	for _, t := range s.terms {
		depth = max(depth, t.depth)
	}
	return depth
}

// differ reports whether p and q differ within one invocation, as i and i+1 do.
func differ(p, q affine) bool { return p.offset != q.offset && slices.Equal(p.terms, q.terms) }

// neverEqual reports whether p and q differ whatever their symbols are, as 2*i and 2*j+1 do.
func neverEqual(p, q affine) bool {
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
	depth    int                 // 1 for the outermost
	counters map[*symbol]*affine // its induction variables, each with its step
}

// separates reports whether p in one iteration of l differs from q in every other.
func (l *loop) separates(p, q affine) bool {
	changing := slices.DeleteFunc(slices.Clone(p.terms), func(t term) bool { return t.depth < l.depth })
	if len(changing) != 1 || l.counters[changing[0].symbol] == nil || !slices.Equal(p.terms, q.terms) {
		return false
	}
	step, gap := l.counters[changing[0].symbol], p.offset-q.offset
	if !step.isConst() {
		return gap == 0
	}
	stride := step.offset * changing[0].factor
	return stride != 0 && (gap == 0 || gap%stride != 0)
}
