package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// An activation is what a call keeps from one round of lowering to the next.
type activation struct {
	cells      map[ssa.Value]*cell
	calls      map[callKey]*activation
	loopScopes map[*node]*loopScope
	pools      map[ssa.Value]int // the size of each variable's, if it has one
}

// reset forgets all but the sizes of the pools.
func (a *activation) reset() {
	a.cells, a.loopScopes = nil, nil
	for _, callee := range a.calls {
		callee.reset()
	}
}

func (a *activation) setPool(site ssa.Value, size int) {
	if a.pools == nil {
		a.pools = map[ssa.Value]int{}
	}
	a.pools[site] = size
}

func (a *activation) scopeOf(header *node, outer *loopScope) *loopScope {
	if a.loopScopes[header] == nil {
		if a.loopScopes == nil {
			a.loopScopes = map[*node]*loopScope{}
		}
		a.loopScopes[header] = &loopScope{outer: outer}
	}
	return a.loopScopes[header]
}

type callKey struct {
	at, deferred ssa.Instruction
	callee       *ssa.Function
}

func (a *activation) call(key callKey) *activation {
	if a.calls[key] == nil {
		if a.calls == nil {
			a.calls = map[callKey]*activation{}
		}
		a.calls[key] = &activation{}
	}
	return a.calls[key]
}

// A frame is one call that is being lowered.
type frame struct {
	*activation
	*shape
	fn     *ssa.Function
	caller *frame
	depth  int
	args   []value // with what it captures
	node   *node

	values   map[ssa.Value]value
	arrays   map[ssa.Value]value // the address of a copy of each that is indexed
	stashes  map[int][]value
	vars     map[phiKey]*ir.Var
	incoming map[*ssa.Phi][]value
	targets  map[*node]*ir.Instr // the construct that a jump to a follower breaks out of
	repeats  map[*node]*ir.Instr // and the loop that a jump to a header continues
	reached  map[*node]bool
	pending  []*deferredCall
	running  ssa.Instruction // the Defer whose call is being lowered

	leave func(result value) // emits a return
}

// cellFor returns the cell that belongs to v in this call.
func (l *lowerer) cellFor(v ssa.Value, t types.Type, name string) *cell {
	a := l.frame.activation
	if a.cells[v] == nil {
		if a.cells == nil {
			a.cells = map[ssa.Value]*cell{}
		}
		a.cells[v] = l.temporary(t, name)
		a.cells[v].owner, a.cells[v].site = a, v
	}
	return a.cells[v]
}
