package ranges

import (
	"math"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

const (
	exactSweeps   = 3  // in which a cell may grow before it is widened
	exactGrowths  = 16 // or times that it may
	maxAscending  = 24
	maxDescending = 5
)

// solve sweeps the module until no cell grows, widening those that keep on. What a sweep then
// puts in the cells is a sound assumption too, and a tighter one, so a few more sweeps undo the widening.
func (s *Survey) solve() {
	for _, c := range s.leaves {
		c.assumed = c.initial
	}
	for s.grew = true; s.grew; {
		if s.sweep == maxAscending {
			for _, c := range s.leaves {
				c.assumed.add(Full(c.typ))
			}
		}
		s.sweepOnce()
	}
	s.descending = true
	for range maxDescending {
		shrank := false
		for _, c := range s.leaves {
			if tighter := c.Range().Meet(c.next.Interval); c.next.isSet && tighter != c.Range() {
				c.assumed.Interval, shrank = tighter, true
			}
		}
		if !shrank || !s.hasWide {
			return
		}
		s.sweepOnce()
	}
}

func (s *Survey) sweepOnce() {
	s.sweep, s.walked, s.grew, s.hasWide = s.sweep+1, map[*ir.Func]bool{}, false, false
	for _, c := range s.leaves {
		c.next = c.initial
	}
	s.walk(s.m.Entry())
}

// put notes that c may hold x, and reports whether that is news.
func (s *Survey) put(c *Cell, x Interval) bool {
	if c.next.add(x); s.descending || c.assumed.isSet && x.Inside(c.Range()) {
		return false
	}
	if c.growths++; c.grownIn != s.sweep {
		c.grownIn, c.sweepsGrown = s.sweep, c.sweepsGrown+1
	}
	if c.assumed.isSet && (c.sweepsGrown > exactSweeps || c.growths > exactGrowths) {
		x = widen(c.Range(), x).Meet(Full(c.typ))
	}
	c.assumed.add(x.normal())
	s.grew = true
	return true
}

// widen moves each end of x that lies outside old to the next one that matters.
func widen(old, x Interval) Interval {
	if x.Lo < old.Lo {
		x.Lo = firstOr([]int64{0, -1, math.MinInt32}, -unbounded, func(stop int64) bool { return stop <= x.Lo })
	}
	if x.Hi > old.Hi {
		x.Hi = firstOr([]int64{math.MaxInt32, math.MaxUint32}, unbounded, func(stop int64) bool { return stop >= x.Hi })
	}
	return x
}

// get returns what c holds. One that nothing has been put in yet is read before it is written, so any value will do.
func (s *Survey) get(c *Cell) Interval {
	if !c.assumed.isSet {
		s.put(c, Interval{})
	}
	return c.Range()
}

// A walker goes through one function once.
type walker struct {
	*Survey
	facts
	holds    map[*ir.Var]*ir.Instr // the value of each followed variable, where it is known
	drifts   map[*ir.Instr]drift
	arrivals map[exit][]arrival
}

func (s *Survey) walk(f *ir.Func) {
	s.walked[f] = true
	w := &walker{
		Survey: s, holds: map[*ir.Var]*ir.Instr{}, drifts: map[*ir.Instr]drift{}, arrivals: map[exit][]arrival{},
		facts: newFacts(),
	}
	for _, p := range f.Params {
		if isInteger(p.Type) {
			w.define(p, s.get(s.Source(p)))
		}
	}
	w.block(f.Body)
}

func (w *walker) define(x *ir.Instr, value Interval) {
	n := w.nodes[x]
	if n.bound.isSet {
		value = value.Meet(n.bound.Interval)
	}
	w.set(x, value)
	n.value = value
	w.hasWide = w.hasWide || x.Type.IsWide() && !value.Inside(Full(ir.Int))
}

func (w *walker) block(b *ir.Block) {
	for at, in := range b.Instrs {
		w.noteChoice(b, at)
		n, news := w.nodes[in], false
		for i, a := range in.Args {
			switch {
			case !isInteger(a.Type):
				continue
			case in.Op == ir.OpSelect:
				n.operands[i] = w.ofArm(in, i)
			default:
				n.operands[i] = w.of(a)
			}
			if n.sinks != nil && n.sinks[i] != nil {
				news = w.put(n.sinks[i].find(), n.operands[i]) || news
			}
		}
		if in.Op == ir.OpCall && (news || !w.walked[in.Callee]) {
			w.walk(in.Callee)
		}
		w.instr(in, n)
	}
}

func (w *walker) instr(in *ir.Instr, n *node) {
	switch in.Op {
	case ir.OpIf:
		w.branch(in, n)
	case ir.OpScope:
		w.scope(in, n)
	case ir.OpLoop:
		w.loop(in, n)
	case ir.OpBreak, ir.OpContinue:
		w.arrive(exit{in.Op, in.Target})
	case ir.OpAnd, ir.OpOr:
		w.shortCircuit(in)
	case ir.OpAssume:
		w.narrow(in.Args[0], Interval{0, w.of(in.Args[1]).Hi})
	case ir.OpStore:
		if isFollowed(in.Var) {
			w.holds[in.Var] = w.canonical(in.Stored())
		}
	case ir.OpCall:
		for v := range in.Vars() {
			delete(w.holds, v)
		}
	}
	switch held := w.holds[in.Var]; {
	case !Tracks(in.Type):
	case in.Op == ir.OpLoad && held != nil:
		w.copies[in] = held
		w.define(in, w.of(held))
	case in.Op == ir.OpLength:
		w.define(in, w.of(in))
	default:
		w.define(in, w.compute(in, n))
		w.noteDrift(in)
	}
}

// shortCircuit tightens the operands of the comparison on the right of && or ||, which matters only if the left does not decide.
func (w *walker) shortCircuit(in *ir.Instr) {
	right := in.Args[1]
	if !right.Op.IsComparison() || !isInteger(right.Args[0].Type) || w.nodes[right].uses > 1 {
		return
	}
	defer w.RollBack(w.Mark())
	w.assume(in.Args[0], in.Op == ir.OpAnd)
	for i, a := range right.Args {
		w.nodes[right].operands[i] = w.of(a)
	}
}

func (w *walker) compute(in *ir.Instr, n *node) Interval {
	switch {
	case in.Op == ir.OpExtract && in.Args[0].Op == ir.OpBitcast && n.source != nil:
		// The lanes of a vector that has only changed its sign keep their ranges.
		if from := in.Args[0].Args[0]; from.Type.IsInteger() && from.Type.Lanes() == in.Args[0].Type.Lanes() && !from.IsConst() {
			if lane := w.get(w.Source(from).Member(int(in.Bits))); lane.Inside(Full(in.Type)) {
				return lane
			}
		}
	case in.Op == ir.OpConvert && in.Args[0].Type.IsFloat():
		if whole := truncated(in.Args[0]); whole.Inside(Full(in.Type)) {
			return whole
		}
	}
	if n.source != nil {
		return w.get(n.source.find())
	}
	return w.evaluate(in)
}
