package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A GPU cannot grow a slice. An append that is bound to overflow is refused, and
// so is one to a slice that was never given room. Any other may be a stack whose
// depth only its author knows, so its overflow is treated as an index out of range.

// appendTo emits append(s, more...).
func (l *lowerer) appendTo(s, more value, t, moreType types.Type) value {
	n := l.lenOf(more, moreType)
	if n.IsZero() {
		return s
	}
	if l.heap != nil {
		return l.appendOnHeap(s, more, t, moreType, n)
	}
	if slices.ContainsFunc(s.alts, func(a alt) bool {
		return a.kind != sliceHead || a.full || n.IsConst() && viewOf(a).lacksRoom(n.Int64())
	}) {
		return l.refuse(t, "append would have to allocate, and a GPU has no heap; start from a slice with room for all that is added, "+
			"such as make(%s, 0, 64) or array[:0]", l.typeName(t))
	}
	room := l.spareRoom(s)
	if l.logging() {
		l.trap(l.exceeds(n, l.lenOf(room, t)), "append beyond the capacity of %v, which a GPU cannot grow", intOperand(l.capOf(s)))
	}
	l.copyElements(room, more, t, moreType, n)
	return l.lengthened(s, n)
}

// spareRoom returns s[len(s):cap(s)].
func (l *lowerer) spareRoom(s value) value {
	return l.mapAlts(s, func(a alt) alt { v := viewOf(a); return l.sliceAlt(l.cut(v, v.len, v.cap, nil)) })
}

// lengthened returns s with n more elements, as far as they fit.
func (l *lowerer) lengthened(s value, n *ir.Instr) value {
	return l.mapAlts(s, func(a alt) alt {
		v := viewOf(a)
		v.len = l.atMost(l.b.Binary(ir.OpAdd, v.len, n), v.cap)
		return l.sliceAlt(v)
	})
}

// insert lowers slices.Insert of a fixed number of values. Its source compares
// addresses, to see whether the values lie in the slice; here they are read first instead.
func (l *lowerer) insert(fn *ssa.Function, args []value) value {
	s, at, more := args[0], args[1].ir, args[2]
	t, moreType := fn.Params[0].Type(), fn.Params[2].Type()
	n := l.lenOf(more, moreType)
	if !n.IsConst() {
		l.mustBeInlined()
		return l.refuse(t, "slices.Insert needs a number of values that is known at compile time; insert them one by one, or use append and copy")
	}
	if l.logging() {
		l.trap(l.exceeds(at, l.lenOf(s, t)), "slice bounds out of range [%v:%v]", intOperand(at), intOperand(l.lenOf(s, t)))
	}
	values := l.loadElements(more, moreType, int(n.Int64()))
	from := func(x value, i *ir.Instr) value {
		return l.mapAlts(x, func(a alt) alt { return l.sliceAlt(l.cut(viewOf(a), i, nil, nil)) })
	}
	tail, grown := from(s, at), l.appendTo(s, more, t, moreType)
	l.copyElements(from(grown, l.b.Binary(ir.OpAdd, at, n)), tail, t, t, l.lenOf(tail, t))
	l.storeElements(from(grown, at), t, values)
	return grown
}

// lacksRoom reports whether n more elements surely do not fit.
func (s view) lacksRoom(n int64) bool {
	if s.len.IsConst() {
		n += s.len.Int64()
	}
	return s.cap.IsConst() && n > s.cap.Int64()
}

