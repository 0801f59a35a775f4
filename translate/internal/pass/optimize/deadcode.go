package optimize

import (
	"math/big"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// DeadCode removes the stores that nothing reads, the values that nothing
// uses, and then the variables, functions and resources that nothing names.
var DeadCode = pass.Pass{Name: "dead-code", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	effects := ir.Effects{}
	for _, f := range m.Funcs {
		if f.Settled != f.Fingerprint() {
			if sweep(f, effects); dropOverwritten(f) {
				sweep(f, effects)
			}
		}
		effects.Update(f)
	}
	called, named := map[*ir.Func]bool{m.Entry(): true}, map[*ir.Var]bool{}
	for _, f := range slices.Backward(m.Funcs) {
		if !called[f] {
			continue
		}
		noteNames(f, called, named)
		f.Locals = slices.DeleteFunc(f.Locals, func(v *ir.Var) bool { return !named[v] })
	}
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return !called[f] })
	m.Globals = slices.DeleteFunc(m.Globals, func(v *ir.Var) bool { return !named[v] && v.IO == nil && v.Space != ir.Output })
}}

func noteNames(f *ir.Func, called map[*ir.Func]bool, named map[*ir.Var]bool) {
	for in := range f.Body.All() {
		if in.Op == ir.OpCall {
			called[in.Callee] = true
		}
		for v := range in.Vars() {
			named[v] = true
		}
	}
}

// sweep is mark and sweep: it keeps the instructions with an effect outside f, and all that they depend on.
func sweep(f *ir.Func, effects ir.Effects) {
	const unneeded, needed = 0, 1 // as an instruction's Note
	stores := map[*ir.Var][]*ir.Instr{}
	var work []*ir.Instr
	for in := range f.Body.All() {
		if in.Note = unneeded; in.Op == ir.OpStore && in.Var.Space == ir.Local {
			stores[in.Var] = append(stores[in.Var], in)
		} else if in.Blocks != nil || effects.HasSideEffect(in) {
			work = append(work, in)
		}
	}
	for len(work) > 0 {
		in := work[len(work)-1]
		if work = work[:len(work)-1]; in.IsConst() || in.InBlock() && in.Note == needed {
			continue
		}
		in.Note, work = needed, append(work, in.Args...)
		if in.Op == ir.OpLoad || in.Op == ir.OpRef {
			work = append(work, stores[in.Var]...)
			delete(stores, in.Var)
		}
	}
	var filter func(*ir.Block)
	filter = func(b *ir.Block) {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool {
			for _, inner := range in.Blocks {
				filter(inner)
			}
			return in.Note == unneeded || in.Op == ir.OpIf && len(in.Blocks[0].Instrs)+len(in.Blocks[1].Instrs) == 0
		})
	}
	filter(f.Body)
}

// A liveness is the backward analysis of which locals may be read before they are next overwritten.
type liveness struct {
	index   map[*ir.Var]int
	after   map[*ir.Instr]*big.Int // what is live where a break lands
	head    map[*ir.Instr]*big.Int // and where a continue does
	dropped bool
}

func dropOverwritten(f *ir.Func) bool {
	lv := &liveness{index: map[*ir.Var]int{}, after: map[*ir.Instr]*big.Int{}, head: map[*ir.Instr]*big.Int{}}
	lv.block(f.Body, new(big.Int))
	return lv.dropped
}

func (lv *liveness) bit(v *ir.Var) int {
	i, ok := lv.index[v]
	if !ok {
		i = len(lv.index)
		lv.index[v] = i
	}
	return i
}

// block turns live from what is live after b into what is live before it.
func (lv *liveness) block(b *ir.Block, live *big.Int) {
	for i, in := range slices.Backward(b.Instrs) {
		switch in.Op {
		case ir.OpReturn, ir.OpKill:
			live.SetInt64(0)
		case ir.OpBreak:
			live.Set(lv.after[in.Target])
		case ir.OpContinue:
			live.Set(lv.head[in.Target])
		case ir.OpIf:
			otherwise := new(big.Int).Set(live)
			lv.block(in.Blocks[0], live)
			lv.block(in.Blocks[1], otherwise)
			live.Or(live, otherwise)
		case ir.OpScope, ir.OpLoop:
			lv.after[in] = new(big.Int).Set(live)
			if in.Op == ir.OpLoop {
				lv.addExposed(in.Blocks[0], live, map[*ir.Var]bool{})
				lv.head[in] = new(big.Int).Set(live)
			}
			lv.block(in.Blocks[0], live)
			delete(lv.after, in)
			delete(lv.head, in)
		case ir.OpStore:
			if in.Var.Space != ir.Local {
				break
			}
			if bit := lv.bit(in.Var); live.Bit(bit) == 0 {
				b.Instrs[i], lv.dropped = nil, true
			} else if len(in.Path()) == 0 {
				live.SetBit(live, bit, 0)
			}
		default:
			lv.addReads(in, live, nil)
		}
	}
	b.Instrs = slices.DeleteFunc(b.Instrs, func(in *ir.Instr) bool { return in == nil })
}

func (lv *liveness) addReads(in *ir.Instr, live *big.Int, assigned map[*ir.Var]bool) {
	for v := range in.Vars() {
		if v.Space == ir.Local && !assigned[v] {
			live.SetBit(live, lv.bit(v), 1)
		}
	}
}

// addExposed adds to live the upward-exposed reads of b, and whatever is live where its jumps land.
func (lv *liveness) addExposed(b *ir.Block, live *big.Int, assigned map[*ir.Var]bool) {
	var added []*ir.Var
	for _, in := range b.Instrs {
		switch {
		case in.Op == ir.OpBreak && lv.after[in.Target] != nil:
			live.Or(live, lv.after[in.Target])
		case in.Op == ir.OpContinue && lv.head[in.Target] != nil:
			live.Or(live, lv.head[in.Target])
		case in.Op != ir.OpStore:
			lv.addReads(in, live, assigned)
		case len(in.Path()) == 0 && !assigned[in.Var]:
			assigned[in.Var], added = true, append(added, in.Var)
		}
		for _, inner := range in.Blocks {
			lv.addExposed(inner, live, assigned)
		}
	}
	for _, v := range added {
		delete(assigned, v)
	}
}
