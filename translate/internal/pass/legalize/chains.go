package legalize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Chains keeps a long run of "else if", && or || from becoming deep nesting. Direct3D refuses more
// than 64 levels, and lavapipe silently ignores the conditions beyond 80. After maxChain links the
// rest of the chain moves after it, under a flag.
var Chains = pass.Pass{Name: "chains", Needs: ir.SwitchesFormed, KeepsEffects: true, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		c := chainCutter{Builder: ir.NewBuilder(m, f)}
		if c.block(f.Body); c.cuts > 0 {
			m.Rescope(f)
		}
	}
}}

// maxChain is the greatest length of a chain: a series of ifs, each at the end of an arm of the one before.
const maxChain = 16

type chainCutter struct {
	*ir.Builder
	cuts int
}

// A remainder is the part of a chain that has been cut off, and runs if its flag is set.
type remainder struct {
	flag *ir.Var
	code []*ir.Instr
}

func (c *chainCutter) block(b *ir.Block) {
	for in := range b.Drain() {
		c.emit(b, in)
	}
}

// emit appends in to b, and after it what is cut from the chains that it begins.
func (c *chainCutter) emit(b *ir.Block, in *ir.Instr) {
	remainders := c.cut(in, 1)
	c.Block, c.Pos, c.Site = b, in.Pos, in.Site
	for _, r := range remainders {
		c.Store(r.flag, c.Bool(false))
	}
	c.Append(in)
	for _, r := range remainders {
		c.Block = b
		c.emit(b, &ir.Instr{Op: ir.OpIf, Args: []*ir.Instr{c.Load(r.flag)}, Blocks: []*ir.Block{{Instrs: r.code}, {}}})
	}
}

// cut shortens the chains that go on from in, which is link number n.
func (c *chainCutter) cut(in *ir.Instr, n int) (remainders []remainder) {
	for i, arm := range in.Blocks {
		next := arm.Last()
		switch {
		case !continues(in, i):
			c.block(arm)
		case in.Op == ir.OpIf && n < maxChain:
			arm.Instrs = arm.Instrs[:len(arm.Instrs)-1]
			c.block(arm)
			arm.Instrs = append(arm.Instrs, next)
			remainders = append(remainders, c.cut(next, n+1)...)
		default:
			r := remainder{c.Func.NewLocal("undecided", ir.Bool), arm.Instrs}
			arm.Instrs, c.Block, c.Pos, c.Site = nil, arm, next.Pos, next.Site
			c.Store(r.flag, c.Bool(true))
			remainders, c.cuts = append(remainders, r), c.cuts+1
		}
	}
	return remainders
}

// continues reports whether arm i of in ends in the next link of a chain, or in the rest of a switch.
func continues(in *ir.Instr, i int) bool {
	switch next := in.Blocks[i].Last(); {
	case next == nil:
		return false
	case in.Op == ir.OpSwitch:
		return i == len(in.Cases) && next.Op == ir.OpSwitch && next.Args[0] == in.Args[0]
	default:
		return in.Op == ir.OpIf && (next.Op == ir.OpIf || next.Op == ir.OpSwitch)
	}
}
