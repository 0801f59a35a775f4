package ranges

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A Cell is a place that holds integers: a variable, a parameter, a result, or a part of one. All elements of an array
// are one cell. Composites that are copied to each other share their cells, so they can be given one type.
type Cell struct {
	parent  *Cell // in a union-find forest
	members []*Cell

	// These are of a cell that holds one integer.
	typ         *ir.Type
	pinned      bool
	initial     span // the constants and outside values that it gets
	assumed     span
	next        span // what this sweep has seen put in it
	growths     int
	grownIn     int // the last sweep in which it grew
	sweepsGrown int
}

// A span is an Interval that may be empty.
type span struct {
	Interval
	isSet bool
}

func (s *span) add(x Interval) {
	if s.isSet {
		x = x.Join(s.Interval)
	}
	*s = span{x, true}
}

func (c *Cell) find() *Cell {
	for c != nil && c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// Member returns the cell of member i, or nil if that holds no integers.
func (c *Cell) Member(i int) *Cell {
	if c == nil {
		return nil
	}
	members := c.find().members
	return members[min(i, len(members)-1)].find()
}

func (c *Cell) at(path []*ir.Instr) *Cell {
	for _, step := range path {
		c = c.Member(int(uint32(step.Bits)))
	}
	return c.find()
}

// Range returns the values that an integer cell may hold.
func (c *Cell) Range() Interval { return c.assumed.Interval }

// IsPinned reports whether an integer cell has a type that is seen from outside.
func (c *Cell) IsPinned() bool { return c.pinned }

func isInteger(t *ir.Type) bool { return t != ir.Bool && Tracks(t) }

// cells makes them, and lists those that hold one integer.
type cells struct {
	leaves   []*Cell
	integers map[*ir.Type]bool
}

// newCell returns the cells of a value of type t, or nil if it holds no integers.
func (cs *cells) newCell(t *ir.Type) *Cell {
	if t == nil {
		return nil
	}
	holds, ok := cs.integers[t]
	if !ok {
		holds = t.Contains(isInteger)
		cs.integers[t] = holds
	}
	switch c := (&Cell{typ: t}); {
	case !holds:
		return nil
	case t.IsScalar():
		cs.leaves = append(cs.leaves, c)
		return c
	case t.Kind == ir.KindArray:
		c.members = []*Cell{cs.newCell(t.Elem)}
		return c
	default:
		for i := range t.NumMembers() {
			c.members = append(c.members, cs.newCell(t.Member(i)))
		}
		return c
	}
}

func unify(a, b *Cell) {
	if a, b = a.find(), b.find(); a == b {
		return
	}
	b.parent, a.pinned = a, a.pinned || b.pinned
	if b.initial.isSet {
		a.initial.add(b.initial.Interval)
	}
	for i, member := range b.members {
		unify(a.members[i], member)
	}
}

// eachLeaf visits the cells of the integers within c, with the path to each.
func (c *Cell) eachLeaf(path []int, visit func(leaf *Cell, path []int)) {
	if c = c.find(); c != nil && c.members == nil {
		visit(c, path)
	} else if c != nil {
		for i, member := range c.members {
			member.eachLeaf(append(slices.Clip(path), i), visit)
		}
	}
}

// addConstant notes that c may hold x.
func (c *Cell) addConstant(x *ir.Instr) {
	switch {
	case c == nil:
	case x.IsZero() || x.Type.IsScalar():
		c.eachLeaf(nil, func(leaf *Cell, _ []int) { leaf.initial.add(OfConstant(x, nil)) })
	default:
		for i, member := range x.Args {
			c.Member(i).addConstant(member)
		}
	}
}

// pin notes that c has to keep its type.
func (c *Cell) pin() { c.eachLeaf(nil, func(leaf *Cell, _ []int) { leaf.pinned = true }) }

// addAnything notes that nothing is known of what c holds.
func (c *Cell) addAnything() {
	c.eachLeaf(nil, func(leaf *Cell, _ []int) { leaf.initial.add(Full(leaf.typ)) })
}
