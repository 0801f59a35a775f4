// Package partial is a partial evaluator. It runs code on the integers that are known at compile
// time, to prove that every element of an array is assigned before it is read.
package partial

import (
	"maps"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/ranges"
)

// maxRehearsed bounds the work for one function.
const maxRehearsed = 1 << 17

// A rehearsal follows one variable from its zeroing.
type rehearsal struct {
	v      *ir.Var
	steps  int // that are left
	values map[*ir.Instr]uint64
	progress
}

// progress is the part of a rehearsal that depends on the branches taken.
type progress struct {
	counters map[*ir.Var]uint64
	assigned []bool // for each scalar of the variable
	left     int
}

func (r *rehearsal) dropZeroing(b *ir.Block, indexed map[*ir.Var]bool) {
	for i, in := range b.Instrs {
		for _, inner := range in.Blocks {
			r.dropZeroing(inner, indexed)
		}
		if in.Op != ir.OpStore || len(in.Args) != 1 || !indexed[in.Var] || !in.Stored().IsZero() || r.steps <= 0 {
			continue
		}
		n := in.Var.Type.NumScalars()
		r.v, r.values, r.progress = in.Var, map[*ir.Instr]uint64{}, progress{map[*ir.Var]uint64{}, make([]bool, n), n}
		if _, ok := r.run(b.Instrs[i+1:]); ok && r.left == 0 {
			b.Instrs[i] = nil
		}
	}
	b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return in == nil })
}

// run goes through code until the variable is assigned, and returns the jump that it ends with, if any.
// It is not ok if a zero may be read, or if it cannot tell where control goes.
func (r *rehearsal) run(code []*ir.Instr) (jump *ir.Instr, ok bool) {
	for _, in := range code {
		if r.steps--; r.left == 0 || r.steps <= 0 {
			return nil, r.left == 0
		}
		switch {
		case in.Op.IsJump():
			return in, true
		case in.Blocks == nil:
			ok = r.execute(in)
		case r.skip(in):
			ok = true
		case in.Op == ir.OpIf:
			jump, ok = r.branch(in)
		default:
			jump, ok = r.repeat(in)
		}
		if !ok || jump != nil {
			return jump, ok
		}
	}
	return nil, true
}

func (r *rehearsal) known(x *ir.Instr) (uint64, bool) {
	if x.IsConst() {
		return x.Bits, ranges.Tracks(x.Type)
	}
	bits, ok := r.values[x]
	return bits, ok
}

func (r *rehearsal) execute(in *ir.Instr) bool {
	delete(r.values, in)
	switch {
	case in.Var == r.v:
		return r.access(in)
	case in.Op == ir.OpCall:
		return r.forget(in)
	case in.Op == ir.OpStore:
		if bits, ok := r.known(in.Stored()); ok && in.Var.Space == ir.Local && len(in.Args) == 1 {
			r.counters[in.Var] = bits
		} else {
			delete(r.counters, in.Var)
		}
	case in.Op == ir.OpLoad:
		if bits, ok := r.counters[in.Var]; ok {
			r.values[in] = bits
		}
	case in.IsPure() && ranges.Tracks(in.Type) && len(in.Args) > 0:
		var args []ir.Value
		for _, a := range in.Args {
			bits, ok := r.known(a)
			if args = append(args, ir.Value{bits}); !ok {
				return true
			}
		}
		r.values[in] = ir.Eval(in, args)[0]
	}
	return true
}

// access notes a store to the variable, or checks a load.
func (r *rehearsal) access(in *ir.Instr) bool {
	t, at, exact := r.v.Type, 0, true
	for _, step := range in.Path() {
		i, ok := r.known(step)
		if exact = ok && i < uint64(t.NumMembers()); !exact {
			break
		}
		t, at = t.Member(int(i)), at+t.ScalarOffset(int(i))
	}
	part := r.assigned[at : at+t.NumScalars()]
	r.steps -= len(part) / 16
	if in.Op != ir.OpStore {
		return !slices.Contains(part, false)
	}
	for i := 0; exact && i < len(part); i++ {
		if !part[i] {
			part[i], r.left = true, r.left-1
		}
	}
	return true
}

// forget loses track of the counters that in may assign, and reports whether it leaves the variable alone.
func (r *rehearsal) forget(in *ir.Instr) bool {
	for v := range in.Vars() {
		if v == r.v {
			return false
		}
		if in.Op != ir.OpLoad {
			delete(r.counters, v)
		}
	}
	return true
}

// skip passes over a construct that has nothing to do with the variable, and that no break or continue leaves.
func (r *rehearsal) skip(construct *ir.Instr) bool {
	inside := map[*ir.Instr]bool{}
	for in := range construct.All() {
		r.steps--
		if in.Blocks != nil {
			inside[in] = true
		}
		if in.Var == r.v || slices.Contains(in.Args, r.v.Ref()) || in.Target != nil && !inside[in.Target] {
			return false
		}
	}
	for in := range construct.All() {
		r.forget(in)
	}
	return true
}

func (r *rehearsal) branch(in *ir.Instr) (jump *ir.Instr, ok bool) {
	if cond, ok := r.known(in.Args[0]); ok {
		return r.run(in.Blocks[1-cond].Instrs)
	}
	other := progress{maps.Clone(r.counters), slices.Clone(r.assigned), r.left}
	r.steps -= len(other.assigned) / 16
	for _, arm := range in.Blocks {
		if jump, ok := r.run(arm.Instrs); !ok || jump != nil {
			return nil, false
		}
		r.progress, other = other, r.progress
	}
	maps.DeleteFunc(r.counters, func(v *ir.Var, bits uint64) bool {
		theirs, ok := other.counters[v]
		return !ok || theirs != bits
	})
	for i, mine := range r.assigned {
		if mine && !other.assigned[i] {
			r.assigned[i], r.left = false, r.left+1
		}
	}
	return nil, true
}

// repeat runs a Loop or a Scope.
func (r *rehearsal) repeat(in *ir.Instr) (jump *ir.Instr, ok bool) {
	for {
		jump, ok = r.run(in.Blocks[0].Instrs)
		switch {
		case !ok || jump != nil && jump.Target != in:
			return jump, ok
		case r.left == 0 || in.Op == ir.OpScope || jump != nil && jump.Op == ir.OpBreak:
			return nil, true
		}
	}
}

// DropZeroing drops the needless zeroing of the given variables.
func DropZeroing(f *ir.Func, indexed map[*ir.Var]bool) {
	(&rehearsal{steps: maxRehearsed}).dropZeroing(f.Body, indexed)
}
