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
	loops  []*ir.Instr     // it is unknown because these were not unrolled

	// For a bool, what follows if it is false and if it is true.
	implies [2][]linear // each is at least 0
	differs *linear     // is not 0 if the bool is false
}

// A linear is an affine expression: a constant plus multiples of symbols, which are in the order of their ids.
type linear struct {
	constant int64
	terms    []summand
}

type summand struct {
	*symbol
	times int64
}

func constant(c int64) linear { return linear{constant: c} }

func (s *symbol) linear() linear { return linear{terms: []summand{{s, 1}}} }

func (x linear) plus(c int64) linear { return linear{x.constant + c, x.terms} }

func (x linear) minus(y linear) linear { return x.add(y, -1) }

func (x linear) negated() linear { return linear{}.minus(x) }

// add returns x + times*y.
func (x linear) add(y linear, times int64) linear {
	sum := linear{x.constant + times*y.constant, slices.Clone(x.terms)}
	for _, t := range y.terms {
		i, found := slices.BinarySearchFunc(sum.terms, t.id, func(u summand, id int) int { return cmp.Compare(u.id, id) })
		if !found {
			sum.terms = slices.Insert(sum.terms, i, summand{symbol: t.symbol})
		}
		sum.terms[i].times += times * t.times
	}
	sum.terms = slices.DeleteFunc(sum.terms, func(t summand) bool { return t.times == 0 })
	return sum
}

func (x linear) equals(y linear) bool {
	return x.constant == y.constant && slices.Equal(x.terms, y.terms)
}

// loopsOf returns the loops that keep the values from being known.
func loopsOf(values ...linear) (loops []*ir.Instr) {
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
	relations  []linear // each is at least 0, and has several terms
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
func (c *constraints) span(x linear) ranges.Interval {
	sum := ranges.Interval{Lo: x.constant, Hi: x.constant}
	for _, t := range x.terms {
		b := c.boundsOf(t.symbol)
		sum.Lo += min(t.times*b.Lo, t.times*b.Hi)
		sum.Hi += max(t.times*b.Lo, t.times*b.Hi)
	}
	return sum
}

// A proof combines at most maxProofSteps of the latest maxRelations relations.
const (
	maxProofSteps = 3
	maxRelations  = 24
)

// proves reports whether x is surely at least 0.
func (c *constraints) proves(x linear) bool { return c.search(x, maxProofSteps) }

func (c *constraints) search(x linear, steps int) bool {
	if b := c.span(x); b.Lo >= 0 || b.Hi < 0 || steps == 0 {
		return b.Lo >= 0
	}
	return slices.ContainsFunc(c.relations[max(len(c.relations)-maxRelations, 0):], func(r linear) bool {
		cancels := slices.ContainsFunc(r.terms, func(t summand) bool { return slices.Contains(x.terms, t) })
		return cancels && c.search(x.minus(r), steps-1)
	})
}

// within reports whether x is surely in the interval.
func (c *constraints) within(x linear, b ranges.Interval) bool {
	return c.proves(x.plus(-b.Lo)) && c.proves(x.negated().plus(b.Hi))
}

// assume records that x is at least 0.
func (c *constraints) assume(x linear) {
	all := c.span(x)
	if c.impossible = c.impossible || all.Hi < 0; all.Lo >= 0 || c.impossible {
		return
	}
	if len(x.terms) > 1 && !slices.ContainsFunc(c.relations, x.equals) {
		c.relations = append(c.relations, x)
	}
	// No term can fall further below its greatest value than the whole has room to.
	for _, t := range x.terms {
		b := c.boundsOf(t.symbol)
		if t.times > 0 {
			b.Lo = max(b.Lo, b.Hi-all.Hi/t.times)
		} else {
			b.Hi = min(b.Hi, b.Lo+all.Hi/-t.times)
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
		for _, x := range []linear{*s.differs, s.differs.negated()} {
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

// beyond returns what c knows and the weaker constraints do not, as values that are at least 0.
func (c *constraints) beyond(weaker *constraints) []linear {
	var extra []linear
	for s, b := range c.narrowed {
		if b != weaker.boundsOf(s) {
			extra = append(extra, s.linear().plus(-b.Lo), s.linear().negated().plus(b.Hi))
		}
	}
	slices.SortStableFunc(extra, func(x, y linear) int { return cmp.Compare(x.terms[0].id, y.terms[0].id) })
	return append(extra, c.relations[len(weaker.relations):]...)
}
