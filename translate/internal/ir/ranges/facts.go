package ranges

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/ir/undo"
)

// facts is what is known about integers at one point of a function: an interval
// for each, and which are less than which. Its changes can be undone.
type facts struct {
	intervals   []entry // each instruction's Note is its place here
	upperBounds map[*ir.Instr][]upperBound
	lengths     map[*ir.Var]*ir.Instr   // one instruction stands for all that take a buffer's length
	copies      map[*ir.Instr]*ir.Instr // for a load, the value that it is known to read
	chosen      map[*ir.Instr]*ir.Instr // for a load of a bool, the branch just before it, each arm of which ends by storing it
	undo.Log[undo.Func]
}

func newFacts() facts {
	return facts{
		upperBounds: map[*ir.Instr][]upperBound{}, lengths: map[*ir.Var]*ir.Instr{},
		copies: map[*ir.Instr]*ir.Instr{}, chosen: map[*ir.Instr]*ir.Instr{},
	}
}

type entry struct {
	in *ir.Instr
	Interval
}

func (k *facts) lookUp(x *ir.Instr) *entry {
	if uint(x.Note) < uint(len(k.intervals)) && k.intervals[x.Note].in == x {
		return &k.intervals[x.Note]
	}
	return nil
}

func (k *facts) set(x *ir.Instr, to Interval) {
	if n := k.lookUp(x); n != nil {
		n.Interval = to
	} else {
		x.Note, k.intervals = len(k.intervals), append(k.intervals, entry{x, to})
	}
}

// An upperBound of x says that x + gap <= value.
type upperBound struct {
	value *ir.Instr
	gap   int64
}

func (k *facts) length(v *ir.Var) *ir.Instr {
	if k.lengths[v] == nil {
		k.lengths[v] = &ir.Instr{Op: ir.OpLength, Type: ir.Int, Var: v}
		k.set(k.lengths[v], OfLength(v))
	}
	return k.lengths[v]
}

func (k *facts) canonical(x *ir.Instr) *ir.Instr {
	if x.Op == ir.OpLength {
		return k.length(x.Var)
	}
	if x.Op == ir.OpLoad && k.copies[x] != nil {
		return k.copies[x]
	}
	return x
}

func isIntegerCast(x *ir.Instr) bool {
	return (x.Op == ir.OpBitcast || x.Op == ir.OpConvert) && Tracks(x.Type) && Tracks(x.Args[0].Type)
}

// keepsOperand reports whether x, which lies in the given interval, is a cast that has its operand's value.
func (k *facts) keepsOperand(x *ir.Instr, within Interval) bool {
	if !isIntegerCast(x) {
		return false
	}
	from := x.Args[0]
	if from.Type.Width > x.Type.Width {
		return k.of(from).Inside(Carried(from.Type, x.Type))
	}
	return within.Inside(Carried(x.Type, from.Type))
}

// own returns the interval that is recorded for x itself, without what is known of a value that it is a cast of.
func (k *facts) own(x *ir.Instr) Interval {
	if n := k.lookUp(k.canonical(x)); n != nil {
		return n.Interval
	}
	return Full(x.Type)
}

func (k *facts) of(x *ir.Instr) Interval {
	if x = k.canonical(x); x.IsConst() {
		return OfConstant(x, nil)
	}
	r := k.own(x)
	if isIntegerCast(x) {
		if inner := k.of(x.Args[0]); inner.Inside(Carried(x.Args[0].Type, x.Type)) {
			return r.Meet(inner)
		}
	}
	return r
}

func (k *facts) narrow(x *ir.Instr, to Interval) {
	if x = k.canonical(x); x.IsConst() {
		return
	}
	old := k.own(x)
	to = k.of(x).Meet(to)
	k.set(x, to)
	k.Add(func() { k.set(x, old) })
	if k.keepsOperand(x, to) {
		k.narrow(x.Args[0], to)
	}
}

