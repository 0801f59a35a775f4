package randprog

import "slices"

// outliving returns a value to keep outside all but so many loops. It refers
// to nothing that one pass of the others declares or allocates.
func (g *generator) outliving(loops int, t *typ) *node {
	defer g.keep()()
	if !t.isData() && loops < g.loops {
		g.hide(func(v *variable) bool { return v.fn == g.fn && v.loops > loops })
		g.noAlloc = true
	}
	return g.operand(t)
}

// reassign changes a reference, often under a condition. A closure never changes its
// parent's, so a slice keeps its length for the whole of any one statement.
func (g *generator) reassign(*typ) *node {
	v := pickWhere(g, g.vars, func(v *variable) bool { return !v.typ.isData() && v.writable && v.fn == g.fn })
	if v == nil {
		return nil
	}
	defer g.keep()()
	if v.typ.kind == funcKind {
		g.hide(func(v *variable) bool { return v.typ.kind == funcKind })
	}
	n := line("$ = $", v, g.outliving(v.loops, v.typ))
	if g.oneIn(2) {
		return line("if $ {\n$}", g.condition(), n)
	}
	return n
}

// referenceRules make pointers, slices, functions and interfaces alike.
func (g *generator) referenceRules() []rule {
	return []rule{
		{"reference in a variable", 16, func(t *typ) *node {
			if v := pickWhere(g, g.vars, func(v *variable) bool { return v.typ.is(t) }); v != nil {
				return src(v.name)
			}
			return nil
		}},
		{"reference chosen at run time", 5, func(t *typ) *node {
			switch {
			case g.depth < 0:
				return nil
			case g.oneIn(2):
				return g.choice(t)
			}
			table := arrayOf(2, t)
			return src("[2]($){$, $}[$]", t, g.expr(t), g.expr(t), g.index(table))
		}},
		{"reference in a struct", 1, func(t *typ) *node {
			if g.depth < 0 {
				return nil
			}
			return src("struct{ n uint32; ref $ }{$, $}.ref", t, g.operand(u32), g.expr(t))
		}},
		{"call", 4, func(t *typ) *node {
			if g.depth < 0 || g.noAlloc || t.kind == ifaceKind {
				return nil
			}
			return g.call(t)
		}},
	}
}

// allocating limits a rule to where something new may be made.
func (g *generator) allocating(build func(*typ) *node) func(*typ) *node {
	return func(t *typ) *node {
		if g.noAlloc {
			return nil
		}
		return build(t)
	}
}

func (g *generator) address(t *typ) *node {
	p := g.destination(t.elem.is)
	if p == nil {
		return nil
	}
	feature := "pointer to local"
	switch {
	case p.root.inBuffer:
		feature = "pointer to buffer"
	case p.last == structKind:
		feature = "pointer to field"
	case p.last == arrayKind || p.last == sliceKind:
		feature = "pointer to element"
	}
	return src("(&$)", p.node).with(feature)
}

func (g *generator) pointerRules() []rule {
	return []rule{
		{"address", 30, g.address},
		{"new", 1, g.allocating(func(t *typ) *node {
			switch {
			case t.elem.isComposite():
				return src("(&$)", g.literal(t.elem, g.sparseOperand))
			case g.oneIn(2):
				return src("new($)", g.expr(t.elem))
			}
			return src("new($)", t.elem)
		})},
	}
}

func (g *generator) sliceRules() []rule {
	return []rule{
		{"slice of an array", 20, func(t *typ) *node {
			a := g.destination(func(a *typ) bool { return a.isArray() && a.elem.is(t.elem) })
			if a == nil {
				return nil
			}
			n := a.of.len
			low := arrayOf(g.between(1, n-1), t.elem) // its indices are the lower bounds
			switch g.rand.IntN(4) {
			case 0:
				return src("$[:]", a.node)
			case 1:
				return src("$[$:]", a.node, g.index(a.of))
			case 2:
				return src("$[$:$:$]", a.node, g.index(low), low.len, g.between(low.len, n))
			}
			return src("$[:1+($)]", a.node, g.index(a.of))
		}},
		{"slice of a slice", 8, func(t *typ) *node {
			v := pickWhere(g, g.vars, func(v *variable) bool { return v.typ.is(t) })
			if v == nil {
				return nil
			}
			return src(pick(g, "$[$:]", "$[:1+($)]"), v, g.sliceIndex(v))
		}},
		{"slice literal", 1, g.allocating(func(t *typ) *node { return src("${$, $}", t, g.expr(t.elem), g.operand(t.elem)) })},
		{"make", 1, g.allocating(func(t *typ) *node { return src("make($, 1+$%3, 4)", t, g.expr(u32)) })},
	}
}

func (g *generator) funcRules() []rule {
	return []rule{
		{"closure", 10, g.allocating(func(*typ) *node {
			if g.helpersLeft <= 0 || g.nesting >= maxNesting {
				return nil
			}
			return src("($)", g.closure([]*typ{g.funcParam}, []*typ{g.funcResult}))
		})},
		{"function as a value", 2, func(*typ) *node {
			name := g.name("f") + "@"
			defer g.keep()()
			g.context = context{fn: &function{}, calm: true, nesting: maxNesting, depth: 1}
			x := g.local(g.funcParam, false)
			g.declare(name, src("func $($ $) $ { return $ }", name, x, x.typ, g.funcResult, g.expr(g.funcResult)))
			return src(name)
		}},
		{"method value", 4, g.allocating(func(*typ) *node {
			if t := g.interfaceType(); t != nil {
				return src("$.apply@", g.expr(pick(g, t, pick(g, g.iface.implementers...))))
			}
			return nil
		})},
	}
}

