package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Limits on unrolling. docs/limits.md lists them.
const (
	maxPeeled   = 256     // passes of one loop
	maxUnrolled = 1 << 16 // operations in the entry point
)

// Unroll unrolls the loops around an instruction that is refused as it stands, and may not be once their counters are
// constants: a texture's offset or component is part of the instruction, and an OpRefused may be dead in every pass.
// Lowering has put all of those in the entry point. Any other loop is the driver's to unroll.
var Unroll = pass.Pass{Name: "unroll", Needs: ir.Narrowed, Precedes: ir.ExactArithmetic, Run: func(m *ir.Module) {
	for i := 0; i < len(loopsToUnroll(m.Entry().Body)); i++ {
		if trial := m.Clone(); unroll(trial, loopsToUnroll(trial.Entry().Body)[i]) {
			*m, i = *trial, -1
		}
	}
}}

// loopsToUnroll returns the loops around such instructions, the inner ones first.
func loopsToUnroll(b *ir.Block) (loops []*ir.Instr) {
	for _, in := range b.Instrs {
		for _, inner := range in.Blocks {
			loops = append(loops, loopsToUnroll(inner)...)
		}
		if in.Op == ir.OpLoop && count(in.Blocks[0], needsConstants) > 0 {
			loops = append(loops, in)
		}
	}
	return loops
}

func needsConstants(in *ir.Instr) bool {
	varies := func(role ir.Role) bool { return in.Operand(role) != nil && !in.Operand(role).IsConst() }
	return in.Op == ir.OpRefused || in.Op == ir.OpTexture && (varies(ir.RoleOffset) || varies(ir.RoleComponent))
}

func count(b *ir.Block, match func(*ir.Instr) bool) (n int) {
	for in := range b.All() {
		if match(in) {
			n++
		}
	}
	return n
}

// unroll peels passes off loop, and reports whether optimizing then shows that no more can follow.
func unroll(m *ir.Module, loop *ir.Instr) bool {
	entry, every := m.Entry(), func(*ir.Instr) bool { return true }
	for peeled := 0; peeled < maxPeeled; {
		n := max(peeled, 4)
		if count(entry.Body, every)+n*count(loop.Blocks[0], every) > maxUnrolled {
			return false
		}
		exits := count(loop.Blocks[0], func(in *ir.Instr) bool { return isExitTest(in, loop) })
		peeled += n
		copies := peel(m, loop, n)
		pass.Run(m, Optimize)
		if count(entry.Body, func(in *ir.Instr) bool { return in == loop }) == 0 {
			return true
		}
		if count(entry.Body, func(in *ir.Instr) bool { return copies[in] }) >= n*exits {
			return false // no test of whether to go on has been decided
		}
	}
	return false
}

// isExitTest reports whether in is a branch with an arm that leaves loop.
func isExitTest(in, loop *ir.Instr) bool {
	return in.Op == ir.OpIf && slices.ContainsFunc(in.Blocks, func(arm *ir.Block) bool {
		jump := arm.Jump()
		return jump != nil && (jump.Op == ir.OpBreak && jump.Target == loop || jump.Target != loop &&
			count(loop.Blocks[0], func(inner *ir.Instr) bool { return inner == jump.Target }) == 0)
	})
}

// peel puts n copies of its body before loop, and returns the copies of its exit tests.
func peel(m *ir.Module, loop *ir.Instr, n int) (exitTests map[*ir.Instr]bool) {
	exitTests = map[*ir.Instr]bool{}
	whole := &ir.Instr{Op: ir.OpScope, Pos: loop.Pos, Site: loop.Site, Blocks: []*ir.Block{{}}}
	for range n {
		one := &ir.Instr{Op: ir.OpScope, Pos: loop.Pos, Site: loop.Site}
		copies := map[*ir.Instr]*ir.Instr{}
		one.Blocks = []*ir.Block{loop.Blocks[0].Copy(copies)}
		for old, in := range copies {
			switch exitTests[in] = isExitTest(old, loop); {
			case in.Target != loop:
			case in.Op == ir.OpContinue:
				in.Op, in.Target = ir.OpBreak, one
			default:
				in.Target = whole
			}
		}
		whole.Blocks[0].Instrs = append(whole.Blocks[0].Instrs, one)
	}
	for _, b := range append([]*ir.Block{m.Entry().Body}, blocksIn(m.Entry().Body)...) {
		if i := slices.Index(b.Instrs, loop); i >= 0 {
			b.Instrs[i] = whole
		}
	}
	whole.Blocks[0].Instrs = append(whole.Blocks[0].Instrs, loop)
	return exitTests
}

func blocksIn(b *ir.Block) (blocks []*ir.Block) {
	for in := range b.All() {
		blocks = append(blocks, in.Blocks...)
	}
	return blocks
}
