package randprog

import "slices"

func (g *generator) statement() *node {
	g.statementsLeft--
	calm := g.calm
	defer func() { g.calm = calm }()
	g.calm, g.depth, g.noAlloc = g.oneIn(4), exprDepth, false
	if g.statementsLeft > 0 && g.nesting < maxNesting && g.rand.IntN(5) < 2 {
		return g.apply(nestingStatements, nil)
	}
	return g.apply(simpleStatements, nil)
}

// statements returns a few, whose variables stay in scope.
func (g *generator) statements() *node {
	first := len(g.vars)
	list := []*node{g.statement()}
	for g.statementsLeft > 0 && len(list) < 4 && g.oneIn(2) {
		list = append(list, g.statement())
	}
	if len(g.targets) > 0 && g.oneIn(3) {
		list = append(list, line("if $ {\n$}", g.condition(), g.jump()))
	}
	return join("", append(list, g.observeSince(first)...))
}

// block returns the inside of a pair of braces.
func (g *generator) block() *node {
	defer g.keep()()
	g.nesting++
	return g.statements()
}

// condition is in parentheses, without which a composite literal cannot stand in a header.
func (g *generator) condition() *node { return src("($)", g.expr(boolean)) }

// define declares a variable.
func (g *generator) define(t *typ) *node {
	value := g.operand(t)
	v := g.local(t, t.isData() || g.oneIn(2))
	if t.isData() && g.oneIn(8) {
		return line("var $ $\n$", v, t, line("_ = $", v))
	}
	return line("$ := $\n$", v, value, line("_ = $", v))
}

func (g *generator) simpleRules() []rule {
	data := func(t *typ) bool { return t.isData() }
	return []rule{
		{"declaration", 10, func(*typ) *node { return g.define(g.dataType()) }},
		{"declaration of a reference", 7, func(*typ) *node { return g.define(g.referenceType()) }},
		{"assignment", 14, func(*typ) *node {
			if p := g.destination(data); p != nil {
				return line("$ = $", p.node, g.operand(p.of))
			}
			return nil
		}},
		{"assignment with an operator", 12, func(*typ) *node {
			p, op := g.destination((*typ).isInt), pick(g, arithmetic...)
			if p == nil {
				return nil
			} else if g.oneIn(5) {
				return line("$$", p.node, pick(g, "++", "--"))
			}
			return counted(line("$ $= $", p.node, op, g.rightOperand(op, p.of)), op, p.of)
		}},
		{"parallel assignment", 4, func(*typ) *node {
			if p, q := g.destination(data), g.destination(data); p != nil {
				return line("$, $ = $, $", p.node, q.node, g.operand(p.of), g.operand(q.of))
			}
			return nil
		}},
		{"swap", 2, func(*typ) *node { return g.swap(data) }},
		{"swap in a loop", 5, func(*typ) *node {
			if g.loops == 0 {
				return nil
			}
			return g.swap((*typ).isScalar)
		}},
		{"trace", 8, func(*typ) *node { return g.record(src("uint32($)", g.expr(g.intType()))) }},
		{"assignment of a reference", 8, g.reassign},
		{"several results", 3, g.multipleCall},
		{"early return", 2, func(*typ) *node {
			if g.nesting == 0 {
				return nil
			}
			return line("if $ {\n$}", g.condition(), g.ret())
		}},
		{"copy", 2, func(*typ) *node {
			t := sliceOf(g.typeWhere((*typ).isArray).elem)
			return g.record(src("uint32(copy($, $[$:]))", g.expr(t), g.expr(t), g.rand.IntN(2)))
		}},
		{"clear", 1, func(*typ) *node {
			return line("clear($[$:])", g.expr(sliceOf(g.typeWhere((*typ).isArray).elem)), g.rand.IntN(2))
		}},
	}
}

func (g *generator) swap(want func(*typ) bool) *node {
	defer g.keep()()
	g.calm = true
	p := g.destination(want)
	if p == nil {
		return nil
	}
	q, r := g.destination(p.of.is), g.destination(p.of.is)
	if p.of.isInt() && g.oneIn(2) {
		return line("$, $ = $, $+$", p.node, q.node, q.node, p.node, q.node)
	} else if g.oneIn(3) {
		return line("$, $, $ = $, $, $", p.node, q.node, r.node, q.node, r.node, p.node)
	}
	return line("$, $ = $, $", p.node, q.node, q.node, p.node)
}

// A target is where a jump may go.
type target struct {
	label string
	kind  targetKind
	guard string // of a goto that goes back: what keeps the loop short
}

type targetKind int

const (
	switchTarget targetKind = iota
	loopTarget
	iteratorTarget
	gotoTarget
)

func (g *generator) addTarget(kind targetKind, guard string) string {
	label := g.name("L")
	g.targets = append(slices.Clip(g.targets), target{label, kind, guard})
	return label
}