func (g *generator) funcValueCall(t *typ) *node {
	if g.calm || !slices.ContainsFunc(g.vars, func(v *variable) bool { return v.typ.kind == funcKind }) && !g.oneIn(4) {
		return nil
	}
	return src("$($($))", t, g.expr(g.funcType), g.operand(g.funcParam))
}

// An interfaceType is the program's one interface, whose method is apply.
type interfaceType struct {
	typ          *typ // nil while the methods are being written, so that they cannot call each other
	implementers []*typ
	promoted     *typ // the one among them that has the method by embedding
}

// interfaceType declares the interface when it is first needed. It returns nil if it may not be used.
func (g *generator) interfaceType() *typ {
	if g.iface != nil {
		return g.iface.typ
	}
	if g.nesting >= maxNesting {
		return nil
	}
	defer g.keep()()
	g.nesting, g.passes = maxNesting-1, maxPasses
	it := &interfaceType{}
	g.iface = it
	for _, t := range g.palette {
		if !t.declared {
			continue
		}
		if t.kind == structKind && t.fields[0].embedded {
			it.promoted = pointerTo(t)
			it.implementers = append(it.implementers, it.promoted)
			continue
		}
		t = pick(g, t, pointerTo(t))
		g.declareHelper(&helper{name: "apply@", receiver: t, params: []*typ{g.funcParam}, results: []*typ{g.funcResult}}, "")
		it.implementers = append(it.implementers, t)
	}
	g.declare("applier@", src("type applier@ interface{ apply@($) $ }", g.funcParam, g.funcResult))
	it.typ = &typ{kind: ifaceKind, name: "applier@"}
	return it.typ
}

func (g *generator) ifaceRules() []rule {
	return []rule{{"conversion to an interface", 10, g.allocating(func(t *typ) *node {
		from := pick(g, g.iface.implementers...)
		n := src("$($)", t, g.expr(from))
		if from == g.iface.promoted {
			n.with("promoted method")
		}
		return n
	})}}
}

// someInterface returns the interface if a variable has it, and otherwise only sometimes.
func (g *generator) someInterface() *typ {
	if slices.ContainsFunc(g.vars, func(v *variable) bool { return v.typ.kind == ifaceKind }) || g.oneIn(6) {
		return g.interfaceType()
	}
	return nil
}

func (g *generator) interfaceCall(t *typ) *node {
	if g.calm {
		return nil
	}
	if it := g.someInterface(); it != nil {
		return src("$($.apply@($))", t, g.expr(it), g.operand(g.funcParam))
	}
	return nil
}

// dynamicRules make statements about what a GPU does not have.
func (g *generator) dynamicRules() []rule {
	return []rule{
		{"type assertion", 6, func(*typ) *node {
			it := g.someInterface()
			if it == nil {
				return nil
			}
			defer g.keep()()
			x := g.expr(it)
			t := pick(g, g.iface.implementers...)
			v := g.local(t, t.isData())
			return line("if $, ok := ($).($); ok {\n$$}", v, x, t, g.observe(v), g.block())
		}},
		{"type switch", 6, func(*typ) *node {
			if it := g.someInterface(); it != nil {
				return g.typeSwitch(g.expr(it), g.iface.implementers)
			}
			return nil
		}},
		{"type switch on any", 2, func(*typ) *node {
			a, b := g.dataType(), g.dataType()
			return g.typeSwitch(src("choose@[any]($, $, $)", g.expr(boolean), g.calmly(a), g.calmly(b)), []*typ{a, b, g.dataType()})
		}},
		{"nil pointer", 2, func(*typ) *node {
			defer g.keep()()
			t := pointerTo(g.dataType())
			set, value := g.condition(), g.expr(t)
			p := g.local(t, false)
			return line("{\nvar $ $\nif $ {\n$ = $\n}\nif $ != nil {\n$$}\n}", p, t, set, p, value, p, g.observe(p), g.block())
		}},
		{"defer", 5, func(*typ) *node {
			if g.loops > 0 {
				return nil
			}
			t := g.dataType()
			if g.oneIn(3) {
				return line("defer exchange@($, $)", g.expr(pointerTo(t)), g.operand(t))
			}
			return line("defer $($)", g.closure([]*typ{t}, nil), g.operand(t))
		}},
		{"append", 3, g.appending},
	}
}

func (g *generator) typeSwitch(x *node, types []*typ) *node {
	defer g.keep()()
	label, name := g.addTarget(switchTarget, ""), g.name("v")
	var clauses []*node
	for i, t := range types {
		if slices.ContainsFunc(types[:i], t.is) || g.oneIn(4) {
			continue
		}
		restore := g.keep()
		v := g.add(&variable{name: name, typ: t, writable: t.isData()})
		clauses = append(clauses, optional("case $:\n$$", t, g.observe(v), g.arm()))
		restore()
	}
	return line("$:\nswitch $ := ($).(type) {\n$default:\n_ = $\n$}", label, name, x, join("", clauses), name, g.block())
}

// appending fills a slice, never past its capacity, and then uses it.
func (g *generator) appending(*typ) *node {
	defer g.keep()()
	t := g.typeWhere((*typ).isArray)
	start := src("make([]$, 0, $)", t.elem, t.len)
	if a := g.destination(t.is); a != nil && g.oneIn(2) {
		start = src("$[:0]", a.node)
	}
	s := g.name("v")
	first := g.operand(t.elem)
	g.loops++
	more := line("for range $ {\nif $ {\n$ = append($, $)\n}\n}", t.len-1, g.condition(), s, s, g.expr(t.elem))
	g.loops--
	v := g.add(&variable{name: s, typ: sliceOf(t.elem)})
	return line("{\n$ := append($, $)\n$$$}", s, start, first, more, g.observe(v), g.block())
}
