package wgsl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// needlessZeroing undoes guard.ZeroWorkgroup, since WGSL's workgroup memory starts as zero.
// If all that the code does to shared memory before its first barrier is to clear it, the stores and the barrier go.
var needlessZeroing = pass.Pass{Name: "needless-zeroing", Precedes: ir.LaidOut, Run: func(m *ir.Module) {
	entry, effects := m.Entry(), m.Effects()
	first := slices.IndexFunc(entry.Body.Instrs, func(in *ir.Instr) bool { return in.Op == ir.OpBarrier })
	if first < 0 {
		return
	}
	needless, matters := map[*ir.Instr]bool{entry.Body.Instrs[first]: true}, false
	for in := range (&ir.Block{Instrs: entry.Body.Instrs[:first]}).All() {
		if needless[in] = in.Op == ir.OpStore && in.Var.Space == ir.Workgroup && in.Stored().IsZero(); !needless[in] {
			effects.Accesses(in, func(v *ir.Var, _ bool) { matters = matters || !v.IsPrivate() })
		}
	}
	if matters {
		return
	}
	m.Rewrite(entry, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if needless[in] {
			return nil
		}
		return b.Append(in)
	})
}}
