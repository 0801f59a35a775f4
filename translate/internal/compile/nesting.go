package compile

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

// maxNesting is Direct3D's limit. Lavapipe has 80 levels, and gives wrong results beyond them.
const maxNesting = 64

// tooDeep checks a target's final code as a driver sees it, with every call inlined.
func tooDeep(m *ir.Module) []backend.Refusal {
	deepest := map[*ir.Func]nesting{}
	for _, f := range m.Funcs {
		deepest[f], _, _ = nestingOf(f.Body, deepest)
	}
	if n := deepest[m.Entry()]; n.depth > maxNesting {
		return []backend.Refusal{backend.Refuse(n.at, "ifs and loops are nested more than %d deep here, counting those of the callers, "+
			"and each early return or continue as one; flatten them, or use a table", maxNesting)}
	}
	return nil
}

// A nesting is the innermost construct of some code, and how deep it lies.
type nesting struct {
	depth int
	at    *ir.Instr
}

// nestingOf also counts the returns and continues that leave b. A driver puts all that follows one under a branch.
func nestingOf(b *ir.Block, callees map[*ir.Func]nesting) (deepest nesting, returns, continues int) {
	note := func(n nesting, outside int) {
		if n.depth += outside; n.at != nil && n.depth > deepest.depth {
			deepest = n
		}
	}
	for _, in := range b.Instrs {
		around := returns + continues
		note(callees[in.Callee], around)
		for _, inner := range in.Blocks {
			n, innerReturns, innerContinues := nestingOf(inner, callees)
			if n.at == nil {
				n.at = in
			}
			note(n, around+1)
			if returns += innerReturns; in.Op != ir.OpLoop {
				continues += innerContinues
			}
		}
		switch in.Op {
		case ir.OpReturn:
			returns++
		case ir.OpContinue:
			continues++
		}
	}
	return deepest, returns, continues
}
