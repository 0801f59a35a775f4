package guard

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Discards gives Discard one meaning. Some targets stop the fragment, which spoils its
// neighbours' derivatives, and others go on but drop its stores. So where a derivative or
// a write to the log of -debug may follow, it sets a flag that is obeyed on return.
var Discards = pass.Pass{Name: "discards", Precedes: ir.SimpleJumps, Leaves: ir.DiscardsLowered, Run: func(m *ir.Module) {
	entry, effects := m.Entry(), m.Effects()
	delayed := map[*ir.Instr]bool{}
	AfterDiscards(entry, func(in *ir.Instr, discards []*ir.Instr) {
		if effects.IsConvergent(in) || effects.WritesShared(in) {
			for _, d := range discards {
				delayed[d] = true
			}
		}
	})

	var flag *ir.Var
	if len(delayed) > 0 {
		flag = entry.NewLocal("discarded", ir.Bool)
		entry.Body.Instrs = append([]*ir.Instr{{Op: ir.OpStore, Var: flag, Args: []*ir.Instr{m.Bool(false)}, Pos: entry.Pos}}, entry.Body.Instrs...)
	}
	m.Rewrite(entry, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		kill := func() { b.Append(&ir.Instr{Op: ir.OpKill}) }
		switch {
		case delayed[in]:
			return b.Store(flag, b.Bool(true))
		case in.Op == ir.OpDiscard:
			kill()
			return nil
		case in.Op == ir.OpReturn && flag != nil:
			b.If(b.Load(flag), kill, nil)
		}
		return b.Append(in)
	})
}}

// AfterDiscards calls visit, at least once, for each instruction of the entry point that can run after a Discard.
func AfterDiscards(entry *ir.Func, visit func(in *ir.Instr, discards []*ir.Instr)) {
	flow := discardFlow{visit, map[jumps.Exit][]*ir.Instr{}}
	flow.block(entry.Body, nil)
}

type discardFlow struct {
	visit  func(in *ir.Instr, discards []*ir.Instr)
	jumped map[jumps.Exit][]*ir.Instr // the discards that may have run before a jump
}

func union(a, b []*ir.Instr) []*ir.Instr {
	a = slices.Clip(a)
	for _, in := range b {
		if !slices.Contains(a, in) {
			a = append(a, in)
		}
	}
	return a
}

// block is given the discards that may have run before b, and returns those that may have when control falls off its end.
func (d discardFlow) block(b *ir.Block, ran []*ir.Instr) []*ir.Instr {
	for _, in := range b.Instrs {
		if len(ran) > 0 {
			d.visit(in, ran)
		}
		switch {
		case in.Op == ir.OpDiscard:
			ran = union(ran, []*ir.Instr{in})
		case in.Op.IsJump():
			d.jumped[jumps.ExitOf(in)] = union(d.jumped[jumps.ExitOf(in)], ran)
			return nil
		case in.Op == ir.OpIf:
			ran = union(d.block(in.Blocks[0], ran), d.block(in.Blocks[1], ran))
		case in.Op == ir.OpScope:
			ran = union(d.block(in.Blocks[0], ran), d.jumped[jumps.Break(in)])
		case in.Op == ir.OpLoop:
			for before := -1; len(ran) > before; {
				before = len(ran)
				ran = union(union(ran, d.block(in.Blocks[0], ran)), d.jumped[jumps.Continue(in)])
			}
			ran = d.jumped[jumps.Break(in)]
		}
	}
	return ran
}