// checkGrowth refuses a loop, once it is lowered, that surely appends more to a slice than fits.
func (l *lowerer) checkGrowth(header *node) {
	f := l.frame
	for phi := range header.phis() {
		if l.heap != nil || !is[*types.Slice](phi.Type()) || len(f.incoming[phi][0].alts) != 1 || f.incoming[phi][0].alts[0].kind != sliceHead {
			continue
		}
		added := growth{l, phi, map[ssa.Value]int64{}}.perPass()
		if added == unrelated {
			continue
		}
		added = min(added*l.passes(header), maxScalars)
		if f.appended == nil {
			f.appended = map[*ssa.Phi]int64{}
		}
		f.appended[phi] = added
		if s := viewOf(f.incoming[phi][0].alts[0]); added > 0 && s.lacksRoom(added) {
			l.at(header.loop.start)
			l.errorf("this loop appends at least %d elements to %s, which takes it beyond its capacity of %d, and a GPU has no heap; give it room for all that is added",
				added, phi.Comment, s.cap.Int64())
			delete(f.appended, phi) // the loops around it need not say so again
		}
	}
}

// A growth works out how much longer slices surely are than base, a phi at the head of a loop.
type growth struct {
	*lowerer
	base *ssa.Phi
	seen map[ssa.Value]int64
}

// unrelated is the growth of a slice that may have come from anything but appending.
const unrelated = -1

func (g growth) perPass() int64 {
	least, head := int64(maxScalars), g.base.Block()
	for i, pred := range head.Preds {
		if head.Dominates(pred) {
			least = min(least, g.of(g.base.Edges[i]))
		}
	}
	return least
}

func (g growth) of(v ssa.Value) int64 {
	if v == ssa.Value(g.base) {
		return 0
	}
	if n, ok := g.seen[v]; ok {
		return n
	}
	g.seen[v] = unrelated
	g.spend(1)
	before, added := int64(unrelated), int64(0)
	switch v := v.(type) {
	case *ssa.Call:
		if fn, ok := v.Call.Value.(*ssa.Builtin); ok && fn.Name() == "append" {
			before = g.of(v.Call.Args[0])
			if more := g.value(v.Call.Args[1]).alts; len(more) == 1 && more[0].kind == sliceHead && viewOf(more[0]).len.IsConst() {
				added = viewOf(more[0]).len.Int64()
			}
		}
	case *ssa.Phi:
		inner, isHead := g.frame.appended[v] // without it, the edge that loops back comes round to v, and is unrelated
		if !g.base.Block().Dominates(v.Block()) {
			break
		}
		before, added = maxScalars, inner
		for i, pred := range v.Block().Preds {
			if !isHead || !v.Block().Dominates(pred) {
				before = min(before, g.of(v.Edges[i]))
			}
		}
	}
	if before != unrelated {
		g.seen[v] = min(before+added, maxScalars)
	}
	return g.seen[v]
}

// passes returns how often a loop runs, if it counts by a constant between constants and has no other exit, or else 0.
func (l *lowerer) passes(header *node) int64 {
	branch, ok := header.instrs[len(header.instrs)-1].(*ssa.If)
	if !ok || header.loop.exits != 1 || header.loop.contains(header.succs[1].loop) {
		return 0
	}
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok || !hasInfo(test.X.Type(), types.IsInteger) {
		return 0
	}
	counter, ok := test.X.(*ssa.Phi)
	if !ok || counter.Block() != header.block || len(counter.Edges) != 2 {
		return 0
	}
	next, ok := counter.Edges[1].(*ssa.BinOp)
	if !ok || next.Op != token.ADD && next.Op != token.SUB || next.X != ssa.Value(counter) {
		return 0
	}
	from, to, by := l.frame.incoming[counter][0].ir, l.value(test.Y).ir, l.value(next.Y).ir
	if from.Type == wideType || by == nil || !from.IsConst() || !to.IsConst() || !by.IsConst() {
		return 0
	}
	distance, step := to.Int64()-from.Int64(), by.Int64()
	if next.Op == token.SUB {
		step = -step
	}
	if test.Op == token.GTR || test.Op == token.GEQ {
		distance, step = -distance, -step
	}
	switch {
	case step <= 0 || test.Op == token.EQL:
		return 0
	case test.Op == token.LEQ || test.Op == token.GEQ:
		distance++
	}
	return max(distance+step-1, 0) / step
}
