package randprog

import "strconv"

// maxTrips is the most passes that a loop makes, unless it ranges over something longer.
const maxTrips = 4

// loop returns a labelled loop. Its header adds the loop's variables, and returns all up to the body.
func (g *generator) loop(kind targetKind, header func() *node) *node {
	if g.passes*maxTrips > maxPasses {
		return nil
	}
	defer g.keep()()
	g.loops++
	g.passes *= maxTrips
	first := len(g.vars)
	head := header()
	if head == nil {
		return nil
	}
	seen := join("", g.observeSince(first))
	label := g.addTarget(kind, "")
	return line("$:\n$$$}", label, head, seen, g.block())
}

// counter adds a variable that the body may not change, with values from 0 to below bound.
func (g *generator) counter(t *typ, bound int) *variable {
	v := g.local(t, false)
	v.bound = bound
	return v
}

func (g *generator) loopRules() []rule {
	loop := func(header func() *node) func(*typ) *node {
		return func(*typ) *node { return g.loop(loopTarget, header) }
	}
	// counting makes a loop whose counter is declared before it, and stepped first thing in the body.
	counting := func(header string) func(*typ) *node {
		return func(*typ) *node {
			defer g.keep()()
			n, trips := g.counter(counter, maxTrips+1), g.between(1, maxTrips)
			body := g.loop(loopTarget, func() *node { return src(header, n, trips, src("($ || $ == 0)", g.expr(boolean), n), n) })
			if body == nil {
				return nil
			}
			return line("{\n$ := 0\n$$}", n, body, g.observe(n))
		}
	}
	return []rule{
		{"for with three clauses", 6, loop(func() *node {
			t, trips := pick(g, counter, g.intType()), g.between(2, maxTrips)
			limit := src("$", trips)
			if g.oneIn(2) {
				limit = src("$($ % $)", t, g.expr(u32), trips+1)
			}
			i := g.counter(t, trips)
			if g.oneIn(4) {
				return src("for $ := $(0); $ <= $; $ += $ {\n", i, t, i, trips-1, i, g.between(1, 2))
			}
			return src("for $ := $(0); $ < ($); $++ {\n", i, t, i, limit, i)
		})},
		{"for that counts down", 2, loop(func() *node {
			trips := g.between(2, maxTrips)
			i := g.counter(pick(g, counter, i8, u32), trips)
			if i.typ.signed {
				return src("for $ := $($); $ >= 0; $-- {\n", i, i.typ, trips-1, i, i)
			}
			return src("for $ := $($); $ < $; $-- {\n", i, i.typ, trips-1, i, trips, i) // it ends by wrapping
		})},
		{"for that swaps in its last clause", 2, loop(func() *node {
			t := g.dataType()
			x, y := g.expr(t), g.operand(t)
			i, a, b := g.counter(counter, 3), g.local(t, true), g.local(t, true)
			return src("for $, $, $ := 0, ($), ($); $ < 3; $, $, $ = $+1, $, $ {\n", i, a, b, x, y, i, i, a, b, i, b, a)
		})},
		{"for with a condition", 3, counting("for $ < $ && $ {\n$++\n")},
		{"for without a condition", 3, counting("for {\nif $ >= $ || !$ {\nbreak\n}\n$++\n")},
		{"range over an integer", 5, loop(func() *node {
			if trips := g.between(1, maxTrips); g.oneIn(3) {
				return src("for range $ {\n", trips)
			} else if g.oneIn(2) {
				return src("for $ := range $ {\n", g.counter(counter, trips), trips)
			}
			t := g.intType()
			return g.rangeOver(src("$ % $", g.expr(t), maxTrips+1), g.counter(t, maxTrips))
		})},
		{"range over an array", 4, loop(func() *node {
			t := g.typeWhere((*typ).isArray)
			return g.rangeOver(g.expr(pick(g, t, t, pointerTo(t))), g.counter(counter, t.len), g.local(t.elem, true))
		})},
		{"range over a slice", 3, loop(func() *node {
			t := g.typeWhere((*typ).isArray).elem
			return g.rangeOver(src("$[$:]", g.expr(sliceOf(t)), g.rand.IntN(2)), g.local(counter, false), g.local(t, true))
		})},
		{"range over a buffer", 1, loop(func() *node {
			if !g.fn.inputs {
				return nil
			}
			return g.rangeOver(src("r.In[i : i+$%4]", g.expr(u32)), g.counter(counter, 3), g.local(u32, true))
		})},
		{"range over a string", 1, loop(func() *node {
			return g.rangeOver(src(strconv.Quote(pick(g, texts...))), g.local(counter, false), g.local(i32, true))
		})},
		{"range over a generic function", 2, func(*typ) *node {
			return g.loop(iteratorTarget, func() *node {
				t := g.typeWhere((*typ).isArray).elem
				return g.rangeOver(src("backward@($)", g.expr(sliceOf(t))), g.local(counter, false), g.local(t, true))
			})
		}},
		{"range over a function", 3, func(*typ) *node {
			return g.loop(iteratorTarget, func() *node {
				t := g.dataType()
				return g.rangeOver(g.iterator(t), g.local(t, true))
			})
		}},
		{"goto backward", 3, func(*typ) *node {
			if g.passes*maxTrips > maxPasses {
				return nil
			}
			defer g.keep()()
			n := g.counter(counter, maxTrips)
			g.loops++
			g.passes *= maxTrips
			guard := n.name + " < 3"
			label := g.addTarget(gotoTarget, guard)
			return line("{\n$ := 0\n$:\n$++\n{\n$}\n$}", n, label, n, g.block(), line("if $ && $ {\ngoto $\n}", guard, g.condition(), label))
		}},
	}
}

func (g *generator) rangeOver(x *node, vars ...*variable) *node {
	var names []*node
	for _, v := range vars {
		names = append(names, src(v.name))
	}
	return src("for $ := range ($) {\n$", join(", ", names), x, line("_ = $", vars[0]))
}

// iterator returns a function literal to range over.
func (g *generator) iterator(t *typ) *node {
	defer g.keep()()
	g.enterClosure(nil)
	yield := g.name("yield")
	first := line("if !$($) {\nreturn\n}", yield, g.operand(t))
	after := g.block()
	i := g.counter(counter, 2)
	g.loops++
	return src("func($ func($) bool) {\n$for $ := range 2 {\n_ = $\nif $ && !$($) {\nreturn\n}\n}\n$}",
		yield, t, first, i, i, g.condition(), yield, g.expr(t), after)
}
