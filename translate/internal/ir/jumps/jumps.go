// Package jumps identifies where the jumps of structured control flow go, and replaces them with branches and flags.
package jumps

import "github.com/shadergen/shadergen/translate/internal/ir"

// NoContinue turns the continues of a loop into breaks of a Scope around its body.
func NoContinue(loop *ir.Instr) {
	scope := &ir.Instr{Op: ir.OpScope, Blocks: []*ir.Block{loop.Blocks[0]}, Pos: loop.Pos, Site: loop.Site}
	for in := range scope.Blocks[0].All() {
		if ExitOf(in) == Continue(loop) {
			in.Op, in.Target = ir.OpBreak, scope
		}
	}
	loop.Blocks[0] = &ir.Block{Instrs: []*ir.Instr{scope}}
}

// OneReturn turns the returns of f into breaks of a Scope, after which it returns.
func OneReturn(m *ir.Module, f *ir.Func) {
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

// An Exit is where a jump goes.
type Exit struct {
	Op     ir.Op
	Target *ir.Instr
}

// ExitOf returns where a jump goes. Any other instruction gives an Exit that no jump has.
func ExitOf(jump *ir.Instr) Exit { return Exit{jump.Op, jump.Target} }

// Break returns the exit that leaves a Loop or a Scope.
func Break(target *ir.Instr) Exit { return Exit{ir.OpBreak, target} }

// Continue returns the exit that repeats a loop.
func Continue(loop *ir.Instr) Exit { return Exit{ir.OpContinue, loop} }

// Return is the exit that leaves the function.
var Return = Exit{Op: ir.OpReturn}

// EachLoop visits the loops within a block, outer ones first.
func EachLoop(block *ir.Block, visit func(loop *ir.Instr)) {
	for in := range block.All() {
		if in.Op == ir.OpLoop {
			visit(in)
		}
	}
}
