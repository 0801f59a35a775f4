package mutation

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// An object stands for all the memory that one instruction allocates in one frame, or for a package variable.
type object struct {
	kind     kind
	contents value
	holders  []*object // whose contents point to it

	origin origin        // of unknown memory, a package variable or a function
	init   *ssa.Function // the initializer that allocated it, if any
	typ    types.Type    // in a box
	fn     *ssa.Function // of a closure, or the callee of a call that was not entered
}

type kind int

const (
	variable kind = iota // also an array, a map or a channel
	box                  // what an interface holds, or other memory that is never written
	closure              // also a plain function
	unknown
)

// A path selects a field, or a field of a field, as in "2.0.". The elements of an array share its path.
type path string

func field(i int) path { return path(strconv.Itoa(i) + ".") }

// A map is laid out like the result of ranging over it: ok, key, element.
const mapKey, mapElem path = "1.", "2."

// maxPath is deeper than any type. Only generic code, which mixes types up, gets there.
const maxPath = 256

// A pointer is also a slice, a map, a channel, an interface or a function value.
type pointer struct {
	*object
	path path
	full bool // a slice without room to append
}

// An edge says that the part of a value at some path may be a pointer.
// One to unknown memory holds for all that is within that part, too.
type edge struct {
	at path
	to pointer
}

// A value is the set of pointers that something may hold.
type value map[edge]bool

func pointerTo(o *object) value { return value{{to: pointer{object: o}}: true} }

// part returns what v has at p.
func (v value) part(p path) value {
	if len(v) == 0 {
		return nil
	}
	out := value{}
	v.addPart(p, out)
	return out
}

func (v value) addPart(p path, out value) {
	for e := range v {
		if rest, ok := strings.CutPrefix(string(e.at), string(p)); ok {
			out[edge{path(rest), e.to}] = true
		} else if e.to.kind == unknown && strings.HasPrefix(string(p), string(e.at)) {
			out[edge{to: e.to}] = true
		}
	}
}

// within returns a value that has v at p.
func (v value) within(p path) value {
	if len(v) == 0 {
		return nil
	}
	out := value{}
	for e := range v {
		if len(p+e.at) < maxPath {
			out[edge{p + e.at, e.to}] = true
		}
	}
	return out
}

// offset returns the addresses of the part at p of what v points to.
func (v value) offset(p path, full bool) value {
	if len(v) == 0 {
		return nil
	}
	out := value{}
	for e := range v {
		if e.to.kind != unknown && len(e.to.path) < maxPath {
			e.to.path, e.to.full = e.to.path+p, full
		}
		out[e] = true
	}
	return out
}

// load returns what v points to.
func (v value) load() value {
	if len(v) == 0 {
		return nil
	}
	out := value{}
	for e := range v {
		e.to.contents.addPart(e.to.path, out)
	}
	return out
}

// add puts w in v, and reports whether that made it larger.
func (v value) add(w value) bool {
	before := len(v)
	for e := range w {
		v[e] = true
	}
	return len(v) > before
}

// reach returns the objects that v leads to.
func (v value) reach() map[*object]bool {
	seen := map[*object]bool{}
	var visit func(value)
	visit = func(v value) {
		for e := range v {
			if !seen[e.to.object] {
				seen[e.to.object] = true
				visit(e.to.contents)
			}
		}
	}
	visit(v)
	return seen
}

// A graph is what everything in some code may point to, and what is done with it.
type graph struct {
	*Code
	*demands

	frames  []*frame
	frameOf map[context]*frame
	globals map[token.Pos]*object
	funcs   map[*ssa.Function]*object
	unknown map[origin]*object
	objects []*object
	effects []effect // of the latest pass

	pointerful map[types.Type]bool
	changed    bool
}

// An effect is a write to what a value points to, or else a leak of the value to unknown memory.
type effect struct {
	place
	value value
	how   string
	leak  *object
}

// solve treats each function as if unknown code called it, and runs until nothing changes.
func solve(code *Code, d *demands) *graph {
	g := &graph{
		Code: code, demands: d, frameOf: map[context]*frame{}, globals: map[token.Pos]*object{},
		funcs: map[*ssa.Function]*object{}, unknown: map[origin]*object{}, pointerful: map[types.Type]bool{},
	}
	for _, fn := range code.Funcs {
		g.addRoot(fn)
	}
	for g.changed = true; g.changed && g.work <= maxWork; {
		g.changed, g.effects = false, g.effects[:0]
		for i := 0; i < len(g.frames) && g.work <= maxWork; i++ {
			g.frames[i].run()
		}
		for _, o := range g.globals {
			g.expose(pointerTo(o), g.unknownFrom(o.origin))
		}
	}
	for _, o := range g.objects {
		for e := range o.contents {
			e.to.holders = append(e.to.holders, o)
		}
	}
	return g
}

func (g *graph) flow(to, from value) {
	g.work += len(from)
	g.changed = to.add(from) || g.changed
}

// expose lets unknown code store what it likes in all that v leads to.
func (g *graph) expose(v value, to *object) {
	for o := range v.reach() {
		if o.kind == variable {
			g.flow(o.contents, pointerTo(to))
		}
	}
}

// intern returns the object that m has for key, which starts as a copy of o.
func intern[K comparable](g *graph, m map[K]*object, key K, o object) *object {
	if m[key] == nil {
		made := o
		made.contents = value{}
		m[key], g.objects = &made, append(g.objects, &made)
	}
	return m[key]
}

func (g *graph) unknownFrom(from origin) *object {
	o := intern(g, g.unknown, from, object{kind: unknown, origin: from})
	o.contents[edge{to: pointer{object: o}}] = true
	return o
}

func (g *graph) global(v *ssa.Global) *object {
	return intern(g, g.globals, v.Pos(), object{origin: origin{decl: v.Pos()}})
}

func (g *graph) hasPointers(t types.Type) bool {
	has, known := g.pointerful[t]
	if known {
		return has
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		has = u.Kind() == types.UnsafePointer || u.Kind() == types.Invalid
	case *types.Array:
		has = g.hasPointers(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			has = has || g.hasPointers(f.Type())
		}
	default:
		has = true
	}
	g.pointerful[t] = has
	return has
}
