package randprog

import "slices"

// A function is the one being written.
type function struct {
	trace    string // the uint32 that sums up the path taken and the values seen
	ownTrace bool   // the trace is a local, and leaves in the first result
	leave    string // what runs before a return
	inputs   bool   // the resources are in scope
	results  []*typ
	named    bool
}

// A helper is a top-level function or method.
type helper struct {
	name     string
	receiver *typ
	traced   bool // its first parameter points to the caller's trace
	params   []*typ
	results  []*typ
	passes   int // how often it was meant to be called
}

func (h *helper) writes() bool {
	return h.traced || h.receiver != nil && !h.receiver.isData() ||
		slices.ContainsFunc(h.params, func(t *typ) bool { return !t.isData() })
}

func (g *generator) ret() *node {
	var values []*node
	for _, t := range g.fn.results {
		values = append(values, g.outliving(0, t))
	}
	var n *node
	switch {
	case g.fn.named && !g.fn.ownTrace && g.oneIn(2):
		n = src("return\n").with("bare return")
	case g.fn.ownTrace:
		n = src("return $($) ^ $\n", g.fn.results[0], g.fn.trace, join(", ", values))
	default:
		n = src("$return $\n", g.fn.leave, join(", ", values))
	}
	if slices.ContainsFunc(g.targets, func(t target) bool { return t.kind == iteratorTarget }) {
		n.with("return out of range over function")
	}
	return n
}

// signature adds the parameters and named results of g.fn, and returns all that follows its name.
func (g *generator) signature(first []*node, params []*typ) *node {
	for _, t := range params {
		first = append(first, src("$ $", g.local(t, t.isData()), t))
	}
	var results []*node
	g.fn.named = len(g.fn.results) > 0 && g.fn.results[len(g.fn.results)-1].isData() && g.oneIn(3)
	for _, t := range g.fn.results {
		if g.fn.named {
			results = append(results, src("$ $", g.local(t, true), t).with("named results"))
		} else {
			results = append(results, src(t.name))
		}
	}
	return src("($) ($)", join(", ", first), join(", ", results))
}

func (g *generator) body() *node {
	start := ""
	if g.fn.ownTrace {
		start = g.fn.trace + " := uint32(1)\n"
	}
	list := g.statements()
	g.depth = exprDepth
	return src("{\n$$$}", start, list, g.ret())
}

// declareHelper writes h, with what stands between its name and its parameters.
func (g *generator) declareHelper(h *helper, typeParams string) {
	defer g.keep()()
	g.helpersLeft--
	h.passes = g.passes
	fn := &function{trace: g.name("h"), ownTrace: !h.traced, results: h.results}
	g.context = context{fn: fn, nesting: g.nesting + 1, passes: g.passes, depth: exprDepth}
	var first []*node
	if h.traced {
		first = append(first, src("$ *uint32", fn.trace))
		fn.trace = "(*" + fn.trace + ")"
	}
	receiver := src("")
	if t := h.receiver; t != nil {
		receiver = src("($ $) ", g.local(t, t.isData()), t).with(map[bool]string{true: "value method", false: "pointer method"}[t.isData()])
	}
	g.declare(h.name, src("func $$$$ $", receiver, h.name, typeParams, g.signature(first, h.params), g.body()))
}