// uncast returns the value that x is a cast of, if the two are the same number.
func (k *facts) uncast(x *ir.Instr) *ir.Instr {
	if isIntegerCast(x) && k.keepsOperand(x, k.of(x)) {
		x = x.Args[0]
	}
	return k.canonical(x)
}

// assume records the value of a condition.
func (k *facts) assume(cond *ir.Instr, holds bool) {
	if holds {
		k.narrow(cond, Interval{1, 1})
	} else {
		k.narrow(cond, Interval{0, 0})
	}
	switch op := cond.Op; {
	case op == ir.OpLoad && k.chosen[cond] != nil:
		k.assumeChosen(k.chosen[cond], holds)
	case op == ir.OpNot:
		k.assume(cond.Args[0], !holds)
	case op == ir.OpAnd && holds, op == ir.OpOr && !holds:
		for _, a := range cond.Args {
			if r := k.of(a); r.Lo != r.Hi {
				k.assume(a, holds)
			}
		}
	case op.IsComparison() && cond.Args[0].Type.IsInteger():
		if !holds {
			op = op.Negated()
		}
		k.compare(op, cond.Args[0], cond.Args[1])
	}
}

// noteChoice recognizes in instruction i of b the result of an && or || whose right side has to stay under a branch.
func (k *facts) noteChoice(b *ir.Block, i int) {
	load := b.Instrs[i]
	if load.Op != ir.OpLoad || load.Type != ir.Bool || load.Var.Space != ir.Local || len(load.Args) > 0 || i == 0 || b.Instrs[i-1].Op != ir.OpIf {
		return
	}
	for _, arm := range b.Instrs[i-1].Blocks {
		if last := arm.Last(); last == nil || last.Op != ir.OpStore || last.Var != load.Var {
			return
		}
	}
	k.chosen[load] = b.Instrs[i-1]
}

// assumeChosen records that the bool which a branch chose has the given value. If one arm cannot give that, the other ran.
func (k *facts) assumeChosen(branch *ir.Instr, holds bool) {
	for i, arm := range branch.Blocks {
		if x := arm.Last().Stored(); x.IsConst() && x.IsZero() == holds {
			k.assume(branch.Args[0], i != 0)
			k.assume(branch.Blocks[1-i].Last().Stored(), holds)
			return
		}
	}
}

func (k *facts) compare(op ir.Op, x, y *ir.Instr) {
	switch op {
	case ir.OpGt, ir.OpGe:
		k.compare(op.Swapped(), y, x)
	case ir.OpLt:
		k.order(x, y, 1)
	case ir.OpLe:
		k.order(x, y, 0)
	case ir.OpEq:
		k.order(x, y, 0)
		k.order(y, x, 0)
	case ir.OpNe:
		if a, b := k.of(x), k.of(y); a.Hi <= b.Lo {
			k.order(x, y, 1)
		} else if b.Hi <= a.Lo {
			k.order(y, x, 1)
		}
	}
}

// order records that x + gap <= y.
func (k *facts) order(x, y *ir.Instr, gap int64) {
	k.narrow(x, Interval{-unbounded, k.of(y).Hi - gap})
	k.narrow(y, Interval{k.of(x).Lo + gap, unbounded})
	if x.IsConst() || y.IsConst() {
		return
	}
	k.addUpperBound(k.canonical(x), upperBound{y, gap})
	if inner := k.uncast(x); inner != k.canonical(x) {
		k.addUpperBound(inner, upperBound{y, gap})
	}
}

func (k *facts) addUpperBound(x *ir.Instr, c upperBound) {
	old := k.upperBounds[x]
	k.upperBounds[x] = append(old, c)
	k.Add(func() { k.upperBounds[x] = old })
}

