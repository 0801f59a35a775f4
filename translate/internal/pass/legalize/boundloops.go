package legalize

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/jumps"
	"github.com/shadergen/shadergen/translate/internal/ir/trips"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// BoundLoops gives a bound of 2^64 iterations to each loop that might never end.
// Metal is C++, whose compilers assume that a loop ends unless it synchronizes,
// and then remove the loop, or the bounds checks around it. A counter costs less
// than a volatile access.
var BoundLoops = pass.Pass{Name: "bound-loops", Needs: ir.SimpleJumps, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	synchronizes := func(in *ir.Instr) bool { return in.Op == ir.OpBarrier || in.Op == ir.OpAtomic && in.Var.IsMutable() }
	boundLoops(m, func(loop *ir.Instr, count trips.Count) bool {
		return !count.Finite && !slices.ContainsFunc(trips.EveryIteration(loop), synchronizes)
	})
}}

// BoundEndlessLoops is BoundLoops for only the loops that no break or return leaves, which the compilers of HLSL refuse.
var BoundEndlessLoops = pass.Pass{Name: "bound-endless-loops", Needs: ir.SimpleJumps, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	boundLoops(m, func(loop *ir.Instr, _ trips.Count) bool {
		for in := range loop.Blocks[0].All() {
			if in.Op == ir.OpReturn || jumps.ExitOf(in) == jumps.Break(loop) {
				return false
			}
		}
		return true
	})
}}

func boundLoops(m *ir.Module, needsBound func(*ir.Instr, trips.Count) bool) {
	var spend *ir.Func
	for _, f := range m.Funcs {
		var fuel *ir.Var
		for loop, count := range trips.Of(f) {
			if !needsBound(loop, count) {
				continue
			}
			if spend == nil {
				spend = fuelSpender(m)
			}
			b := ir.NewBuilder(m, f)
			if fuel == nil {
				fuel = f.NewLocal("loop_fuel", ir.Vector(ir.Uint, 2))
				insertAt(b, f.Body, 0, func() { b.Store(fuel, b.Const(fuel.Type, math.MaxUint32)) })
			}
			insertAt(b, loop.Blocks[0], afterLoopTest(loop.Blocks[0]), func() {
				empty := b.Append(&ir.Instr{Op: ir.OpCall, Type: ir.Bool, Callee: spend, Args: []*ir.Instr{fuel.Ref()}})
				b.If(empty, func() { b.Jump(ir.OpBreak, loop) }, nil)
			})
		}
	}
	if spend != nil {
		m.Funcs = slices.Insert(m.Funcs, 0, spend)
	}
}

// afterLoopTest returns the place after the body's first construct if that only breaks, and else 0.
func afterLoopTest(body *ir.Block) int {
	i := slices.IndexFunc(body.Instrs, func(in *ir.Instr) bool { return len(in.Blocks) > 0 })
	if i < 0 || body.Instrs[i].Op != ir.OpIf {
		return 0
	}
	if only := slices.Concat(body.Instrs[i].Blocks[0].Instrs, body.Instrs[i].Blocks[1].Instrs); len(only) != 1 || only[0].Op != ir.OpBreak {
		return 0
	}
	return i + 1
}

// insertAt puts what fill emits before instruction i of block.
func insertAt(b *ir.Builder, block *ir.Block, i int, fill func()) {
	added := new(ir.Block)
	b.In(added, fill)
	block.Instrs = slices.Insert(block.Instrs, i, added.Instrs...)
}

// fuelSpender returns a function that counts two words down, and reports when they are used up.
func fuelSpender(m *ir.Module) *ir.Func {
	fuel := &ir.Var{Name: "fuel", Type: ir.Vector(ir.Uint, 2), Space: ir.Ref}
	f := &ir.Func{Name: "out_of_fuel", Params: []*ir.Instr{fuel.Ref()}, Result: ir.Bool, Body: new(ir.Block)}
	b := ir.NewBuilder(m, f)
	low, high := b.Load(fuel, b.Int(0)), b.Load(fuel, b.Int(1))
	high = b.Binary(ir.OpSub, high, b.Select(b.Binary(ir.OpEq, low, b.Uint(0)), b.Uint(1), b.Uint(0)))
	b.Store(fuel, high, b.Int(1))
	b.Store(fuel, b.Binary(ir.OpSub, low, b.Uint(1)), b.Int(0))
	b.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{b.Binary(ir.OpEq, high, b.Uint(0))}})
	return f
}
