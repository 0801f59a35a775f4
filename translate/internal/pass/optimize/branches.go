package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Branches turns the scopes and breaks that lowering leaves back into if and
// else, and removes the branches and loops that have become trivial.
var Branches = pass.Pass{Name: "branches", Precedes: ir.ExactArithmetic | ir.SimpleJumps, Run: func(m *ir.Module) {
	for _, f := range unsettled(m) {
		br := &branchSimplifier{b: ir.NewBuilder(m, f), jumps: map[jumpTo]int{}}
		for in := range f.Body.All() {
			br.jumps[jumpTo{in.Op, in.Target}]++
		}
		br.block(f.Body, nil)
	}
}}

type branchSimplifier struct {
	b     *ir.Builder
	jumps map[jumpTo]int // an upper bound on the number of jumps to each target
}

type jumpTo struct {
	op     ir.Op
	target *ir.Instr
}

// A fallOff lists the jumps that are redundant at the end of a block, since control would go there anyway.
type fallOff struct {
	jumpTo
	next *fallOff
}

func (f *fallOff) has(jump *ir.Instr) bool {
	for ; f != nil && jump != nil; f = f.next {
		if f.jumpTo == (jumpTo{jump.Op, jump.Target}) {
			return true
		}
	}
	return false
}

func (br *branchSimplifier) block(block *ir.Block, end *fallOff) {
	rest := block.Instrs
	if jump := block.Jump(); end.has(jump) {
		br.jumps[jumpTo{jump.Op, jump.Target}]--
		rest = rest[:len(rest)-1]
	}
	block.Instrs = nil
	for len(rest) > 0 {
		in := rest[0]
		rest = rest[1:]
		if in.Op == ir.OpIf {
			rest = br.mergeSameJumps(block, in, rest)
			// "if c { A; break }; B" at the end of its scope is "if c { A } else { B }".
			for i, arm := range in.Blocks {
				if jump, other := arm.Jump(), in.Blocks[1-i]; end.has(jump) && jump.Op == ir.OpBreak && jump.Target.Name != ir.LoopBody && other.Jump() == nil {
					other.Instrs, rest = append(other.Instrs, rest...), nil
				}
			}
		}
		var after *fallOff
		if len(rest) == 0 {
			after = end
		}
		if !br.emit(block, in, after) {
			return
		}
	}
}

// emit appends in to block in its simplest form, and reports whether control can come out of it.
func (br *branchSimplifier) emit(block *ir.Block, in *ir.Instr, after *fallOff) bool {
	switch in.Op {
	case ir.OpIf:
		br.block(in.Blocks[0], after)
		br.block(in.Blocks[1], after)
		br.emitIf(block, in)
		return block.Jump() == nil
	case ir.OpScope:
		br.block(in.Blocks[0], &fallOff{jumpTo{ir.OpBreak, in}, after})
	case ir.OpLoop:
		br.block(in.Blocks[0], &fallOff{jumpTo: jumpTo{ir.OpContinue, in}})
		if in.Blocks[0].Jump() != nil && br.jumps[jumpTo{ir.OpContinue, in}] == 0 {
			in.Op = ir.OpScope // it never repeats
			return br.emit(block, in, after)
		}
	}
	left := br.jumps[jumpTo{ir.OpBreak, in}] > 0
	if in.Op == ir.OpScope && !left {
		block.Instrs = append(block.Instrs, in.Blocks[0].Instrs...)
	} else {
		block.Instrs = append(block.Instrs, in)
	}
	return block.Jump() == nil && (in.Op != ir.OpLoop || left)
}

func (br *branchSimplifier) builder(block *ir.Block, at *ir.Instr) *ir.Builder {
	br.b.Block, br.b.Pos, br.b.Site = block, at.Pos, at.Site
	return br.b
}

func (br *branchSimplifier) emitIf(block *ir.Block, in *ir.Instr) {
	b := br.builder(block, in)
	then, otherwise := in.Blocks[0], in.Blocks[1]
	cond := in.Args[0]
	isNegative := cond.Op == ir.OpNot || cond.Op == ir.OpNe && len(otherwise.Instrs) > 0 && leadsToIf(then) && !leadsToIf(otherwise)
	switch {
	case len(then.Instrs)+len(otherwise.Instrs) == 0:
		return
	case len(then.Instrs) == 0, then.Jump() == nil && otherwise.Jump() != nil, then.Jump() == nil && len(otherwise.Instrs) > 0 && isNegative:
		then, otherwise, cond = otherwise, then, b.Not(cond)
	}
	in.Args[0], in.Blocks[0], in.Blocks[1] = cond, then, otherwise
	if then.Jump() != nil {
		if in.Blocks[1] = (&ir.Block{}); !br.thread(block, in) {
			br.appendIf(block, in)
		}
		block.Instrs = append(block.Instrs, otherwise.Instrs...)
		return
	}
	if !br.thread(block, in) && !br.toSelect(block, in) {
		br.appendIf(block, in)
	}
}

