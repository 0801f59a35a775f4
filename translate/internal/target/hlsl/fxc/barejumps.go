package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// BareJumps moves a jump in a loop into an If of its own, if its arm uses a local array or memory that can change.
// FXC orders the accesses to each in one chain, and loses the links that end in a jump. In
//
//	for (...) { old = a[0]; a[i] = 7; if (c) { use(a[0]); break; } use(a[0]); ... }
//
// it takes old for what a[0] was before the loop. It is right about "if (c) use(a[0]); if (c) break;",
// which a driver joins again.
var BareJumps = pass.Pass{Name: "bare-jumps", Needs: ir.SimpleJumps, Precedes: ir.SwitchesFormed, KeepsEffects: true, Run: func(m *ir.Module) {
	effects := m.Effects()
	for _, f := range m.Funcs {
		jumpSplitter{ir.NewBuilder(m, f), effects}.block(f.Body, false)
	}
}}

type jumpSplitter struct {
	*ir.Builder
	effects ir.Effects
}

func (s jumpSplitter) block(b *ir.Block, inLoop bool) {
	for in := range b.Drain() {
		for _, inner := range in.Blocks {
			s.block(inner, inLoop || in.Op == ir.OpLoop)
		}
		s.Block, s.Pos, s.Site = b, in.Pos, in.Site
		if s.Append(in); in.Op == ir.OpIf && inLoop {
			s.split(in)
		}
	}
}

// split moves past the If each jump that ends an arm which uses memory.
func (s jumpSplitter) split(branch *ir.Instr) {
	for i, arm := range branch.Blocks {
		if arm.Jump() == nil || !s.usesMemory(arm) {
			continue
		}
		jump := s.takeJump(arm)
		if other := branch.Blocks[1-i]; other.Jump() != nil {
			s.If(s.taken(branch, 1-i), s.takeJump(other), nil)
			jump()
		} else if other.FallsThrough() {
			s.If(s.taken(branch, i), jump, nil)
		} else {
			jump()
		}
		return
	}
}

// taken returns the condition on which the If runs the given arm.
func (s jumpSplitter) taken(branch *ir.Instr, arm int) *ir.Instr {
	if arm == 0 {
		return branch.Args[0]
	}
	return s.Not(branch.Args[0])
}

// takeJump removes the jump that ends arm, and returns a function that emits it elsewhere.
func (s jumpSplitter) takeJump(arm *ir.Block) func() {
	jump := arm.Jump()
	arm.Instrs = arm.Instrs[:len(arm.Instrs)-1]
	if len(jump.Args) == 0 || !jump.Args[0].InBlock() {
		return func() { s.Append(jump) }
	}
	result := s.Func.NewLocal("result", jump.Args[0].Type)
	s.In(arm, func() { s.Store(result, jump.Args[0]) })
	return func() {
		jump.Args[0] = s.Load(result)
		s.Append(jump)
	}
}

func (s jumpSplitter) usesMemory(arm *ir.Block) (found bool) {
	for in := range arm.All() {
		s.effects.Accesses(in, func(v *ir.Var, _ bool) { found = found || isMemory(v) })
	}
	return found
}
