package randprog

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// Limits on a program's size and running time.
const (
	statementFuel = 26 // statements, after which blocks hold only simple ones
	helperFuel    = 5  // random functions and closures
	maxNesting    = 4
	maxPasses     = 64 // how often a statement may run in one call of its function
	exprDepth     = 2
)

type generator struct {
	rand  *rand.Rand
	rules map[ruleSet][]rule
	decls []decl
	names int

	palette               []*typ
	funcType              *typ // the one type of function values, and of the interface's method
	funcParam, funcResult *typ
	iface                 *interfaceType
	helpers               []*helper // finished ones, so that none can reach itself

	statementsLeft, helpersLeft int
	context
}

// A context is what holds at one point of a program. Functions that change it put it back.
type context struct {
	vars    []*variable
	fn      *function
	targets []target // of break, continue and goto, innermost last
	nesting int      // of blocks, through calls too
	loops   int      // around this point, in this function
	passes  int      // how often this point may run
	depth   int      // operators that may still nest
	calm    bool     // no call that writes
	noAlloc bool     // the value outlives this pass of a loop, so it may not refer to anything new
}

// keep returns what restores the context.
func (g *generator) keep() func() {
	saved := g.context
	return func() { g.context = saved }
}

// A rule makes one form of statement, or of expression of type t. It returns nil where it does not apply.
type rule struct {
	feature string
	weight  int
	build   func(t *typ) *node
}

type ruleSet int

const (
	simpleStatements ruleSet = iota
	nestingStatements
	layoutStatements
	indices
	intExprs
	boolExprs
	floatExprs
	compositeExprs
	pointerExprs
	sliceExprs
	funcExprs
	ifaceExprs
)

func newGenerator(seed uint64) *generator {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0x5eed)), statementsLeft: statementFuel, helpersLeft: helperFuel}
	g.context = context{passes: 1, depth: exprDepth}
	g.rules = map[ruleSet][]rule{
		simpleStatements:  g.simpleRules(),
		nestingStatements: slices.Concat(g.branchRules(), g.loopRules(), g.dynamicRules()),
		layoutStatements:  g.layoutRules(),
		indices:           g.indexRules(),
		intExprs:          slices.Concat(g.dataRules(), g.intRules()),
		boolExprs:         slices.Concat(g.dataRules(), g.boolRules()),
		floatExprs:        slices.Concat(g.dataRules(), g.floatRules()),
		compositeExprs:    slices.Concat(g.dataRules(), g.compositeRules()),
		pointerExprs:      slices.Concat(g.referenceRules(), g.pointerRules()),
		sliceExprs:        slices.Concat(g.referenceRules(), g.sliceRules()),
		funcExprs:         slices.Concat(g.referenceRules(), g.funcRules()),
		ifaceExprs:        slices.Concat(g.referenceRules(), g.ifaceRules()),
	}
	return g
}

// apply tries rules at random until one applies.
func (g *generator) apply(set ruleSet, t *typ) *node {
	total := 0
	for _, r := range g.rules[set] {
		total += r.weight
	}
	for {
		at := g.rand.IntN(total)
		for _, r := range g.rules[set] {
			if at -= r.weight; at < 0 {
				if n := r.build(t); n != nil {
					return n.with(r.feature)
				}
				break
			}
		}
	}
}

func (g *generator) oneIn(n int) bool       { return g.rand.IntN(n) == 0 }
func (g *generator) between(lo, hi int) int { return lo + g.rand.IntN(hi-lo+1) }

func pick[T any](g *generator, list ...T) T { return list[g.rand.IntN(len(list))] }

// pickWhere returns a wanted member of list, or nil.
func pickWhere[T any](g *generator, list []*T, want func(*T) bool) *T {
	list = slices.DeleteFunc(slices.Clone(list), func(x *T) bool { return !want(x) })
	if len(list) == 0 {
		return nil
	}
	return pick(g, list...)
}

// name returns one that the program has not used, so that nothing is ever shadowed.
func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) declare(name string, n *node) { g.decls = append(g.decls, decl{name, n}) }

const entryFormat = `//case:tolerance 0 0
//shader:compute $
func Shader@(r *Resources@, id gpu.Invocation) {
i := id.Global.X
_ = i
$}`

// entry makes a program that tries the language.
func (g *generator) entry(withLibraries bool) {
	g.choosePalette()
	g.declareLibrary()
	// Floats stay out of the results, because a GPU need not keep the sign of zero.
	exact := func(t *typ) bool { return !t.holds(f32.is) }
	fields := []field{{name: "Trace", typ: u32}}
	for range 3 {
		fields = append(fields, field{name: g.name("F"), typ: g.typeWhere(exact)})
	}
	g.declare("Resources@", src("type Resources@ struct {\nIn []uint32\nWide []uint64\nWords []uint32 $\nOut []$ $\n}",
		writableTag, g.declareStruct("Cell@", fields), writableTag))

	g.fn = &function{trace: "r.Out[i].Trace", inputs: true}
	var start, end []*node
	if g.oneIn(2) {
		g.fn.trace, g.fn.leave = "h", "r.Out[i].Trace = h\n"
		start, end = append(start, src("h := i\n")), append(end, src(g.fn.leave))
	}
	g.add(&variable{name: "i", typ: u32, bound: invocations})
	for _, f := range fields[1:] {
		g.add(&variable{name: "r.Out[i]." + f.name, typ: f.typ, writable: true, inBuffer: true})
	}
	if own := elements / invocations; g.oneIn(2) {
		start = append(start, line("words := r.Words[i*$ : i*$+$]\n_ = words", own, own, own))
		g.add(&variable{name: "words", typ: sliceOf(u32), inBuffer: true})
	}
	outer := len(g.vars)
	for _, t := range []*typ{g.intType(), g.intType(), g.typeWhere((*typ).isArray), g.dataType()} {
		start = append(start, g.define(t))
	}
	for g.statementsLeft > 0 {
		start = append(start, g.statement())
	}
	start = append(start, g.observeSince(outer)...)
	if withLibraries {
		start = append(start, g.useLibraries()...)
	}
	g.declare("Shader@", src(entryFormat, invocations, join("", slices.Concat(start, end))))
}

const writableTag = "`shader:\"readwrite\"`"

// library holds generic code that is the same in every program.
var library = [][2]string{
	{"integer@", "type integer@ interface {\n~int | ~uint | ~int8 | ~int16 | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64\n}"},
	{"choose@", "func choose@[T any](c bool, a, b T) T {\nif c {\nreturn a\n}\nreturn b\n}"},
	{"same@", "func same@[T comparable](a, b T) bool { return a == b }"},
	{"exchange@", "func exchange@[T any](p *T, v T) (old T) {\nold, *p = *p, v\nreturn\n}"},
	{"digest@", "func digest@[T integer@](h T, xs ...T) T {\nfor _, x := range xs {\nh = h*3 + x\n}\nreturn h\n}"},
	{"ring@", `type ring@[T any] struct {
		items [2]T
		n     uint8
	}

	func (r *ring@[T]) push(v T) *ring@[T] {
		r.items[r.n%2] = v
		r.n++
		return r
	}

	func (r ring@[T]) at(i uint32) T { return r.items[i&1] }`},
	{"backward@", `func backward@[T any](s []T) func(func(int, T) bool) {
		return func(yield func(int, T) bool) {
			for i := len(s) - 1; i >= 0; i-- {
				if !yield(i, s[i]) {
					return
				}
			}
		}
	}`},
}

func (g *generator) declareLibrary() {
	for _, d := range library {
		g.declare(d[0], src(d[1]))
	}
}
