package capacity

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// A symbol is an integer or a bool whose value is not known at compile time.
type symbol struct {
	id     int
	bounds ranges.Interval // on any path
	loops  []*ir.Instr     // those that would have to be unrolled to know it

	// For a bool, what follows if it is false and if it is true.
	implies [2][]affine // each is at least 0
	differs *affine     // is not 0 if the bool is false
}

// An affine is a constant plus multiples of symbols, which are in the order of their ids.
type affine struct {
	constant int64
	terms    []term
}

type term struct {
	*symbol
	factor int64
}

func constant(c int64) affine { return affine{constant: c} }

func (s *symbol) affine() affine { return affine{terms: []term{{s, 1}}} }

func (x affine) plus(c int64) affine { return affine{x.constant + c, x.terms} }

func (x affine) minus(y affine) affine { return x.add(y, -1) }

func (x affine) negated() affine { return affine{}.minus(x) }

// add returns x + factor*y.
func (x affine) add(y affine, factor int64) affine {
	sum := affine{x.constant + factor*y.constant, slices.Clone(x.terms)}
	for _, t := range y.terms {
		i, found := slices.BinarySearchFunc(sum.terms, t.id, func(u term, id int) int { return cmp.Compare(u.id, id) })
		if !found {
			sum.terms = slices.Insert(sum.terms, i, term{symbol: t.symbol})
		}
		sum.terms[i].factor += factor * t.factor
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t term) bool { return t.factor == 0 })
	return sum
}

func (x affine) equals(y affine) bool {
	return x.constant == y.constant && slices.Equal(x.terms, y.terms)
}

// loopsOf returns the loops that keep the values from being known.
func loopsOf(values ...affine) (loops []*ir.Instr) {
	for _, x := range values {
		for _, t := range x.terms {
			for _, loop := range t.loops {
				if !slices.Contains(loops, loop) {
					loops = append(loops, loop)
				}
			}
		}
	}
	return loops
}

// constraints holds what is known of the symbols on one path through the code.
type constraints struct {
	narrowed   map[*symbol]ranges.Interval
	relations  []affine // each is at least 0, and has several terms
	impossible bool
}

func (c *constraints) clone() constraints {
	return constraints{maps.Clone(c.narrowed), slices.Clip(c.relations), c.impossible}
}

func (c *constraints) boundsOf(s *symbol) ranges.Interval {
	if narrow, ok := c.narrowed[s]; ok {
		return narrow
	}
	return s.bounds
}

// span returns the interval of x, taking its symbols to be unrelated.
func (c *constraints) span(x affine) ranges.Interval {
	sum := ranges.Interval{Lo: x.constant, Hi: x.constant}
	for _, t := range x.terms {
		b := c.boundsOf(t.symbol)
		sum.Lo += min(t.factor*b.Lo, t.factor*b.Hi)
		sum.Hi += max(t.factor*b.Lo, t.factor*b.Hi)
	}
	return sum
}

// A proof combines at most maxProofSteps of the latest maxRelations relations.
const (
	maxProofSteps = 3
	maxRelations  = 24
)

// proves reports whether x is surely at least 0.
func (c *constraints) proves(x affine) bool { return c.search(x, maxProofSteps) }

// search subtracts relations that cancel a term of x, until the intervals alone show that the rest is at least 0.
func (c *constraints) search(x affine, steps int) bool {
	if b := c.span(x); b.Lo >= 0 || b.Hi < 0 || steps == 0 {
		return b.Lo >= 0
	}
	return slices.ContainsFunc(c.relations[max(len(c.relations)-maxRelations, 0):], func(r affine) bool {
		cancels := slices.ContainsFunc(r.terms, func(t term) bool { return slices.Contains(x.terms, t) })
		return cancels && c.search(x.minus(r), steps-1)
	})
}

// within reports whether x is surely in the interval.
func (c *constraints) within(x affine, b ranges.Interval) bool {
	return c.proves(x.plus(-b.Lo)) && c.proves(x.negated().plus(b.Hi))
}

// assume records that x is at least 0.
func (c *constraints) assume(x affine) {
	all := c.span(x)
	if c.impossible = c.impossible || all.Hi < 0; all.Lo >= 0 || c.impossible {
		return
	}
	if len(x.terms) > 1 && !slices.ContainsFunc(c.relations, x.equals) {
		c.relations = append(c.relations, x)
	}
	// Each term is at least the negation of the most that the rest can be, which narrows its symbol.
	for _, t := range x.terms {
		b := c.boundsOf(t.symbol)
		if t.factor > 0 {
			b.Lo = max(b.Lo, b.Hi-all.Hi/t.factor)
		} else {
			b.Hi = min(b.Hi, b.Lo+all.Hi/-t.factor)
		}
		c.narrow(t.symbol, b)
	}
}

func (c *constraints) narrow(s *symbol, to ranges.Interval) {
	if to == c.boundsOf(s) {
		return
	}
	c.narrowed[s] = to
	if to.Lo != to.Hi || s.bounds != ranges.Full(ir.Bool) {
		return
	}
	for _, x := range s.implies[to.Lo] {
		c.assume(x)
	}
	if to.Lo == 0 && s.differs != nil {
		for _, x := range []affine{*s.differs, s.differs.negated()} {
			if c.proves(x) {
				c.assume(x.plus(-1))
			}
		}
	}
}

// join returns what holds on both of two paths.
func (c *constraints) join(other *constraints) constraints {
	both := constraints{narrowed: map[*symbol]ranges.Interval{}}
	for s, b := range c.narrowed {
		if b = b.Join(other.boundsOf(s)); b != s.bounds {
			both.narrowed[s] = b
		}
	}
	for i := range min(len(c.relations), len(other.relations)) {
		if !c.relations[i].equals(other.relations[i]) {
			break
		}
		both.relations = c.relations[: i+1 : i+1]
	}
	return both
}

// excess returns the constraints that c has and the weaker ones lack, each as a value that is at least 0.
func (c *constraints) excess(weaker *constraints) []affine {
	var extra []affine
	for s, b := range c.narrowed {
		if b != weaker.boundsOf(s) {
			extra = append(extra, s.affine().plus(-b.Lo), s.affine().negated().plus(b.Hi))
		}
	}
	slices.SortStableFunc(extra, func(x, y affine) int { return cmp.Compare(x.terms[0].id, y.terms[0].id) })
	return append(extra, c.relations[len(weaker.relations):]...)
}
