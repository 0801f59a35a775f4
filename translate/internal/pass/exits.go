package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// Exits leaves only the jumps that every target has: a break or a continue of
// the innermost loop. Scopes become if and else where they can, and the other
// exits set a flag each, since one shared state variable would taint the
// uniformity of them all. A loop's post statement becomes its second block.
var Exits = Pass{"exits", func(m *ir.Module) {
	for _, f := range m.Funcs {
		if isOftenTaken(f.Body, jumpExit{op: ir.OpReturn}) {
			oneReturn(m, f)
		}
		e := exitLowering{Builder: ir.NewBuilder(m, f), flags: map[jumpExit]*ir.Var{}, flagged: map[*ir.Instr]bool{}}
		shortenJumps(f.Body)
		eachLoop(f.Body, postAfterScope)
		shortenJumps(f.Body)
		eachLoop(f.Body, func(loop *ir.Instr) {
			if isOftenTaken(loop.Blocks[0], jumpExit{ir.OpContinue, loop}) {
				noContinue(loop)
			}
		})
		e.leaveLoops(f.Body, nil)
		e.removeScopes(f.Body)
		eachLoop(f.Body, postAtEnd)
		e.tidyIfs(f.Body)
		dropUnused(f)
	}
}}

// A jumpExit is where a Break or a Continue goes.
type jumpExit struct {
	op     ir.Op
	target *ir.Instr
}

func exitOf(jump *ir.Instr) jumpExit { return jumpExit{jump.Op, jump.Target} }

// shortenJumps drops each jump that goes where control would fall anyway, and
// turns one that goes where a loop's end leads into a break of that loop.
func shortenJumps(body *ir.Block) {
	same := map[jumpExit]*ir.Instr{} // the innermost loop whose break is that exit
	// atEnd lists the exits that do the same as falling off the block.
	var walk func(block *ir.Block, atEnd []jumpExit)
	walk = func(block *ir.Block, atEnd []jumpExit) {
		if jump := block.Jump(); jump != nil && jump.Target != nil {
			if slices.Contains(atEnd, exitOf(jump)) {
				block.Instrs = block.Instrs[:len(block.Instrs)-1]
			} else if loop := same[exitOf(jump)]; loop != nil {
				jump.Op, jump.Target = ir.OpBreak, loop
			}
		}
		for i, in := range block.Instrs {
			var after []jumpExit
			if i == len(block.Instrs)-1 {
				after = atEnd
			}
			switch in.Op {
			case ir.OpIf:
				walk(in.Blocks[0], after)
				walk(in.Blocks[1], after)
			case ir.OpScope:
				walk(in.Blocks[0], append(slices.Clip(after), jumpExit{ir.OpBreak, in}))
			case ir.OpLoop:
				for _, exit := range after {
					same[exit] = in
				}
				walk(in.Blocks[0], []jumpExit{{ir.OpContinue, in}})
				for _, exit := range after {
					delete(same, exit)
				}
			}
		}
	}
	walk(body, nil)
}

func eachLoop(block *ir.Block, visit func(loop *ir.Instr)) {
	for in := range block.All() {
		if in.Op == ir.OpLoop {
			visit(in)
		}
	}
}

type exitLowering struct {
	*ir.Builder
	flags   map[jumpExit]*ir.Var
	flagged map[*ir.Instr]bool // the jumps that run only when their flag is set
}

func (e *exitLowering) flag(exit jumpExit) *ir.Var {
	if e.flags[exit] == nil {
		name := "done"
		if exit.op == ir.OpContinue {
			name = "next"
		}
		e.flags[exit] = e.Func.NewLocal(name, ir.Bool)
	}
	return e.flags[exit]
}

// at makes the builder append to block, with the position of in.
func (e *exitLowering) at(block *ir.Block, in *ir.Instr) {
	e.Block, e.Pos, e.Site = block, in.Pos, in.Site
}

// takeJump removes the jump that ends block, and records in its flag that it was taken.
func (e *exitLowering) takeJump(block *ir.Block, setFlag bool) {
	jump := block.Last()
	block.Instrs = block.Instrs[:len(block.Instrs)-1]
	e.at(block, jump)
	if setFlag && !e.flagged[jump] {
		e.Store(e.flag(exitOf(jump)), e.Bool(true))
	}
}

// A leftLoop is a loop, with the exits that lead out past its end.
type leftLoop struct {
	loop   *ir.Instr
	scopes []*ir.Instr // those inside it that the walk is in
	exits  []jumpExit
}

func (l *leftLoop) isLeftBy(exit jumpExit) bool {
	return l != nil && exit.target != l.loop && !slices.Contains(l.scopes, exit.target)
}

