package ranges

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Where paths meet, each followed variable gets a stand-in value, as a phi would be, whose range covers them all.
// A variable that a loop only adds to has no range of its own. It gets one from how often the loop can repeat.

type exit struct {
	op     ir.Op
	target *ir.Instr
}

// An arrival is what each variable that a construct assigns holds on one way out of it, or back to its start.
type arrival []held

type held struct {
	span // not set where the value is unknown
	drift
}

// A drift says that a value is what some variable held at the start of this pass of a loop, plus an amount.
type drift struct {
	head *ir.Instr // nil if it is no such value
	by   Interval
}

func (d drift) join(other drift) drift {
	if d.head != other.head {
		return drift{}
	}
	return drift{d.head, d.by.Join(other.by)}
}

func (d drift) plus(x Interval) drift {
	if d.by = sum(d.by, x); d.head == nil || !x.IsFinite() || !d.by.IsFinite() {
		return drift{}
	}
	return d
}

func (w *walker) driftOf(x *ir.Instr) drift { return w.drifts[w.canonical(x)] }

func (w *walker) noteDrift(in *ir.Instr) {
	var d drift
	switch {
	case in.Op == ir.OpSelect:
		d = w.driftOf(in.Args[1]).join(w.driftOf(in.Args[2]))
	case in.Op != ir.OpAdd && in.Op != ir.OpSub:
	case !in.Type.IsWide() && !w.fits(in): // whether a wide sum can wrap is tested when the loop's total is known
	case in.Op == ir.OpSub:
		d = w.driftOf(in.Args[0]).plus(Interval{-w.of(in.Args[1]).Hi, -w.of(in.Args[1]).Lo})
	case w.driftOf(in.Args[0]).head != nil:
		d = w.driftOf(in.Args[0]).plus(w.of(in.Args[1]))
	default:
		d = w.driftOf(in.Args[1]).plus(w.of(in.Args[0]))
	}
	if d.head != nil {
		w.drifts[in] = d
	}
}

func (w *walker) now(construct *ir.Instr) arrival {
	vars := w.nodes[construct].assigned
	a := make(arrival, len(vars))
	for i, v := range vars {
		if x := w.holds[v]; x != nil {
			a[i] = held{span{w.of(x), true}, w.driftOf(x)}
		}
	}
	return a
}

func (w *walker) arrive(at exit) { w.arrivals[at] = append(w.arrivals[at], w.now(at.target)) }

// joined returns what holds after any of the arrivals at an exit.
func (w *walker) joined(at exit) arrival {
	all := make(arrival, len(w.nodes[at.target].assigned))
	for n, a := range w.arrivals[at] {
		for i, x := range a {
			switch {
			case n == 0 || !x.isSet:
				all[i] = x
			case all[i].isSet:
				all[i].add(x.Interval)
				all[i].drift = all[i].drift.join(x.drift)
			}
		}
	}
	delete(w.arrivals, at)
	return all
}

// resume makes the variables of a construct hold what a says.
func (w *walker) resume(n *node, a arrival) {
	if n.tooMany {
		clear(w.holds)
		return
	}
	for i, v := range n.assigned {
		if delete(w.holds, v); a[i].isSet {
			phi := &ir.Instr{Op: ir.OpParam, Type: v.Type}
			w.set(phi, a[i].Interval)
			w.holds[v], w.drifts[phi] = phi, a[i].drift
		}
	}
}

// body walks a block of a construct, and arrives at an exit if it falls off the end.
func (w *walker) body(b *ir.Block, cond *ir.Instr, holds bool, end exit) {
	defer w.RollBack(w.Mark())
	if cond != nil {
		w.assume(cond, holds)
	}
	if w.block(b); b.Jump() == nil {
		w.arrive(end)
	}
}

func (w *walker) branch(in *ir.Instr, n *node) {
	before := make([]*ir.Instr, len(n.assigned))
	for i, v := range n.assigned {
		before[i] = w.holds[v]
	}
	end := exit{ir.OpBreak, in}
	for i, arm := range in.Blocks {
		for j, v := range n.assigned {
			w.holds[v] = before[j]
		}
		if n.tooMany {
			clear(w.holds)
		}
		w.body(arm, in.Args[0], i == 0, end)
	}
	w.resume(n, w.joined(end))
	for i, arm := range in.Blocks {
		if arm.Jump() != nil {
			w.assume(in.Args[0], i != 0)
		}
	}
}

func (w *walker) scope(in *ir.Instr, n *node) {
	w.body(in.Blocks[0], nil, false, exit{ir.OpBreak, in})
	w.resume(n, w.joined(exit{ir.OpBreak, in}))
}

func (w *walker) loop(in *ir.Instr, n *node) {
	entry, start := w.now(in), make(arrival, len(n.assigned))
	for i, x := range entry {
		if x.isSet {
			w.put(n.heads[i], x.Interval)
			start[i].span = n.heads[i].assumed
		}
	}
	w.resume(n, start)
	heads := make([]*ir.Instr, len(n.assigned))
	for i, v := range n.assigned {
		if heads[i] = w.holds[v]; heads[i] != nil {
			w.drifts[heads[i]] = drift{head: heads[i]}
		}
	}
	repeat, leave := exit{ir.OpContinue, in}, exit{ir.OpBreak, in}
	w.body(in.Blocks[0], nil, false, repeat)
	back := w.joined(repeat)

	repeats := maxRepeats(heads, entry, back)
	atHead := make([]drift, len(heads)) // from the loop around this one
	for i, head := range heads {
		if head == nil {
			continue
		}
		x := back[i].Interval
		if !back[i].isSet {
			x = w.get(w.OfVar(n.assigned[i]))
		} else if total := product(back[i].by.Join(Interval{}), repeats); back[i].head == head && total.IsFinite() {
			atHead[i] = entry[i].plus(total)
			if reach := sum(entry[i].Interval, total); reach.IsFinite() && reach.Inside(Full(head.Type)) && entry[i].IsFinite() {
				x = x.Join(entry[i].Interval).Meet(reach)
			}
		}
		if back[i].head == head && !back[i].by.Has(0) {
			n.heads[i].sweepsGrown = exactSweeps + 1 // a counter is sure to go on growing
		}
		w.put(n.heads[i], x)
	}
	for _, a := range w.arrivals[leave] {
		for i, x := range a {
			if j := slices.Index(heads, x.head); x.head != nil && j >= 0 {
				a[i].drift = atHead[j].plus(x.by)
			}
		}
	}
	w.resume(n, w.joined(leave))
}

// maxRepeats returns how often a loop can go back to its start, by the variables that move one way on every pass.
func maxRepeats(heads []*ir.Instr, entry, back arrival) Interval {
	most := int64(unbounded)
	for i, head := range heads {
		all, step := entry[i].Join(back[i].Interval), max(back[i].by.Lo, -back[i].by.Hi)
		if head != nil && back[i].head == head && step > 0 && all.IsFinite() {
			most = min(most, (all.Hi-all.Lo)/step)
		}
	}
	return Interval{0, most}
}
