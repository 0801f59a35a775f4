package guard

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/partial"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ZeroWorkgroup makes the invocations share the work of clearing workgroup memory,
// because it starts as zero in Go and as garbage on a GPU.
var ZeroWorkgroup = pass.Pass{Name: "zero-workgroup", Precedes: ir.InBounds, Run: func(m *ir.Module) {
	entry, effects := m.Entry(), m.Effects()
	size := m.Info.WorkgroupSize
	z := zeroer{&ir.Builder{Module: m, Func: entry, Block: &ir.Block{}, Pos: entry.Pos}, size[0] * size[1] * size[2]}
	for _, v := range slices.Clone(m.Globals) {
		if v.Space == ir.Workgroup && effects[entry].Reads[v] && !partial.WorkgroupOverwrites(m, v) {
			z.zero(v, v.Type, nil)
		}
	}
	if len(z.Block.Instrs) > 0 {
		z.Append(&ir.Instr{Op: ir.OpBarrier})
		entry.Body.Instrs = append(z.Block.Instrs, entry.Body.Instrs...)
	}
}}

const maxUnrolledZeroing = 4

type zeroer struct {
	*ir.Builder
	invocations uint32
}

// A zeroStep is a field's index, or the length of an array all of whose elements are meant.
type zeroStep struct{ field, length uint32 }

func (z zeroer) zero(v *ir.Var, t *ir.Type, steps []zeroStep) {
	switch {
	case t.Kind == ir.KindArray:
		z.zero(v, t.Elem, append(slices.Clip(steps), zeroStep{length: uint32(t.Len)}))
		return
	case t.HoldsArray():
		for i, f := range t.Fields {
			z.zero(v, f.Type, append(slices.Clip(steps), zeroStep{field: uint32(i)}))
		}
		return
	}
	count := uint32(1)
	for _, s := range steps {
		count *= max(s.length, 1)
	}
	outermost := slices.IndexFunc(steps, func(s zeroStep) bool { return s.length > 0 })
	store := func(n *ir.Instr) {
		path := make([]*ir.Instr, len(steps))
		for i, s := range slices.Backward(steps) {
			switch path[i] = z.Int(int(s.field)); {
			case i == outermost:
				path[i] = n
			case s.length > 0:
				path[i], n = z.Binary(ir.OpRem, n, z.Uint(s.length)), z.Binary(ir.OpDiv, n, z.Uint(s.length))
			}
		}
		z.Store(v, z.Zero(t), path...)
	}
	self := z.Load(z.BuiltinInput(ir.LocalIndex))
	if count > maxUnrolledZeroing*z.invocations {
		z.For(self, z.Uint(count), z.Uint(z.invocations), store)
		return
	}
	for first := uint32(0); first < count; first += z.invocations {
		z.If(z.Binary(ir.OpLt, self, z.Uint(count-first)), func() { store(z.Binary(ir.OpAdd, self, z.Uint(first))) }, nil)
	}
}