// evaluate returns the interval of a pure instruction.
func (k *facts) evaluate(in *ir.Instr) Interval {
	switch {
	case in.Op == ir.OpSelect:
		return k.ofArm(in, 1).Join(k.ofArm(in, 2))
	case !in.IsPure() || len(in.Args) == 0 || !Tracks(in.Args[0].Type) || in.Op == ir.OpWithin:
	case in.Op.IsComparison() && in.Args[0].Type != ir.Bool:
		return k.decide(in.Op, in.Args[0], in.Args[1])
	default:
		x := Unwrapped(in, k.of(in.Args[0]), k.of(in.Args[len(in.Args)-1]))
		if in.Op == ir.OpSub {
			x.Lo = max(x.Lo, k.gap(in.Args[1], in.Args[0], 0))
		}
		if x.Inside(Full(in.Type)) && x.Lo <= x.Hi {
			return x
		}
	}
	return Full(in.Type)
}

// ofArm returns the interval of operand i of a select, where the condition chooses it.
func (k *facts) ofArm(sel *ir.Instr, i int) Interval {
	defer k.RollBack(k.Mark())
	k.assume(sel.Args[0], i == 1)
	x := sel.Args[i]
	if x.Op == ir.OpNeg || x.Op == ir.OpAdd || x.Op == ir.OpSub { // as in an absolute value, or a wrap at an edge
		return k.of(x).Meet(k.evaluate(x))
	}
	return k.of(x)
}

// fits reports whether an operation's result is what it would be if integers had no limit.
func (k *facts) fits(in *ir.Instr) bool {
	return Unwrapped(in, k.of(in.Args[0]), k.of(in.Args[len(in.Args)-1])).Inside(Full(in.Type))
}

// How far a proof may search.
const (
	maxProof       = 4
	maxUpperBounds = 4
)

// gap returns a number no greater than y - x.
func (k *facts) gap(x, y *ir.Instr, depth int) int64 {
	x, y = k.canonical(x), k.uncast(y)
	best := k.of(y).Lo - k.of(x).Hi
	if k.uncast(x) == y {
		return 0
	}
	if depth == maxProof || y.IsConst() || x.IsConst() {
		return best
	}
	via := func(z *ir.Instr, gap int64) { best = max(best, gap+k.gap(z, y, depth+1)) }
	known := k.upperBounds[x]
	for _, c := range known[max(len(known)-maxUpperBounds, 0):] {
		via(c.value, c.gap)
	}
	switch {
	case k.uncast(x) != x:
		best = max(best, k.gap(k.uncast(x), y, depth))
	case x.Op == ir.OpAdd && k.fits(x):
		via(x.Args[0], -k.of(x.Args[1]).Hi)
	case x.Op == ir.OpSub && k.fits(x):
		via(x.Args[0], k.of(x.Args[1]).Lo)
	case (x.Op == ir.OpDiv || x.Op == ir.OpShr) && k.of(x.Args[0]).Lo >= 0 && k.of(x.Args[1]).Lo >= 0:
		via(x.Args[0], 0)
	case x.Op == ir.OpRem && k.of(x.Args[1]).Lo > 0:
		via(x.Args[1], 1)
	case x.Intrinsic == intrinsic.SMin || x.Intrinsic == intrinsic.UMin:
		via(x.Args[0], 0)
		via(x.Args[1], 0)
	case x.Intrinsic == intrinsic.SMax || x.Intrinsic == intrinsic.UMax:
		best = max(best, min(k.gap(x.Args[0], y, depth+1), k.gap(x.Args[1], y, depth+1)))
	}
	return best
}

// decide returns the interval of a comparison of integers.
func (k *facts) decide(op ir.Op, x, y *ir.Instr) Interval {
	below, above := k.gap(x, y, 0), k.gap(y, x, 0)
	holds := func(op ir.Op) bool {
		return [...]bool{below >= 0 && above >= 0, below > 0 || above > 0, below > 0, below >= 0, above > 0, above >= 0}[op-ir.OpEq]
	}
	switch {
	case holds(op):
		return Interval{1, 1}
	case holds(op.Negated()):
		return Interval{0, 0}
	}
	return Interval{0, 1}
}