// helperFor returns an old or new helper with these results, or nil.
func (g *generator) helperFor(results ...*typ) *helper {
	old := pickWhere(g, g.helpers, func(h *helper) bool {
		return slices.EqualFunc(h.results, results, (*typ).is) && g.passes <= h.passes*maxTrips && !(g.calm && h.writes())
	})
	last := results[len(results)-1]
	if old != nil && !g.oneIn(4) || g.helpersLeft <= 0 || g.nesting >= maxNesting || g.statementsLeft <= 0 ||
		last.holds(typeParam.is) || g.calm && !results[0].isInt() {
		return old
	}
	h := &helper{name: g.name("f") + "@", results: results, traced: !results[0].isInt() || !g.calm && g.oneIn(3)}
	if last.kind == pointerKind || last.kind == sliceKind {
		h.params = append(h.params, last) // something to return from within a loop
	}
	for range g.between(1, 3) {
		t := g.dataType()
		if !g.calm && g.oneIn(2) {
			t = g.referenceType()
		}
		if t.kind == funcKind && last.kind == funcKind {
			continue // a function could be wrapped again and again
		}
		h.params = append(h.params, t)
		if t.kind == pointerKind && g.oneIn(2) {
			h.params = append(h.params, t) // the two may be the same
		}
	}
	if g.oneIn(3) {
		if h.receiver = g.typeWhere(func(t *typ) bool { return t.declared }); !g.calm && g.oneIn(2) {
			h.receiver = pointerTo(h.receiver)
		}
	}
	g.declareHelper(h, "")
	g.helpers = append(g.helpers, h)
	return h
}

var (
	argumentFeatures = map[kind]string{pointerKind: "pointer argument", sliceKind: "slice argument", funcKind: "function argument", ifaceKind: "interface argument"}
	resultFeatures   = map[kind]string{pointerKind: "returned pointer", sliceKind: "returned slice", funcKind: "returned closure"}
)

func (g *generator) callOf(h *helper) *node {
	defer g.keep()()
	var args []*node
	var features []string
	if h.traced {
		args = append(args, src("&$", g.fn.trace))
	}
	for _, t := range h.params {
		args = append(args, g.operand(t))
		if !t.isData() {
			features = append(features, argumentFeatures[t.kind])
		}
	}
	if t := h.results[0]; !t.isData() {
		features = append(features, resultFeatures[t.kind])
	}
	callee := src(h.name)
	if t := h.receiver; t != nil {
		callee = src("$.$", g.expr(t), h.name)
		if t.kind == pointerKind && g.oneIn(2) {
			if p := g.destination(t.elem.is); p != nil {
				callee = src("$.$", p.node, h.name) // the address is implied
			}
		}
	}
	return src("$($)", callee, join(", ", args)).with(features...)
}

func (g *generator) call(t *typ) *node {
	if h := g.helperFor(t); h != nil {
		return g.callOf(h)
	}
	return nil
}

func (g *generator) multipleCall(*typ) *node {
	h := g.helperFor(g.intType(), g.dataType())
	if h == nil {
		return nil
	}
	call := g.callOf(h)
	if p, q := g.destination(h.results[0].is), g.destination(h.results[1].is); p != nil && q != nil && g.oneIn(2) {
		return line("$, $ = $", p.node, q.node, call)
	}
	a, b := g.local(h.results[0], true), g.local(h.results[1], true)
	return line("$, $ := $\n$", a, b, call, line("_, _ = $, $", a, b))
}

// genericCall makes a generic function, and calls it with two types.
func (g *generator) genericCall(t *typ) *node {
	if g.helpersLeft <= 0 || g.nesting >= maxNesting {
		return nil
	}
	h := &helper{name: g.name("f") + "@", params: []*typ{typeParam, typeParam}, results: []*typ{typeParam}}
	g.declareHelper(h, "[T integer@]")
	u := g.intType()
	return src("$($, $($($, $)))", h.name, g.expr(t), t, h.name, g.expr(u), g.operand(u))
}

// enterClosure starts a function literal, which shares its parent's trace.
func (g *generator) enterClosure(results []*typ) {
	// A closure that saw a function variable that changes could end up calling itself.
	g.hide(func(v *variable) bool { return v.typ.kind == funcKind && v.writable })
	fn := &function{trace: g.fn.trace, inputs: g.fn.inputs, results: results}
	g.context = context{vars: g.vars, fn: fn, nesting: g.nesting + 1, passes: max(g.passes, maxPasses/maxTrips), depth: exprDepth}
}

func (g *generator) closure(params, results []*typ) *node {
	defer g.keep()()
	g.helpersLeft--
	g.enterClosure(results)
	return src("func$ $", g.signature(nil, params), g.body())
}
