// Package trips finds the trip counts of loops.
package trips

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// A Count is what is known of a loop's trip count.
type Count struct {
	Finite bool
	Most   int // 0 unless the counter's start and bound are constants
}

// Of finds the loops of f that test and step one counter on every iteration. It runs after Exits.
func Of(f *ir.Func) map[*ir.Instr]Count {
	trips := map[*ir.Instr]Count{}
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		for i, in := range b.Instrs {
			if in.Op == ir.OpLoop {
				first := i
				for first > 0 && b.Instrs[first-1].Op == ir.OpStore {
					first--
				}
				trips[in] = countTrips(in, b.Instrs[first:i])
			}
			for _, inner := range in.Blocks {
				visit(inner)
			}
		}
	}
	visit(f.Body)
	return trips
}

// A loopScan holds what each iteration of a loop is sure to do, unless it leaves.
type loopScan struct {
	always []*ir.Instr
	inside map[*ir.Instr]bool
	writes map[*ir.Var]int
}

func scanLoop(loop *ir.Instr) loopScan {
	s := loopScan{inside: map[*ir.Instr]bool{}, writes: map[*ir.Var]int{}}
	for _, b := range loop.Blocks {
		skipped := false
		for _, top := range b.Instrs {
			if !skipped {
				s.always = append(s.always, top)
			}
			for in := range top.All() {
				s.inside[in] = true
				skipped = skipped || in.Op == ir.OpContinue && in.Target == loop
				if in.Op == ir.OpStore || in.Op == ir.OpCall {
					for v := range in.Vars() {
						s.writes[v]++
					}
				}
			}
		}
	}
	return s
}

// counter returns the variable that x loads, if it is an integer that the loop assigns in one place.
func (s loopScan) counter(x *ir.Instr) *ir.Var {
	if x.Op == ir.OpLoad && s.inside[x] && x.Var.Space <= ir.Ref && x.Var.Type.IsScalar() && x.Type.IsInteger() && s.writes[x.Var] == 1 {
		return x.Var
	}
	return nil
}

// countTrips finds the count of a loop. Its counter may be initialized by one of the stores in before.
func countTrips(loop *ir.Instr, before []*ir.Instr) (best Count) {
	s := scanLoop(loop)
	steps := map[*ir.Var]*ir.Instr{}
	for _, in := range s.always {
		if in.Op != ir.OpStore {
			continue
		}
		if step := in.Stored(); len(step.Args) == 2 && s.counter(step.Args[0]) == in.Var && step.Args[1].IsConst() && !step.Args[1].IsZero() {
			steps[in.Var] = step
			best.Finite = best.Finite || step.Exact && step.Type.IsSigned() && (step.Op == ir.OpAdd || step.Op == ir.OpSub)
		}
	}
	for _, in := range s.always {
		op, x, bound := staysWhile(in)
		if x == nil {
			continue
		}
		if steps[s.counter(x)] == nil {
			op, x, bound = op.Swapped(), bound, x
		}
		step := steps[s.counter(x)]
		if step == nil || !reachesBound(step, op, bound) {
			continue
		}
		best.Finite = true
		for _, start := range before {
			if by := stride(step); by != 0 && start.Var == x.Var && start.Stored().IsConst() && bound.IsConst() {
				best.Most = int(max((bound.Int64()-start.Stored().Int64())/by, 0)) + 1
			}
		}
	}
	return best
}

// staysWhile returns the comparison that must hold for the loop to go on, if in is an If that breaks otherwise.
func staysWhile(in *ir.Instr) (op ir.Op, x, y *ir.Instr) {
	if in.Op != ir.OpIf || !in.Args[0].Op.IsComparison() {
		return 0, nil, nil
	}
	cond := in.Args[0]
	switch slices.IndexFunc(in.Blocks, func(arm *ir.Block) bool { return len(arm.Instrs) == 1 && arm.Instrs[0].Op == ir.OpBreak }) {
	case 0:
		return cond.Op.Negated(), cond.Args[0], cond.Args[1]
	case 1:
		return cond.Op, cond.Args[0], cond.Args[1]
	}
	return 0, nil, nil
}

// stride returns what step adds to its counter, or 0 if it does something else or the amount does not fit an Int.
func stride(step *ir.Instr) int64 {
	switch by := int64(int32(step.Args[1].Bits)); {
	case step.Type.IsWide() && by != step.Args[1].Int64():
	case step.Op == ir.OpAdd:
		return by
	case step.Op == ir.OpSub:
		return -by
	}
	return 0
}

// reachesBound reports whether repeating step must make "counter op bound" false.
func reachesBound(step *ir.Instr, op ir.Op, bound *ir.Instr) bool {
	by := stride(step)
	if by == 1 && op == ir.OpLt || by == -1 && op == ir.OpGt {
		return true
	}
	if !bound.IsConst() || !ranges.OfConstant(bound, nil).IsFinite() {
		return false
	}
	all, n := ranges.Full(step.Type), bound.Int64()
	switch {
	case by > 0:
		return (op == ir.OpLt || op == ir.OpLe) && n+by <= all.Hi
	case by < 0:
		return (op == ir.OpGt || op == ir.OpGe) && n+by >= all.Lo
	}
	k := step.Args[1].Int64()
	shrinks := step.Op == ir.OpShr && k < 32 || step.Op == ir.OpDiv && k > 1
	return shrinks && (op == ir.OpGt && n >= 0 || op == ir.OpGe && n > 0 || op == ir.OpNe && n == 0 && !step.Type.IsSigned())
}

// EveryIteration returns the instructions that each iteration of a loop runs, unless it leaves the loop.
func EveryIteration(loop *ir.Instr) []*ir.Instr { return scanLoop(loop).always }
