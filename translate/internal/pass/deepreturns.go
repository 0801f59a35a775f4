package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// DeepReturns gives one return to a helper that returns from within two loops.
// On Direct3D 11, called from a loop, such a helper can do the wrong number of passes.
// One loop is enough if it may change its caller's array or return one, for the reason that OneBreak gives.
var DeepReturns = Pass{"deep returns", func(m *ir.Module) {
	for _, f := range m.Funcs {
		loops := 2
		if f.Result != nil && f.Result.HoldsArray() || slices.ContainsFunc(f.Params, func(p *ir.Instr) bool { return p.Op == ir.OpRef && p.Var.Type.HoldsArray() }) {
			loops = 1
		}
		if f == m.Entry() || !returnsWithin(f.Body, loops) {
			continue
		}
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
}}

// returnsWithin reports whether b has a return inside at least the given number of loops.
func returnsWithin(b *ir.Block, loops int) bool {
	for _, in := range b.Instrs {
		left := loops
		if in.Op == ir.OpLoop {
			left--
		}
		for _, inner := range in.Blocks {
			if returnsWithin(inner, left) {
				return true
			}
		}
	}
	jump := b.Jump()
	return loops <= 0 && jump != nil && jump.Op == ir.OpReturn
}
