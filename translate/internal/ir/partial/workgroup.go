package partial

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// workgroupBudget is for one variable, over all the invocations.
const workgroupBudget = 1 << 20

// WorkgroupOverwrites reports whether the invocations between them assign all of
// the workgroup variable v, and then meet at a barrier, before any of them reads it.
func WorkgroupOverwrites(m *ir.Module, v *ir.Var) bool {
	budget := Budget(workgroupBudget)
	return workgroup{newEvaluator(v, &budget), m}.block(m.Entry().Body)
}

// A workgroup runs the code between barriers once for each invocation.
type workgroup struct {
	*evaluator
	m *ir.Module
}

// block reports whether each read of the variable in b comes after it is assigned.
// Every invocation reaches a barrier or none does, so all have then run the code that leads to it.
func (w workgroup) block(b *ir.Block) bool {
	defer w.keepFirst(len(w.order))
	start := 0
	for i, in := range b.Instrs {
		if !w.holds(in, func(x *ir.Instr) bool { return x.Op == ir.OpBarrier }) {
			if w.holds(in, w.reads) {
				return false
			}
			continue
		}
		w.runAll(b.Instrs[start:i])
		if start = i + 1; w.done() && (in.Op == ir.OpBarrier || w.startsWithBarrier(in, b.Instrs[:i])) {
			return true
		}
		if slices.ContainsFunc(in.Blocks, func(inner *ir.Block) bool { return !w.block(inner) }) {
			return false
		}
	}
	return true
}

func (w workgroup) holds(top *ir.Instr, test func(*ir.Instr) bool) bool {
	for in := range top.All() {
		if test(in) {
			return true
		}
	}
	return false
}

func (w workgroup) reads(in *ir.Instr) (reads bool) {
	w.m.Effects().Accesses(in, func(v *ir.Var, write bool) { reads = reads || v == w.v && !write })
	return reads
}

// runAll runs code, which does not read the variable, for each invocation.
// A statement that cannot be followed to its end counts as assigning nothing.
func (w workgroup) runAll(code []*ir.Instr) {
	for len(code) > 0 && !w.holds(code[len(code)-1], w.names) {
		code = code[:len(code)-1]
	}
	size := w.m.Info.WorkgroupSize
	x, y, z := uint64(size[0]), uint64(size[1]), uint64(size[2])
	for index := uint64(0); index < x*y*z && len(code) > 0; index++ {
		w.restart(map[ir.Builtin]ir.Value{ir.LocalIndex: {index}, ir.LocalID: {index % x, index / x % y, index / x / y}})
		for i, in := range code {
			before := len(w.order)
			if jump, ok := w.run(code[i : i+1]); !ok || jump != nil {
				w.keepFirst(before)
				w.forget(in)
			}
		}
	}
}

func (w workgroup) restart(invocation map[ir.Builtin]ir.Value) {
	w.invocation = invocation
	clear(w.values)
	clear(w.locals)
}

// startsWithBarrier reports whether in is a loop whose first iteration is sure to reach a barrier before it does anything else.
func (w workgroup) startsWithBarrier(in *ir.Instr, before []*ir.Instr) bool {
	if in.Op != ir.OpLoop || len(before) == 0 {
		return false
	}
	w.restart(nil)
	if start := before[len(before)-1]; start.Op == ir.OpStore && start.Var != w.v {
		w.execute(start)
	}
	for _, x := range in.Blocks[0].Instrs {
		switch {
		case x.Op == ir.OpBarrier:
			return true
		case x.IsPure() || x.Op == ir.OpLoad && x.Var != w.v:
			w.execute(x)
		case x.Op != ir.OpIf:
			return false
		default:
			if cond := w.value(x.Args[0]); cond == nil || len(x.Blocks[1-cond[0]].Instrs) > 0 {
				return false
			}
		}
	}
	return false
}