// leaveLoops makes each jump out of several loops break the innermost, after which a test of its flag goes on.
func (e *exitLowering) leaveLoops(block *ir.Block, inside *leftLoop) {
	for in := range block.Drain() {
		switch {
		case in.Op == ir.OpLoop:
			e.leaveLoop(block, in, inside)
			continue
		case in.Op == ir.OpScope && inside != nil:
			inside.scopes = append(inside.scopes, in)
			e.leaveLoops(in.Blocks[0], inside)
			inside.scopes = inside.scopes[:len(inside.scopes)-1]
		default:
			for _, inner := range in.Blocks {
				e.leaveLoops(inner, inside)
			}
		}
		block.Instrs = append(block.Instrs, in)
	}
	if jump := block.Jump(); jump != nil && jump.Target != nil && inside.isLeftBy(exitOf(jump)) {
		if !slices.Contains(inside.exits, exitOf(jump)) {
			inside.exits = append(inside.exits, exitOf(jump))
		}
		e.takeJump(block, true)
		e.Jump(ir.OpBreak, inside.loop)
	}
}

// leaveLoop appends loop to block, with what its exits need before and after it.
func (e *exitLowering) leaveLoop(block *ir.Block, loop *ir.Instr, outer *leftLoop) {
	left := &leftLoop{loop: loop}
	e.leaveLoops(loop.Blocks[0], left)
	e.at(block, loop)
	for _, exit := range left.exits {
		if !outer.isLeftBy(exit) {
			e.Store(e.flag(exit), e.Bool(false))
		}
	}
	e.Append(loop)
	for _, exit := range left.exits {
		e.at(block, loop)
		e.If(e.Load(e.flag(exit)), func() {
			e.Jump(exit.op, exit.target)
			e.flagged[e.Block.Last()] = true
		}, nil)
		e.leaveLoops(block.Last().Blocks[0], outer)
	}
}

// removeScopes puts each Scope's contents in its place, inner ones first.
func (e *exitLowering) removeScopes(block *ir.Block) {
	for in := range block.Drain() {
		if block.Jump() != nil {
			break
		}
		for _, inner := range in.Blocks {
			e.removeScopes(inner)
		}
		if in.Op != ir.OpScope {
			block.Instrs = append(block.Instrs, in)
			continue
		}
		s := scopeRemoval{exitLowering: e, exit: jumpExit{ir.OpBreak, in}, breaks: map[*ir.Instr]bool{}}
		s.findBreaks(in.Blocks[0])
		s.removeBreaks(in.Blocks[0], false)
		if s.readsFlag {
			e.at(block, in)
			e.Store(e.flag(s.exit), e.Bool(false))
		}
		block.Instrs = append(block.Instrs, in.Blocks[0].Instrs...)
	}
}

// A scopeRemoval removes the breaks of one Scope, none of which is in a loop any more.
type scopeRemoval struct {
	*exitLowering
	exit      jumpExit
	breaks    map[*ir.Instr]bool // the breaks, and the Ifs that hold them
	readsFlag bool
}

func (s *scopeRemoval) findBreaks(block *ir.Block) (found bool) {
	for _, in := range block.Instrs {
		holds := exitOf(in) == s.exit
		if in.Op == ir.OpIf {
			holds = s.findBreaks(in.Blocks[0])
			holds = s.findBreaks(in.Blocks[1]) || holds
		}
		if holds {
			s.breaks[in], found = true, true
		}
	}
	return found
}

// removeBreaks makes a break fall off the end of block instead. If code
// follows the block, needFlag is set, and the flag makes that code be skipped.
func (s *scopeRemoval) removeBreaks(block *ir.Block, needFlag bool) {
	i := slices.IndexFunc(block.Instrs, func(in *ir.Instr) bool { return s.breaks[in] })
	if i < 0 {
		return
	}
	in, rest := block.Instrs[i], block.Instrs[i+1:]
	if in.Op == ir.OpBreak {
		s.takeJump(block, needFlag)
		return
	}
	block.Instrs = block.Instrs[: i+1 : i+1]
	var open []*ir.Block // the arms that lead to rest
	for _, arm := range in.Blocks {
		if len(rest) > 0 && arm.FallsThrough() {
			open = append(open, arm)
		}
	}
	switch {
	case len(open) == 2:
		s.at(block, in)
		s.If(s.Load(s.flag(s.exit)), nil, func() { s.Block.Instrs = rest })
		s.removeBreaks(block.Last().Blocks[1], needFlag)
		needFlag, s.readsFlag = true, true
	case len(open) == 1 && len(open[0].Instrs) == 0:
		open[0].Instrs = rest
	case len(open) == 1:
		open[0].Instrs = append(open[0].Instrs, rest...)
	}
	for _, arm := range in.Blocks {
		s.removeBreaks(arm, needFlag)
	}
}

// tidyIfs drops the Ifs that have become empty, and turns round those that have only an else.
func (e *exitLowering) tidyIfs(block *ir.Block) {
	for in := range block.Drain() {
		for _, inner := range in.Blocks {
			e.tidyIfs(inner)
		}
		if in.Op == ir.OpIf && len(in.Blocks[0].Instrs) == 0 {
			if len(in.Blocks[1].Instrs) == 0 {
				continue
			}
			e.at(block, in)
			in.Args[0] = e.Not(in.Args[0])
			slices.Reverse(in.Blocks)
		}
		block.Instrs = append(block.Instrs, in)
	}
}
