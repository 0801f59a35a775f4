package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// BoolTables replaces a table of bools with one of uints. If a shorter table of vectors
// starts with the same bits, FXC takes the two for one, and then loses the end of the longer.
var BoolTables = pass.Pass{Name: "bool-tables", Run: func(m *ir.Module) {
	words := map[*ir.Var]*ir.Var{}
	for in := range m.All() {
		if v := in.Var; isBoolLookup(in) && words[v] == nil {
			t := m.Array(ir.Uint, v.Type.Len)
			words[v] = &ir.Var{Name: v.Name, Type: t, Space: ir.Table, Init: m.Unflatten(t, ir.Flatten(nil, v.Init))}
			m.Globals = append(m.Globals, words[v])
		}
	}
	if len(words) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if !isBoolLookup(in) {
			return b.Append(in)
		}
		word := b.Append(&ir.Instr{Op: ir.OpLoad, Type: ir.Uint, Var: words[in.Var], Args: in.Args, Safe: in.Safe})
		return b.Binary(ir.OpNe, word, b.Uint(0))
	})
}}

func isBoolLookup(in *ir.Instr) bool {
	return in.Op == ir.OpLoad && in.Var.Space == ir.Table && in.Type == ir.Bool && len(in.Args) == 1 && in.Var.Type.Kind == ir.KindArray
}