// jump returns a break, continue or goto. There must be a target.
func (g *generator) jump() *node {
	at := g.rand.IntN(len(g.targets))
	t, word := g.targets[at], pick(g, "break", "continue")
	switch {
	case t.guard != "":
		return line("if $ {\ngoto $\n}", t.guard, t.label)
	case t.kind == gotoTarget:
		return line("goto $", t.label)
	case t.kind == switchTarget:
		word = "break"
	}
	n := line("$ $", word, t.label).with("labelled " + word)
	takes := func(inner target) bool {
		return inner.kind != gotoTarget && (inner.kind != switchTarget || word == "break")
	}
	if !slices.ContainsFunc(g.targets[at+1:], takes) && !g.oneIn(4) {
		n = line(word).with(word)
	}
	if t.kind == iteratorTarget && word == "break" {
		n.with("break out of range over function")
	}
	return n
}

// arm is a block that may end in a jump.
func (g *generator) arm() *node {
	if len(g.targets) > 0 && g.oneIn(3) {
		return src("$$", g.block(), g.jump())
	} else if g.nesting > 0 && g.oneIn(10) {
		return src("$$", g.block(), line("$", g.ret()))
	}
	return g.block()
}

// optional is text that the shrinker may leave out, within a statement.
func optional(format string, args ...any) *node {
	n := src(format, args...)
	n.role = removable
	return n
}

func (g *generator) branchRules() []rule {
	return []rule{
		{"if", 14, func(*typ) *node {
			parts := []*node{src("if $ {\n$}", g.condition(), g.arm())}
			if g.oneIn(4) {
				parts = append(parts, optional(" else if $ {\n$}", g.condition(), g.arm()))
			}
			if g.oneIn(2) {
				parts = append(parts, optional(" else {\n$}", g.arm()).with("else"))
			}
			return line("$", join("", parts))
		}},
		{"index guarded by a condition", 5, g.guardedIndex},
		{"divisor guarded by a condition", 2, func(*typ) *node {
			defer g.keep()()
			t := g.intType()
			value, left := g.expr(t), g.expr(t)
			d := g.local(t, false)
			d.nonzero = true
			return line("if $ := ($); $ != 0 {\n$$}", d, value, d, g.record(src("uint32($ $ $)", left, pick(g, "/", "%"), d)), g.block())
		}},
		{"switch", 6, func(*typ) *node {
			t := g.intType()
			tag, values := src("($ $)", g.expr(t), pick(g, "& 7", "% 5", "& 3")), g.rand.Perm(6)
			return g.switchOn(tag, func(i int) *node {
				if g.oneIn(3) {
					return src("$, $", values[i], values[i+3])
				} else if g.oneIn(6) {
					return g.expr(t)
				}
				return src("$", values[i])
			})
		}},
		{"switch without a tag", 3, func(*typ) *node {
			return g.switchOn(src(""), func(int) *node { return g.expr(boolean) })
		}},
		{"goto forward", 3, func(*typ) *node {
			defer g.keep()()
			label := g.addTarget(gotoTarget, "")
			return line("{\n{\n$}\n$\n{\n$}\n$:\n}", g.block(), line("if $ {\ngoto $\n}", g.condition(), label), g.block(), label)
		}},
	}
}

func (g *generator) switchOn(tag *node, value func(i int) *node) *node {
	defer g.keep()()
	label := g.addTarget(switchTarget, "")
	cases := g.between(1, 3)
	var heads []*node
	for i := range cases {
		heads = append(heads, src("case $", value(i)))
	}
	if !g.oneIn(3) {
		heads = slices.Insert(heads, g.between(0, cases), src("default"))
	}
	var clauses []*node
	for i, head := range heads {
		if i+1 < len(heads) && g.oneIn(3) {
			clauses = append(clauses, optional("$:\n$$", head, g.block(), line("fallthrough").with("fallthrough")))
		} else {
			clauses = append(clauses, optional("$:\n$", head, g.arm()))
		}
	}
	return line("$:\nswitch $ {\n$}", label, tag, join("", clauses))
}

// guardedIndex uses an index that only a condition keeps in range.
func (g *generator) guardedIndex(*typ) *node {
	defer g.keep()()
	a, t := g.destination((*typ).isArray), g.intType()
	if a == nil {
		return nil
	}
	n := a.of.len
	value, stored := src("($ $)", g.expr(t), pick(g, "", "% 8", "% 8 - 1", "& 7")), g.operand(a.of.elem)
	i := g.local(t, false)
	i.bound = n
	body := src("$$", line("$[$] = $", a.node, i, stored), g.block())
	switch g.rand.IntN(3) {
	case 0:
		return line("if $ := $; $ < 0 || $ > $ {\n} else {\n$}", i, value, i, i, n-1, body)
	case 1:
		return line("if $ := $; uint64($) < $ {\n$}", i, value, i, n, body)
	}
	return line("if $ := $; 0 <= $ && $ < $ {\n$}", i, value, i, i, n, body)
}
