package load

import (
	"fmt"
	"go/types"
	"slices"
)

// maxOuter bounds the holders around a reference, so that tracing ends.
const maxOuter = 6

// A ref says how an expression leads to the memory of the traced variable.
// A nil *ref is an expression that does not.
type ref struct {
	typ   types.Type
	place bool // the expression is itself part of that memory, and not a copy that points into it
	outer int  // how many levels of pointers and slices, from the outside, lead only to other memory
}

// ref returns the one ref with those fields, or nil for a copy that shares nothing.
func (t *tracer) ref(typ types.Type, place bool, outer int) *ref {
	if !place && !t.hasPointers(typ, nil) {
		return nil
	}
	key := fmt.Sprint(typ, place, outer)
	if t.refs[key] == nil {
		t.refs[key] = &ref{typ, place, outer}
	}
	return t.refs[key]
}

// hasPointers reports whether a copy of a typ shares memory with the original.
func (t *tracer) hasPointers(typ types.Type, within []types.Type) bool {
	switch u := typ.Underlying().(type) {
	case *types.Basic:
		return u.Kind() == types.UnsafePointer
	case *types.Signature:
		return false
	case *types.Pointer:
		return u.Elem().String() != "errors.errorString" // which nothing can write to
	case *types.Array:
		return t.hasPointers(u.Elem(), within)
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return t.hasPointers(f.Type(), within) })
	case *types.Interface:
		return slices.ContainsFunc(t.dynamic, func(d types.Type) bool {
			return !slices.Contains(within, d) && types.Implements(d, u) && t.hasPointers(d, append(within, d))
		})
	}
	return true
}

// value is a copy of r.
func (t *tracer) value(r *ref) *ref {
	if r == nil {
		return nil
	}
	return t.ref(r.typ, false, r.outer)
}

// address is &r.
func (t *tracer) address(r *ref) *ref {
	if r.place {
		return t.ref(types.NewPointer(r.typ), false, 0)
	}
	return t.ref(types.NewPointer(r.typ), false, r.outer+1)
}

// holder is a new array, slice or map that holds a copy of r.
func (t *tracer) holder(r *ref) *ref {
	if r = t.value(r); r == nil {
		return nil
	}
	return t.ref(types.NewSlice(r.typ), false, r.outer+1)
}

// through is the elem that the pointer, slice or map r refers to.
func (t *tracer) through(r *ref, elem types.Type) *ref {
	return t.ref(elem, r.outer == 0, max(r.outer-1, 0))
}

// pointee is *r, or r if that is no pointer.
func (t *tracer) pointee(r *ref) *ref {
	if p, ok := r.typ.Underlying().(*types.Pointer); ok {
		return t.through(r, p.Elem())
	}
	return r
}

// element is r[i].
func (t *tracer) element(r *ref) *ref {
	if r = t.pointee(r); r == nil {
		return nil
	}
	switch u := r.typ.Underlying().(type) {
	case *types.Array:
		return t.ref(u.Elem(), r.place, 0)
	case *types.Slice:
		return t.through(r, u.Elem())
	case *types.Map:
		return t.through(r, u.Elem())
	}
	return nil
}

// slice is r[:].
func (t *tracer) slice(r *ref) *ref {
	if r = t.pointee(r); r == nil {
		return nil
	}
	a, isArray := r.typ.Underlying().(*types.Array)
	switch {
	case !isArray:
		return t.value(r)
	case r.place:
		return t.ref(types.NewSlice(a.Elem()), false, 0)
	}
	return t.holder(t.element(r))
}

// concrete lists what r may be at run time: itself, or what the interface holds.
func (t *tracer) concrete(r *ref) (all []*ref) {
	iface, ok := r.typ.Underlying().(*types.Interface)
	if !ok {
		return []*ref{t.value(r)}
	}
	for _, d := range t.dynamic {
		if types.Implements(d, iface) {
			all = append(all, t.ref(d, false, 0))
		}
	}
	return all
}

func isFunc(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// contains reports whether t, or anything that a t holds or points to, matches.
func contains(t types.Type, match func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	var visit func(types.Type) bool
	visit = func(t types.Type) bool {
		if seen[t] || match(t) {
			return !seen[t]
		}
		seen[t] = true
		switch u := t.Underlying().(type) {
		case interface{ Elem() types.Type }:
			return visit(u.Elem())
		case *types.Struct:
			return slices.ContainsFunc(slices.Collect(u.Fields()), func(f *types.Var) bool { return visit(f.Type()) })
		}
		return false
	}
	return visit(t)
}
