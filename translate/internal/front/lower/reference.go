package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An alt is one thing that a reference may be.
type alt struct {
	*head
	parts []value
}

// A head is what is known about an alternative at compile time. Equal heads are one object.
type head struct {
	headKey
	id    int
	tag   int          // unique among the heads that one reference can choose between
	types []types.Type // of the parts

	viewed types.Type // of a cast, the type of its view
}

type headKey struct {
	kind headKind

	// A pointer leads to a variable or a cell, or else one step from its parent.
	// A slice's parent points to its array. A handle has a variable, and an element as its step.
	v      *ir.Var
	cell   *cell
	parent *head
	step   int // a member, or dynamic

	fn   *ssa.Function
	typ  *typeInfo // of what an interface holds, which has one typeInfo for each distinct type
	view *typeInfo // of what a cast points to
}

type headKind int

const (
	nilHead     headKind = iota
	pointerHead          // the parts are its dynamic steps
	sliceHead            // the parts are those of its array, then the offset, length and capacity
	funcHead             // the parts are what it captures
	boxHead              // the one part is the value in the interface
	castHead             // the parts are a pointer to a typ, and an offset in bytes at which a view lies
	handleHead           // the one part, if the step is dynamic, is the element
)

// Steps that are not a member.
const (
	dynamic = -1
	once    = -2 // of a function that sync.OnceFunc or sync.OnceValue has made
)

var nilAlt = alt{head: &head{}}

func (l *lowerer) head(key headKey, partTypes ...types.Type) *head {
	h := l.heads[key]
	if h == nil {
		class := key.kind
		if class == sliceHead || class == castHead {
			class = pointerHead // a pointer to an array may be any of them
		}
		l.tags[class]++
		h = &head{headKey: key, id: len(l.heads) + 1, tag: l.tags[class], types: partTypes}
		l.heads[key] = h
	}
	return h
}

// only returns the reference that has one alternative.
func only(h *head, parts ...value) value { return value{alts: []alt{{head: h, parts: parts}}} }

// tagOf returns the tag of the alternative that v is at run time.
func (l *lowerer) tagOf(v value) *ir.Instr {
	switch len(v.alts) {
	case 0:
		return l.unknown(indexType).ir
	case 1:
		return l.m.Int(v.alts[0].tag)
	}
	return v.ir
}

// isAlt returns whether v is the alternative h.
func (l *lowerer) isAlt(v value, h *head) *ir.Instr {
	if len(v.alts) > 0 && !slices.ContainsFunc(v.alts, func(a alt) bool { return a.head == h }) {
		return l.m.Bool(false)
	}
	return l.b.Binary(ir.OpEq, l.tagOf(v), l.m.Int(h.tag))
}

// dispatch lowers each for every alternative of v but nil, under a test of the
// tag, and joins the results, which have type t. Using nil would panic, so any result will do for it.
func (l *lowerer) dispatch(v value, t types.Type, each func(alt) value) value {
	alts := v.alts
	if len(alts) > 0 && alts[0].kind == nilHead {
		alts = alts[1:]
	}
	switch len(alts) {
	case 0:
		return l.unknown(t)
	case 1:
		return each(alts[0])
	}
	result := l.temporary(t, "")
	var chain func([]alt)
	chain = func(rest []alt) {
		first := func() { l.storeCell(result, nil, each(rest[0])) }
		if len(rest) == 1 {
			first()
			return
		}
		l.branch(l.isAlt(v, rest[0].head), first, func() { chain(rest[1:]) })
	}
	chain(alts)
	return l.loadCell(result, nil)
}

// mapAlts applies f, which must emit no branch, to each alternative of v but nil.
func (l *lowerer) mapAlts(v value, f func(alt) alt) value {
	if len(v.alts) == 1 && v.alts[0].kind != nilHead {
		return value{alts: []alt{f(v.alts[0])}}
	}
	var out value
	for _, a := range v.alts {
		mapped := a
		if a.kind != nilHead {
			mapped = f(a)
		}
		if out.ir == nil {
			out.ir = l.m.Int(mapped.tag)
		} else {
			out.ir = l.b.Select(l.isAlt(v, a.head), l.m.Int(mapped.tag), out.ir)
		}
		i := slices.IndexFunc(out.alts, func(b alt) bool { return b.head == mapped.head })
		if i < 0 {
			out.alts = append(out.alts, mapped)
			continue
		}
		// Two alternatives have become one, as a slice and a pointer into one array can.
		parts := slices.Clone(mapped.parts)
		for j := range parts {
			parts[j].ir = l.b.Select(l.isAlt(v, a.head), parts[j].ir, out.alts[i].parts[j].ir)
		}
		out.alts[i].parts = parts
	}
	slices.SortFunc(out.alts, func(a, b alt) int { return a.tag - b.tag })
	if len(out.alts) < 2 {
		out.ir = nil
	}
	return out
}
