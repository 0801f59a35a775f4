// Package partial is a partial evaluator. It runs code on the integers that are known at compile
// time, to prove that every element of an array is assigned before it is read.
package partial

import (
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An evaluator runs code for one invocation, and records which scalars of one variable it assigns.
type evaluator struct {
	v          *ir.Var
	budget     *Budget
	assigned   []bool // for each scalar of v
	order      []int  // the scalars that are assigned, oldest first
	invocation map[ir.Builtin]ir.Value
	values     map[*ir.Instr]ir.Value // nil for one that is not known
	locals     map[*ir.Var]ir.Value
}

// A Budget is the number of steps that evaluations may still take. Without any, they prove nothing.
type Budget int

func newEvaluator(v *ir.Var, budget *Budget) *evaluator {
	return &evaluator{
		v: v, budget: budget, assigned: make([]bool, v.Type.NumScalars()),
		values: map[*ir.Instr]ir.Value{}, locals: map[*ir.Var]ir.Value{},
	}
}

// Overwrites reports whether code assigns all of the local variable v, and reads no part before it has assigned it.
func Overwrites(code []*ir.Instr, v *ir.Var, budget *Budget) bool {
	e := newEvaluator(v, budget)
	_, ok := e.run(code)
	return ok && e.done()
}

func (e *evaluator) done() bool { return len(e.order) == len(e.assigned) }

func (e *evaluator) assign(scalar int) {
	if !e.assigned[scalar] {
		e.assigned[scalar], e.order = true, append(e.order, scalar)
	}
}

// keepFirst takes back all but the first n assignments.
func (e *evaluator) keepFirst(n int) {
	for _, scalar := range e.order[n:] {
		e.assigned[scalar] = false
	}
	e.order = e.order[:n]
}

// run goes through code until the variable is assigned, and returns the jump that it ends with, if any.
// It is not ok if the code may read a part that is not assigned, or if it cannot tell where control goes.
func (e *evaluator) run(code []*ir.Instr) (jump *ir.Instr, ok bool) {
	for _, in := range code {
		if *e.budget--; e.done() || *e.budget <= 0 {
			return nil, e.done()
		}
		switch {
		case in.Op.IsJump():
			return in, true
		case in.Blocks == nil:
			ok = e.execute(in)
		case e.isIrrelevant(in):
			ok = true
			e.forget(in)
		case in.Op == ir.OpIf:
			jump, ok = e.branch(in)
		default:
			jump, ok = e.repeat(in)
		}
		if !ok || jump != nil {
			return jump, ok
		}
	}
	return nil, true
}

// value returns x, or nil if it is not known. An operation is evaluated only when its value is needed.
func (e *evaluator) value(x *ir.Instr) ir.Value {
	value, ok := e.values[x]
	switch {
	case ok || x.Type == nil || !x.Type.IsNumeric() || x.Type.IsFloat():
		return value
	case x.IsConst():
		value = ir.Flatten(nil, x)
	case x.Op == ir.OpLoad && len(x.Args) == 0:
		value = e.invocation[x.Var.Builtin]
	case x.IsPure() && len(x.Args) > 0:
		args := make([]ir.Value, len(x.Args))
		for i, a := range x.Args {
			args[i] = e.value(a)
		}
		if !slices.ContainsFunc(args, func(a ir.Value) bool { return a == nil }) {
			value = ir.Eval(x, args)
		}
	}
	e.values[x] = value
	return value
}

// execute runs an instruction that is neither a construct nor a jump.
func (e *evaluator) execute(in *ir.Instr) (ok bool) {
	delete(e.values, in)
	switch {
	case in.Var == e.v:
		return e.access(in)
	case in.Op == ir.OpStore && in.Var.Space == ir.Local && len(in.Path()) == 0:
		e.locals[in.Var] = e.value(in.Stored())
	case in.Op == ir.OpLoad && in.Var.Space == ir.Local && len(in.Path()) == 0:
		e.values[in] = e.locals[in.Var]
	case in.Op == ir.OpStore || in.Op == ir.OpCall:
		e.forget(in)
		return !e.names(in)
	}
	return true
}

// access records a store to the variable, or checks that a load reads only what has been assigned.
func (e *evaluator) access(in *ir.Instr) (ok bool) {
	t, at, exact := e.v.Type, 0, true
	for _, step := range in.Path() {
		i := e.value(step)
		if exact = i != nil && i[0] < uint64(t.NumMembers()); !exact {
			break
		}
		t, at = t.Member(int(i[0])), at+t.ScalarOffset(int(i[0]))
	}
	*e.budget -= Budget(t.NumScalars() / 16)
	if in.Op != ir.OpStore {
		return !slices.Contains(e.assigned[at:at+t.NumScalars()], false)
	}
	for i := 0; exact && i < t.NumScalars(); i++ {
		e.assign(at + i)
	}
	return true
}

func (e *evaluator) names(in *ir.Instr) bool {
	return in.Var == e.v || slices.Contains(in.Args, e.v.Ref())
}

// forget loses track of the locals that may be assigned by top, or within it.
func (e *evaluator) forget(top *ir.Instr) {
	for in := range top.All() {
		for v := range in.Vars() {
			if in.Op != ir.OpLoad {
				delete(e.locals, v)
			}
		}
	}
}

// isIrrelevant reports whether a construct never names the variable, and no break or continue leaves it.
func (e *evaluator) isIrrelevant(construct *ir.Instr) bool {
	inside := map[*ir.Instr]bool{}
	for in := range construct.All() {
		if *e.budget--; in.Blocks != nil {
			inside[in] = true
		}
		if e.names(in) || in.Target != nil && !inside[in.Target] {
			return false
		}
	}
	return true
}

// branch runs the arm that is taken. If that is not known it runs both, and keeps what they agree on.
func (e *evaluator) branch(in *ir.Instr) (jump *ir.Instr, ok bool) {
	if cond := e.value(in.Args[0]); cond != nil {
		return e.run(in.Blocks[1-cond[0]].Instrs)
	}
	before, other := len(e.order), maps.Clone(e.locals)
	var assigned []int // by the first arm, and then by both
	for i, arm := range in.Blocks {
		if jump, ok := e.run(arm.Instrs); !ok || jump != nil {
			return nil, false
		}
		if i == 0 {
			assigned = slices.Clone(e.order[before:])
		} else {
			assigned = slices.DeleteFunc(assigned, func(scalar int) bool { return !e.assigned[scalar] })
		}
		e.keepFirst(before)
		e.locals, other = other, e.locals
	}
	for _, scalar := range assigned {
		e.assign(scalar)
	}
	maps.DeleteFunc(e.locals, func(v *ir.Var, value ir.Value) bool { return !slices.Equal(value, other[v]) })
	return nil, true
}

// repeat runs a Loop or a Scope.
func (e *evaluator) repeat(in *ir.Instr) (jump *ir.Instr, ok bool) {
	for {
		jump, ok = e.run(in.Blocks[0].Instrs)
		switch {
		case !ok || jump != nil && jump.Target != in:
			return jump, ok
		case e.done() || in.Op == ir.OpScope || jump != nil && jump.Op == ir.OpBreak:
			return nil, true
		}
	}
}
