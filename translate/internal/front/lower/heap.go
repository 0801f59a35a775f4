package lower

import (
	"go/types"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An initializer runs at compile time, so it can have the heap that a GPU lacks: for
// each type one array, an arena, whose rows are handed out in order and never
// reused. If one runs out, the initializer stops, and is run again with a larger one.
// compact.go then drops the rows that the variable does not lead to.

// A heap holds how many rows the runs of one initializer have found that each type needs.
type heap map[*typeInfo]int

// onHeap, as the size of a pool, sends a variable to the heap.
const onHeap = -1

// An arena holds the values of one type that an initializer allocates.
type arena struct {
	rows    *cell // every element
	array   alt
	next    *ir.Var // how many rows have been asked for
	reached *ir.Var // marks the last row of each slice that append or make has given
}

func (a *arena) size() int { return a.rows.dims[0] }

// arenaFor returns the arena of elem, in the initializer's own function.
func (l *lowerer) arenaFor(elem types.Type) *arena {
	l.mustBeInEntry()
	info := l.info(elem)
	if i := slices.IndexFunc(l.unit.arenas, func(a *arena) bool { return l.info(a.rows.typ) == info }); i >= 0 {
		return l.unit.arenas[i]
	}
	size := max(l.heap[info], maxPool)
	o := &origin{pos: l.b.Pos, calls: l.b.Site}
	a := &arena{
		rows: l.newCell(&cell{origin: o, dims: []int{size}}, elem, ""),
		next: l.b.Func.NewLocal("", ir.Int), reached: l.b.Func.NewLocal("", l.m.Array(ir.Bool, size)),
	}
	if a.array.head = l.varHead(a.rows.leaf); info.form != plain {
		all := &cell{origin: o, typ: types.NewArray(elem, int64(size)), members: []*cell{a.rows}}
		a.array.head = l.head(headKey{kind: pointerHead, cell: all})
	}
	o.arena, l.origins[a.reached] = a, o
	l.unit.undefined = append(l.unit.undefined, a.next, a.reached)
	l.unit.arenas, l.unit.stale = append(l.unit.arenas, a), true // so that it is zeroed
	return a
}

// take returns a slice of unused rows.
func (l *lowerer) take(elem types.Type, length, capacity *ir.Instr) view {
	a, b := l.arenaFor(elem), &l.b
	start := b.Load(a.next)
	end := b.Binary(ir.OpAdd, start, l.atMost(capacity, l.m.Int(maxHeap)))
	b.Store(a.next, end)
	l.branch(b.Binary(ir.OpGt, end, l.m.Int(a.size())), func() { b.Append(&ir.Instr{Op: ir.OpReturn}) }, nil)
	return view{array: a.array, start: start, len: length, cap: capacity}
}

// outgrown reports whether a run stopped for want of rows, and provides more for the next.
func (l *lowerer) outgrown(arenas []*arena, contents map[*ir.Var]ir.Value) bool {
	for _, a := range arenas {
		if asked := int(contents[a.next][0]); asked > a.size() {
			l.heap[l.info(a.rows.typ)] = max(asked, 4*a.size())
			return true
		}
	}
	return false
}

// arenaOf returns the arena that h leads into, unless it is done with, and whether h is a slice of its rows.
func (l *lowerer) arenaOf(h *head) (a *arena, ofRows bool) {
	if o := l.originOf(h); o != nil && o.arena != nil {
		return o.arena, h.kind == sliceHead && h.parent == o.arena.array.head
	}
	return nil, false
}

// noteReach records that the program may count on the elements of s.
func (l *lowerer) noteReach(s value) {
	for _, x := range s.alts {
		if a, ofRows := l.arenaOf(x.head); ofRows {
			last := l.b.Binary(ir.OpSub, l.b.Binary(ir.OpAdd, viewOf(x).start, viewOf(x).len), l.m.Int(1))
			l.branch(l.isAlt(s, x.head), func() { l.b.Store(a.reached, l.m.Bool(true), last) }, nil)
		}
	}
}

// makeOnHeap is make, in an initializer.
func (l *lowerer) makeOnHeap(t types.Type, length, capacity *ir.Instr) value {
	s := l.take(elemType(t), capacity, capacity)
	l.noteReach(value{alts: []alt{l.sliceAlt(s)}})
	return value{alts: []alt{l.sliceAlt(l.cut(s, nil, length, nil))}}
}

// appendOnHeap is append of n elements, in an initializer.
func (l *lowerer) appendOnHeap(s, more value, t, moreType types.Type, n *ir.Instr) value {
	l.mustBeInEntry()
	b := &l.b
	isFrozen := func(a alt) bool { o := l.originOf(a.head); return o != nil && o.frozen != "" }
	length := l.lenOf(s, t)
	total := b.Binary(ir.OpAdd, length, n)
	capacity := l.measure(s, func(v view) *ir.Instr {
		if isFrozen(v.array) { // another variable's room is not this one's to fill
			return v.len
		}
		return v.cap
	})
	result := l.temporary(t, "")
	l.branch(b.Binary(ir.OpGt, total, capacity), func() {
		twice := b.Binary(ir.OpAdd, capacity, capacity)
		moved := value{alts: []alt{l.sliceAlt(l.take(elemType(t), length, b.Select(b.Binary(ir.OpGt, total, twice), total, twice)))}}
		l.copyElements(moved, s, t, t, length)
		l.storeCell(result, nil, moved)
	}, func() { l.storeCell(result, nil, s) })
	s = l.loadCell(result, nil)
	room := l.spareRoom(s)
	room.alts = slices.DeleteFunc(room.alts, isFrozen)
	l.copyElements(room, more, t, moreType, n)
	s = l.lengthened(s, n)
	l.noteReach(s)
	return s
}
