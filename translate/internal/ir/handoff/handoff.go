// Package handoff finds code that relies on an atomic operation to order other memory.
package handoff

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/uniformity"
)

// A Handoff is a load that counts on an atomic to make another invocation's store visible.
// In Go an atomic orders all memory. On a GPU it orders only its own word.
type Handoff struct{ Store, Load *ir.Instr }

// Find returns the loads that run only if an atomic gave some result, and that read a field which is stored before an atomic
// is written, as under a lock or in the last workgroup to finish. An invocation that reads the element that it
// stored, or one whose index an atomic gave it, is taken to own that element.
func Find(m *ir.Module) []Handoff {
	h := handoffFinder{effects: m.Effects(), fromAtomic: map[*ir.Instr]bool{}, guarded: map[*ir.Func]bool{}, results: map[*ir.Func]bool{}}
	if !h.effects[m.Entry()].Syncs {
		return nil
	}
	pending := map[*ir.Func][]*ir.Instr{}
	for _, f := range m.Funcs {
		pending[f] = h.findPublished(f, pending)
	}
	for h.grew = len(h.published) > 0; h.grew; {
		h.grew, h.found = false, nil
		for _, f := range m.Funcs {
			h.block(f, f.Body, h.guarded[f])
		}
	}
	return h.found
}

type handoffFinder struct {
	effects    ir.Effects
	published  []*ir.Instr        // the stores that a write of an atomic follows
	fromAtomic map[*ir.Instr]bool // the values computed from an atomic's result; a variable is here as its Ref
	results    map[*ir.Func]bool  // the functions that return such a value
	guarded    map[*ir.Func]bool  // and those that are called under a condition on one
	grew       bool
	found      []Handoff
}

// findPublished returns the stores to shared memory that no atomic follows within f, given those of its callees.
func (h *handoffFinder) findPublished(f *ir.Func, callees map[*ir.Func][]*ir.Instr) (pending []*ir.Instr) {
	for in := range f.Body.All() {
		switch {
		case in.Op == ir.OpStore && !in.Var.IsPrivate():
			pending = append(pending, in)
		case in.Op == ir.OpBarrier || in.Op == ir.OpCall && uniformity.HasBarrier(in.Callee, h.effects):
			pending = slices.DeleteFunc(pending, func(store *ir.Instr) bool { return store.Var.Space == ir.Workgroup })
		case h.effects.Syncs(in) && (in.Op == ir.OpCall || in.Atomic() != ir.AtomicLoad):
			h.published, pending = append(h.published, pending...), nil
		}
		for _, store := range callees[in.Callee] {
			if !slices.Contains(pending, store) {
				pending = append(pending, store)
			}
		}
	}
	return pending
}

func mark[K comparable](h *handoffFinder, set map[K]bool, key K, when bool) {
	if when && !set[key] {
		set[key], h.grew = true, true
	}
}

// block reports whether an atomic's result can make control jump out of b, so that what follows depends on it.
func (h *handoffFinder) block(f *ir.Func, b *ir.Block, underCondition bool) (jumps bool) {
	for _, in := range b.Instrs {
		jumps = jumps && in.Op != ir.OpBarrier // which every invocation reaches
		guarded := underCondition || jumps
		depends := slices.ContainsFunc(in.Args, func(a *ir.Instr) bool { return h.fromAtomic[a] })
		switch in.Op {
		case ir.OpStore:
			mark(h, h.fromAtomic, in.Var.Ref(), h.fromAtomic[in.Stored()] && in.Var.Space != ir.Storage)
		case ir.OpLoad:
			mark(h, h.fromAtomic, in, depends || h.fromAtomic[in.Var.Ref()])
			if i := slices.IndexFunc(h.published, func(store *ir.Instr) bool { return mayReadOthers(in, store) }); guarded && !depends && i >= 0 {
				h.found = append(h.found, Handoff{h.published[i], in})
			}
		case ir.OpCall:
			for i, p := range in.Callee.Params {
				mark(h, h.fromAtomic, p, h.fromAtomic[in.Args[i]])
				mark(h, h.fromAtomic, in.Args[i], p.Op == ir.OpRef && h.fromAtomic[p])
			}
			mark(h, h.guarded, in.Callee, guarded)
			mark(h, h.fromAtomic, in, h.results[in.Callee])
		case ir.OpReturn:
			mark(h, h.results, f, depends)
		default:
			mark(h, h.fromAtomic, in, depends || in.Op == ir.OpAtomic)
		}
		jumps = jumps || guarded && in.Op.IsJump()
		for _, inner := range in.Blocks {
			jumps = h.block(f, inner, guarded || depends) || jumps
		}
	}
	return jumps
}

// mayReadOthers reports whether the load may read what another invocation wrote with the store.
func mayReadOthers(load, store *ir.Instr) bool {
	if load.Var != store.Var {
		return false
	}
	for i := range min(len(load.Path()), len(store.Path())) {
		x, y := bareIndex(load.Args[i]), bareIndex(store.Args[i])
		if x.IsConst() && y.IsConst() && x.Bits != y.Bits || !x.IsConst() && x == y {
			return false
		}
	}
	return true
}

func bareIndex(x *ir.Instr) *ir.Instr {
	if x.Op == ir.OpWithin {
		return x.Args[1]
	}
	return x
}
