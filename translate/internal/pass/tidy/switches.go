package tidy

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Switches turns a chain of ifs that compare one integer with constants back into a switch.
// Past maxCases constants, the rest are a switch of their own in its default.
func Switches(maxCases int) pass.Pass {
	return pass.Pass{Name: "switches", Needs: ir.SimpleJumps, Precedes: ir.SwitchesFormed, Leaves: ir.SwitchesFormed, Run: func(m *ir.Module) {
		for _, f := range m.Funcs {
			s := switchFinder{Builder: ir.NewBuilder(m, f), maxCases: maxCases}
			if s.block(f.Body, false); s.found {
				pass.DropUnused(f)
			}
		}
	}}
}

// The most constants in one switch.
const (
	// LongSwitch is all that WGSL promises.
	LongSwitch = 1023
	// ShortSwitch is for code that may reach Mesa's OpenGL, as under Wine. That nests each case in the last.
	ShortSwitch = 48
)

// minCases is the shortest chain that becomes a switch.
const minCases = 3

type switchFinder struct {
	*ir.Builder
	maxCases int
	found    bool
}

// block rewrites b. If falling off its end repeats a loop, repeats is set.
func (s *switchFinder) block(b *ir.Block, repeats bool) {
	rest := b.Instrs
	b.Instrs = make([]*ir.Instr, 0, len(rest))
	for len(rest) > 0 {
		in := rest[0]
		if sw, tests, after := s.chainAsSwitch(rest); sw != nil {
			in, rest, b.Instrs, s.found = sw, after, append(b.Instrs, tests...), true
		} else {
			rest = rest[1:]
		}
		last := repeats && len(rest) == 0
		for i, inner := range in.Blocks {
			s.block(inner, in.Op == ir.OpLoop && i == 0 || in.Op != ir.OpLoop && last)
		}
		if in.Op == ir.OpSwitch {
			s.emit(b, in, last)
		} else {
			b.Instrs = append(b.Instrs, in)
		}
	}
}

// emit appends a switch to b. In C a break would leave the switch and not the loop around it,
// and FXC refuses a continue, so each of these sets a flag that is tested afterwards.
func (s *switchFinder) emit(b *ir.Block, sw *ir.Instr, repeats bool) {
	outer := jumps.NewRewriter(s.Builder)
	inner := jumps.NewRewriter(s.Builder)
	var exits []jumps.Exit
	for i, arm := range sw.Blocks {
		scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{arm}, Pos: sw.Pos, Site: sw.Site}
		for _, end := range loopJumps(arm) {
			exit := jumps.ExitOf(end.Last())
			needed := exit.Op == ir.OpBreak || !repeats
			if needed && !slices.Contains(exits, exit) {
				exits = append(exits, exit)
			}
			outer.TakeJump(end, needed)
			s.Jump(ir.OpBreak, scope)
			sw.Blocks[i] = &ir.Block{Instrs: []*ir.Instr{scope}}
		}
		if sw.Blocks[i] != arm {
			inner.RemoveScopes(sw.Blocks[i])
			inner.TidyIfs(sw.Blocks[i])
		}
	}
	outer.At(b, sw)
	for _, exit := range exits {
		s.Store(outer.Flag(exit), s.Bool(false))
	}
	s.Append(sw)
	for _, exit := range exits {
		s.If(s.Load(outer.Flag(exit)), func() { s.Jump(exit.Op, exit.Target) }, nil)
	}
}

// loopJumps returns the blocks within b that end in a break or a continue of the loop around it.
func loopJumps(b *ir.Block) (ends []*ir.Block) {
	for _, in := range b.Instrs {
		if in.Op == ir.OpIf {
			ends = slices.Concat(ends, loopJumps(in.Blocks[0]), loopJumps(in.Blocks[1]))
		} else if in.Target != nil {
			ends = append(ends, b)
		}
	}
	return ends
}

// chainAsSwitch turns the chain of ifs at the start of code into a switch, or returns nil. Each link of the chain is in the
// else of the one before, or follows one whose arm jumps. It also returns the comparisons, since an arm may use one, and the code after the chain.
func (s *switchFinder) chainAsSwitch(code []*ir.Instr) (sw *ir.Instr, tests, after []*ir.Instr) {
	if code[0].Op != ir.OpIf {
		return nil, nil, nil
	}
	sw = &ir.Instr{Op: ir.OpSwitch, Args: []*ir.Instr{nil}, Pos: code[0].Pos, Site: code[0].Site}
	seen, allJump := map[*ir.Instr]bool{}, true
	for {
		n := slices.IndexFunc(code, func(x *ir.Instr) bool {
			return x.Op != ir.OpEq && x.Op != ir.OpNe && x.Op != ir.OpOr && x.Op != ir.OpNot
		})
		if n < 0 || code[n].Op != ir.OpIf {
			break
		}
		cases, arm, otherwise := link(sw, code[n], seen)
		if cases == nil || len(seen) > s.maxCases {
			break
		}
		next, tail := otherwise.Instrs, code[n+1:]
		if falls := arm.FallsThrough(); falls && allJump {
			after, allJump = tail, false
		} else if falls && len(tail) > 0 {
			break
		} else if len(next) == 0 {
			next = tail
		} else if otherwise.Jump() == nil {
			next = slices.Concat(next, tail)
		}
		sw.Cases, sw.Blocks = append(sw.Cases, cases), append(sw.Blocks, arm)
		tests, code = append(tests, code[:n]...), next
	}
	if len(sw.Cases) < minCases {
		return nil, nil, nil
	}
	if allJump && !slices.ContainsFunc(sw.Blocks, func(arm *ir.Block) bool { return len(loopJumps(arm)) > 0 }) {
		code, after = nil, code
	}
	sw.Blocks = append(sw.Blocks, &ir.Block{Instrs: slices.Clip(code)})
	return sw, tests, after
}

// link returns the constants that the branch compares the switch's value with, the arm for them, and the other.
func link(sw, branch *ir.Instr, seen map[*ir.Instr]bool) (cases []*ir.Instr, arm, otherwise *ir.Block) {
	cond, match := branch.Args[0], 0
	if cond.Op == ir.OpNot {
		cond, match = cond.Args[0], 1
	}
	compare := ir.OpEq
	if cond.Op == ir.OpNe {
		compare, match = ir.OpNe, 1-match
	}
	return caseValues(sw, cond, compare, seen), branch.Blocks[match], branch.Blocks[1-match]
}

// caseValues returns the constants that cond compares the switch's value with,
// or nil if it tests anything else or one of them is not new.
func caseValues(sw, cond *ir.Instr, compare ir.Op, seen map[*ir.Instr]bool) []*ir.Instr {
	if cond.Op == ir.OpOr {
		left := caseValues(sw, cond.Args[0], compare, seen)
		if left == nil {
			return nil
		}
		if right := caseValues(sw, cond.Args[1], compare, seen); right != nil {
			return append(left, right...)
		}
	}
	if cond.Op != compare {
		return nil
	}
	x, c := cond.Args[0], cond.Args[1]
	if !x.Type.IsInteger() || !c.IsConst() || seen[c] || sw.Args[0] != nil && sw.Args[0] != x {
		return nil
	}
	sw.Args[0], seen[c] = x, true
	return []*ir.Instr{c}
}
