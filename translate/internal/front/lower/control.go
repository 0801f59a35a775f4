package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// run lowers the body of the frame's function.
func (l *lowerer) run(f *frame) {
	if f.irreducible != nil {
		for _, instr := range slices.Backward(f.irreducible.Instrs) {
			l.at(instr.Pos())
		}
		l.errorf("goto enters a loop at more than one place, and a GPU has only structured loops; give the loop one entrance")
		f.leave(l.unknown(resultType(f.fn.Signature)))
		return
	}
	l.declareDefers()
	l.chain(f.entry)
}

// chain emits n and all that comes after it in the current block.
func (l *lowerer) chain(n *node) {
	for n != nil {
		if n.isHeader() {
			n = l.emitLoop(n)
		} else {
			n = l.emitNode(n)
		}
	}
}

// followedBy emits first within a scope for each follower, and returns the node that comes next.
func (l *lowerer) followedBy(followers []*node, first func() *node) *node {
	if len(followers) == 0 {
		return first()
	}
	last := followers[len(followers)-1]
	l.b.Nest(ir.OpScope, func(scope *ir.Instr) {
		if last.continued {
			scope.Name = ir.LoopBody
		}
		l.frame.targets[last] = scope
		l.chain(l.followedBy(followers[:len(followers)-1], first))
	})
	return l.ifReached(last)
}

func (l *lowerer) ifReached(n *node) *node {
	l.epoch++
	if l.frame.reached[n] {
		return n
	}
	return nil
}

func (l *lowerer) emitLoop(header *node) *node {
	f := l.frame
	var next *node // the first follower needs no scope, because a break leads to it
	rest := header.outer
	if len(rest) > 0 {
		next, rest = rest[0], rest[1:]
	}
	return l.followedBy(rest, func() *node {
		l.at(header.loop.start)
		l.b.Nest(ir.OpLoop, func(loop *ir.Instr) {
			f.repeats[header], f.targets[next] = loop, loop
			l.epoch++
			l.loopScope = f.scopeOf(header, l.loopScope)
			l.beginPass()
			l.chain(l.emitNode(header))
			l.loopScope = l.loopScope.outer
		})
		return l.ifReached(next)
	})
}

// emitNode emits n and what is nested in it, and returns the node that comes next.
func (l *lowerer) emitNode(n *node) *node {
	f := l.frame
	f.node = n
	var end ssa.Instruction
	for _, instr := range n.instrs {
		switch instr.(type) {
		case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Panic:
			end = instr
		default:
			l.lowerInstr(instr)
		}
	}
	return l.followedBy(n.inner, func() *node {
		l.instr = end
		switch end := end.(type) {
		case *ssa.If:
			return l.emitIf(n, l.value(end.Cond).ir)
		case *ssa.Return:
			l.at(end.Pos())
			f.leave(l.results(end.Results))
			return nil
		case *ssa.Panic:
			l.at(end.Pos())
			if l.logging() {
				l.logPanic(end)
			}
			l.endInvocation()
			return nil
		}
		return l.jump(n, n.succs[0])
	})
}

func (l *lowerer) results(values []ssa.Value) value {
	if len(values) == 1 {
		return l.value(values[0])
	}
	return value{members: l.values(values)}
}

// resultType returns a signature's one result, or else the tuple of them.
func resultType(sig *types.Signature) types.Type {
	if sig.Results().Len() == 1 {
		return sig.Results().At(0).Type()
	}
	return sig.Results()
}

func (l *lowerer) emitIf(n *node, cond *ir.Instr) *node {
	nested, rest := n.succs[0], n.succs[1]
	switch {
	case cond.IsZero() || isIteratorCheck(nested):
		return l.jump(n, rest)
	case cond.IsConst() || isIteratorCheck(rest):
		return l.jump(n, nested)
	case n.loop != nil && !n.loop.contains(rest.loop), rest.block.Comment == "if.then", nested.block.Comment == "if.done" && !nested.follower:
		// go/ssa has swapped the arms of "if !c".
		nested, rest, cond = rest, nested, l.b.Not(cond)
	}
	// Each arm ends in a jump, so the second needs no else.
	l.branch(cond, func() { l.chain(l.jump(n, nested)) }, nil)
	return l.jump(n, rest)
}

// isIteratorCheck reports whether n is the panic that Go raises when an iterator
// goes on after its loop has ended. Like an index check, it has no GPU equivalent.
func isIteratorCheck(n *node) bool {
	return n.block.Comment == "yield-invalid" || n.block.Comment == "rangefunc.resume.busy"
}

// jump passes control along an edge. It returns the target if that is to be emitted right here.
func (l *lowerer) jump(from, to *node) *node {
	f := l.frame
	if from.block != to.block || to.order <= from.order {
		edge := slices.Index(to.block.Preds, from.block)
		for phi := range to.phis() {
			l.feed(phi, phi.Edges[edge], to.order <= from.order)
		}
	}
	switch {
	case to.order <= from.order:
		l.b.Jump(ir.OpContinue, f.repeats[to])
	case to.follower:
		f.reached[to] = true
		l.b.Jump(ir.OpBreak, f.targets[to])
	default:
		return to
	}
	l.epoch++
	return nil
}

// count emits a loop from 0 up to n.
func (l *lowerer) count(n *ir.Instr, body func(i *ir.Instr)) {
	l.b.For(l.m.Int(0), n, l.m.Int(1), func(i *ir.Instr) {
		l.epoch++
		body(i)
		l.epoch++
	})
}

// branch emits an if.
func (l *lowerer) branch(cond *ir.Instr, then, otherwise func()) {
	arm := func(fill func()) func() {
		return func() {
			l.epoch++
			if fill != nil {
				fill()
			}
			l.epoch++
		}
	}
	l.b.If(cond, arm(then), arm(otherwise))
}
