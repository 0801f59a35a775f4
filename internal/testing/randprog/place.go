package randprog

import (
	"math/bits"
	"slices"
)

// A variable is a name, or a fixed expression, that is in scope.
type variable struct {
	name     string
	typ      *typ
	writable bool // what a pointer or slice refers to always is
	inBuffer bool
	bound    int  // if not 0, the value is at least 0 and below this
	nonzero  bool // a fit divisor
	fn       *function
	loops    int // around its declaration
}

func (g *generator) add(v *variable) *variable {
	v.fn, v.loops = g.fn, g.loops
	g.vars = append(slices.Clip(g.vars), v)
	return v
}

// local adds a variable with a new name.
func (g *generator) local(t *typ, writable bool) *variable {
	return g.add(&variable{name: g.name("v"), typ: t, writable: writable})
}

func (v *variable) String() string { return v.name }

// hide takes variables out of scope.
func (g *generator) hide(unwanted func(*variable) bool) {
	g.vars = slices.DeleteFunc(slices.Clone(g.vars), unwanted)
}

// A place is a variable or a part of one.
type place struct {
	*node
	of   *typ
	root *variable
	last kind // of what the last step went through; boolKind if there was none
}

// place returns one of a wanted type, or nil if there is none.
func (g *generator) place(want func(*typ) bool, write bool) *place {
	v := pickWhere(g, g.vars, func(v *variable) bool {
		if !v.typ.isData() {
			return v.typ.elem != nil && v.typ.elem.holds(want)
		}
		return (!write || v.writable && v.typ != counter) && v.typ.holds(want)
	})
	if v == nil {
		return nil
	}
	return g.within(v, want)
}

// within returns a part of v, which must hold a wanted type.
func (g *generator) within(v *variable, want func(*typ) bool) *place {
	p := &place{node: src(v.name), of: v.typ, root: v}
	holds := func(t *typ) bool { return t.holds(want) }
	for !p.of.isData() || !want(p.of) || slices.ContainsFunc(p.of.parts(), holds) && g.oneIn(2) {
		t := p.of
		p.of, p.last = t.elem, t.kind
		switch t.kind {
		case pointerKind:
			if t.elem.isScalar() || want(t.elem) || g.oneIn(4) {
				p.node = src("(*$)", p.node)
			}
		case sliceKind:
			p.node = src("$[$]", v, g.sliceIndex(v))
		case arrayKind:
			p.node = src("$[$]", p.node, g.index(t))
		case structKind:
			f := pick(g, t.fields...)
			for f.isBlank() || !holds(f.typ) {
				f = pick(g, t.fields...)
			}
			if p.of = f.typ; f.embedded && !want(f.typ) && g.oneIn(2) {
				p.with("promoted field")
			} else {
				p.node = src("$.$", p.node, f.name)
			}
		}
	}
	return p
}

// destination returns a writable place of a wanted type, or nil.
func (g *generator) destination(want func(*typ) bool) *place {
	p := g.place(want, true)
	if p != nil && p.root.fn != g.fn {
		p.with("write to captured variable")
	}
	return p
}

// index returns an index that is within the array type t.
func (g *generator) index(t *typ) *node {
	defer g.keep()()
	g.depth--
	n := src("$", g.rand.IntN(t.len))
	if g.depth >= -1 {
		n = g.apply(indices, t)
	}
	n.role = subscript
	return n
}

func (g *generator) sliceIndex(s *variable) *node {
	defer g.keep()()
	g.depth--
	var n *node
	switch {
	case g.depth < -1 || g.oneIn(4):
		n = pick(g, src("0"), src("len($)-1", s), src("len($)/2", s))
	case g.oneIn(2):
		n = src("$ % uint32(len($))", g.expr(u32), s)
	default:
		n = src("min(int($), len($)-1)", g.expr(u8), s)
	}
	n.role = subscript
	return n
}

func (g *generator) indexRules() []rule {
	signed := func() *typ {
		if t := g.intType(); t.signed {
			return t
		}
		return i32
	}
	return []rule{
		{"constant index", 6, func(t *typ) *node { return src("$", g.rand.IntN(t.len)) }},
		{"index known to be in range", 12, func(t *typ) *node {
			v := pickWhere(g, g.vars, func(v *variable) bool { return v.bound > 0 && v.bound <= t.len })
			if v == nil {
				return nil
			}
			return pick(g, src(v.name), src("$ - $", t.len-1, v), src("$ + $", v, t.len-v.bound), src("($ + 1) % $", v, t.len))
		}},
		{"index by mask", 2, func(t *typ) *node { return src("$ & $", g.expr(g.intType()), t.len-1) }},
		{"index by %", 2, func(t *typ) *node { return src("$ % $", g.expr(g.unsignedType()), t.len) }},
		{"index by signed %", 1, func(t *typ) *node { return src("($ % $ + $) % $", g.expr(signed()), t.len, t.len, t.len) }},
		{"index by min", 2, func(t *typ) *node { return src("min($, $)", g.expr(g.unsignedType()), t.len-1) }},
		{"index by min and max", 1, func(t *typ) *node { return src("max(min($, $), 0)", g.expr(signed()), t.len-1) }},
		{"index by shift", 1, func(t *typ) *node {
			u := g.unsignedType()
			return src("$ >> $", g.expr(u), u.bits+1-bits.Len(uint(t.len)))
		}},
	}
}

// observeSince folds the variables from g.vars[first] on into the trace, so that they matter.
func (g *generator) observeSince(first int) (list []*node) {
	for _, v := range g.vars[first:] {
		if v.typ.holds((*typ).isScalar) {
			list = append(list, g.observe(v))
		}
	}
	return list
}

func (g *generator) observe(v *variable) *node {
	defer g.keep()()
	g.depth = -1
	sum := g.word(g.within(v, (*typ).isScalar))
	for k := 3; !v.typ.isScalar() && k <= 5; k += 2 {
		sum = src("$ + $*$", sum, k, g.word(g.within(v, (*typ).isScalar)))
	}
	return g.record(sum)
}

// word returns a uint32 that depends on all of a scalar.
func (g *generator) word(p *place) *node {
	var n *node
	switch {
	case p.of.kind == boolKind:
		n = src("choose@[uint32]($, 1, 2)", p.node)
	case p.of.kind == floatKind:
		n = src("uint32(int32($ * 16))", p.node) // those in buffers are sixteenths
	case p.of.bits == 64:
		n = src("uint32($ ^ $>>32)", p.node, p.node)
	default:
		n = src("uint32($)", p.node)
	}
	n.typ = u32
	return n
}

// record folds a uint32 into the trace.
func (g *generator) record(n *node) *node { return line("$ = $*31 + $", g.fn.trace, g.fn.trace, n) }