// leadsToIf reports whether a block holds only an if and its condition, like the else of an "else if".
func leadsToIf(b *ir.Block) bool {
	last := b.Last()
	return last != nil && last.Op == ir.OpIf && !slices.ContainsFunc(b.Instrs[:len(b.Instrs)-1], func(in *ir.Instr) bool { return !in.IsPure() })
}

// appendIf appends an if. One that only holds another becomes a single if of
// both conditions, and one that repeats the last one's condition joins it.
func (br *branchSimplifier) appendIf(block *ir.Block, in *ir.Instr) {
	then, inner := in.Blocks[0], in.Blocks[0].Last()
	if len(in.Blocks[1].Instrs) == 0 && inner.Op == ir.OpIf && len(inner.Blocks[1].Instrs) == 0 && hoist(block, maxCondition, then.Instrs[:len(then.Instrs)-1]) {
		in.Args[0], in.Blocks[0] = br.builder(block, in).Binary(ir.OpAnd, in.Args[0], inner.Args[0]), inner.Blocks[0]
	}
	if last := block.Last(); last != nil && last.Op == ir.OpIf && last.Args[0] == in.Args[0] && last.Blocks[0].Jump() == nil && last.Blocks[1].Jump() == nil {
		for i, arm := range last.Blocks {
			arm.Instrs = append(arm.Instrs, in.Blocks[i].Instrs...)
		}
		return
	}
	block.Instrs = append(block.Instrs, in)
}

// mergeSameJumps turns "if a { jump }; if b { jump }" into "if a || b { jump }", and returns what is left of rest.
func (br *branchSimplifier) mergeSameJumps(block *ir.Block, in *ir.Instr, rest []*ir.Instr) []*ir.Instr {
	for jump := onlyJump(in); jump != nil; {
		n := slices.IndexFunc(rest[:min(len(rest), 4*maxCondition)], func(x *ir.Instr) bool { return x.Op == ir.OpIf })
		if n < 0 {
			break
		}
		if next := onlyJump(rest[n]); next == nil || next.Op != jump.Op || next.Target != jump.Target || !hoist(block, maxCondition, rest[:n]) {
			break
		}
		br.jumps[jumpTo{jump.Op, jump.Target}]--
		in.Args[0], rest = br.builder(block, in).Binary(ir.OpOr, in.Args[0], rest[n].Args[0]), rest[n+1:]
	}
	return rest
}

func onlyJump(branch *ir.Instr) *ir.Instr {
	if then := branch.Blocks[0]; len(then.Instrs) == 1 && len(branch.Blocks[1].Instrs) == 0 && len(then.Instrs[0].Args) == 0 {
		return then.Jump()
	}
	return nil
}

// toSelect replaces an if whose arms only assign to one variable, if they are cheap enough to run both.
func (br *branchSimplifier) toSelect(block *ir.Block, in *ir.Instr) bool {
	x, y := in.Blocks[0].Last(), in.Blocks[1].Last()
	if y == nil || x.Op != ir.OpStore || y.Op != ir.OpStore || x.Var != y.Var || x.Var.Space != ir.Local || len(x.Args)+len(y.Args) > 2 || !x.Var.Type.IsNumeric() {
		return false
	}
	budget := maxSelect
	if x.Var.Type == ir.Bool {
		budget = maxCondition
	}
	arm := func(i int) []*ir.Instr { return in.Blocks[i].Instrs[:len(in.Blocks[i].Instrs)-1] }
	if len(arm(0))+len(arm(1)) > 4*budget || !hoist(block, budget, slices.Concat(arm(0), arm(1))) {
		return false
	}
	b := br.builder(block, in)
	b.Store(x.Var, b.Select(in.Args[0], x.Stored(), y.Stored()))
	return true
}

// These bound the cost of what is run speculatively to save a branch.
const (
	maxCondition = 12
	maxSelect    = 3
)

// hoist appends the instructions to block, where they will run speculatively,
// if that is harmless and costs no more than budget.
func hoist(block *ir.Block, budget int, instrs []*ir.Instr) bool {
	for _, in := range instrs {
		switch {
		case in.Name != "":
			return false // keep the source's shape
		case in.Op == ir.OpLoad:
			if in.Var.Space == ir.Storage || in.Var.Space == ir.Workgroup || !ir.AllConst(in.Args) {
				return false
			}
		case !in.IsPure() || in.Op == ir.OpWithin:
			return false
		case (in.Op == ir.OpDiv || in.Op == ir.OpRem) && in.Type.IsInteger() && !in.Args[1].IsConst():
			return false // the branch may be what keeps it from dividing by 0
		case in.Op == ir.OpDiv || in.Op == ir.OpRem || in.Op == ir.OpIntrinsic:
			budget -= 3
		case in.Op != ir.OpExtract && in.Op != ir.OpBitcast && in.Op != ir.OpLength && in.Op != ir.OpSplat:
			budget--
		}
	}
	if budget < 0 {
		return false
	}
	for _, in := range instrs {
		in.Exact = in.Exact && in.Op == ir.OpIntrinsic // it may have relied on the branch
	}
	block.Instrs = append(block.Instrs, instrs...)
	return true
}
