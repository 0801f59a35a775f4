package jumps

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A Rewriter replaces jumps with branches, and with flags where branches are not enough.
type Rewriter struct {
	*ir.Builder
	flags   map[Exit]*ir.Var
	flagged map[*ir.Instr]bool // the jumps that run only when their flag is set
}

// NewRewriter returns a Rewriter for the function that b builds.
func NewRewriter(b *ir.Builder) *Rewriter {
	return &Rewriter{Builder: b, flags: map[Exit]*ir.Var{}, flagged: map[*ir.Instr]bool{}}
}

// Flag returns the variable which records that an exit was taken.
func (e *Rewriter) Flag(exit Exit) *ir.Var {
	if e.flags[exit] == nil {
		name := "done"
		if exit.Op == ir.OpContinue {
			name = "next"
		}
		e.flags[exit] = e.Func.NewLocal(name, ir.Bool)
	}
	return e.flags[exit]
}

// At makes the builder append to block, with the position of in.
func (e *Rewriter) At(block *ir.Block, in *ir.Instr) {
	e.Block, e.Pos, e.Site = block, in.Pos, in.Site
}

// TakeJump removes the jump that ends block. If setFlag is true, a store to its flag takes its place.
func (e *Rewriter) TakeJump(block *ir.Block, setFlag bool) {
	jump := block.Last()
	block.Instrs = block.Instrs[:len(block.Instrs)-1]
	e.At(block, jump)
	if setFlag && !e.flagged[jump] {
		e.Store(e.Flag(ExitOf(jump)), e.Bool(true))
	}
}

// A leftLoop is a loop, with the exits that lead out past its end.
type leftLoop struct {
	loop   *ir.Instr
	scopes []*ir.Instr // those inside it that the walk is in
	exits  []Exit
}

func (l *leftLoop) isLeftBy(exit Exit) bool {
	return l != nil && exit.Target != l.loop && !slices.Contains(l.scopes, exit.Target)
}

// BreakInnermost makes each jump out of several loops break only the innermost. A test of its flag after that loop continues the jump.
func (e *Rewriter) BreakInnermost() { e.leaveLoops(e.Func.Body, nil) }

func (e *Rewriter) leaveLoops(block *ir.Block, inside *leftLoop) {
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
	if jump := block.Jump(); jump != nil && jump.Target != nil && inside.isLeftBy(ExitOf(jump)) {
		if !slices.Contains(inside.exits, ExitOf(jump)) {
			inside.exits = append(inside.exits, ExitOf(jump))
		}
		e.TakeJump(block, true)
		e.Jump(ir.OpBreak, inside.loop)
	}
}

// leaveLoop appends loop to block, with what its exits need before and after it.
func (e *Rewriter) leaveLoop(block *ir.Block, loop *ir.Instr, outer *leftLoop) {
	left := &leftLoop{loop: loop}
	e.leaveLoops(loop.Blocks[0], left)
	e.At(block, loop)
	for _, exit := range left.exits {
		if !outer.isLeftBy(exit) {
			e.Store(e.Flag(exit), e.Bool(false))
		}
	}
	e.Append(loop)
	for _, exit := range left.exits {
		e.At(block, loop)
		e.If(e.Load(e.Flag(exit)), func() {
			e.Jump(exit.Op, exit.Target)
			e.flagged[e.Block.Last()] = true
		}, nil)
		e.leaveLoops(block.Last().Blocks[0], outer)
	}
}

// RemoveScopes puts each Scope's contents in its place, inner ones first.
func (e *Rewriter) RemoveScopes(block *ir.Block) {
	for in := range block.Drain() {
		if block.Jump() != nil {
			break
		}
		for _, inner := range in.Blocks {
			e.RemoveScopes(inner)
		}
		if in.Op != ir.OpScope {
			block.Instrs = append(block.Instrs, in)
			continue
		}
		s := scopeRemoval{Rewriter: e, exit: Break(in), breaks: map[*ir.Instr]bool{}}
		s.findBreaks(in.Blocks[0])
		s.removeBreaks(in.Blocks[0], false)
		if s.readsFlag {
			e.At(block, in)
			e.Store(e.Flag(s.exit), e.Bool(false))
		}
		block.Instrs = append(block.Instrs, in.Blocks[0].Instrs...)
	}
}

// A scopeRemoval removes the breaks of one Scope, none of which is in a loop any more.
type scopeRemoval struct {
	*Rewriter
	exit      Exit
	breaks    map[*ir.Instr]bool // the breaks, and the Ifs that hold them
	readsFlag bool
}

func (s *scopeRemoval) findBreaks(block *ir.Block) (found bool) {
	for _, in := range block.Instrs {
		holds := ExitOf(in) == s.exit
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
		s.TakeJump(block, needFlag)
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
		s.At(block, in)
		s.If(s.Load(s.Flag(s.exit)), nil, func() { s.Block.Instrs = rest })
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

// TidyIfs drops the Ifs that have become empty, and turns round those that have only an else.
func (e *Rewriter) TidyIfs(block *ir.Block) {
	for in := range block.Drain() {
		for _, inner := range in.Blocks {
			e.TidyIfs(inner)
		}
		if in.Op == ir.OpIf && len(in.Blocks[0].Instrs) == 0 {
			if len(in.Blocks[1].Instrs) == 0 {
				continue
			}
			e.At(block, in)
			in.Args[0] = e.Not(in.Args[0])
			slices.Reverse(in.Blocks)
		}
		block.Instrs = append(block.Instrs, in)
	}
}
