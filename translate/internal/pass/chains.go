package pass

import "github.com/shadergen/shadergen/translate/internal/ir"

// Chains keeps a long run of "else if", && or || from becoming deep nesting. Direct3D refuses more
// than 64 levels, and lavapipe silently ignores the conditions beyond 80. Every so many links the
// rest of the chain moves after it, under a flag. It runs after Switches.
var Chains = Pass{"chains", func(m *ir.Module) {
	for _, f := range m.Funcs {
		c := chainCutter{Builder: ir.NewBuilder(m, f)}
		if c.block(f.Body); c.cuts > 0 {
			m.Rescope(f)
		}
	}
}}

// maxChain is the most ifs that stay each at the end of an arm of the last.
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

// isOftenTaken reports whether so many jumps in b take the exit that a driver,
// which puts all that follows each under a branch, would nest them too deep.
func isOftenTaken(b *ir.Block, exit jumpExit) bool {
	jumps := 0
	for in := range b.All() {
		if exitOf(in) == exit {
			jumps++
		}
	}
	return jumps > maxChain
}

// noContinue turns the continues of a loop into breaks of a Scope around its body.
func noContinue(loop *ir.Instr) {
	scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{loop.Blocks[0]}, Pos: loop.Pos, Site: loop.Site}
	for in := range scope.Blocks[0].All() {
		if exitOf(in) == (jumpExit{ir.OpContinue, loop}) {
			in.Op, in.Target = ir.OpBreak, scope
		}
	}
	loop.Blocks[0] = &ir.Block{Instrs: []*ir.Instr{scope}}
}

// oneReturn turns the returns of f into breaks of a Scope, after which it returns.
func oneReturn(m *ir.Module, f *ir.Func) {
	scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{f.Body}, Pos: f.Pos}
	var result *ir.Var
	if f.Result != nil {
		result = f.NewLocal("result", f.Result)
	}
	m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpReturn {
			return b.Append(in)
		}
		if result != nil {
			b.Store(result, in.Args[0])
		}
		b.Jump(ir.OpBreak, scope)
		return nil
	})
	f.Body = &ir.Block{Instrs: []*ir.Instr{scope}}
	b, end := ir.NewBuilder(m, f), &ir.Instr{Op: ir.OpReturn}
	if result != nil {
		end.Args = []*ir.Instr{b.Load(result)}
	}
	b.Append(end)
}
