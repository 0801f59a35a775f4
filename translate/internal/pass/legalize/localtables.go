package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// LocalTables gives each function its own copy of the tables that it reads, for a target that has no global constants.
var LocalTables = pass.Pass{Name: "local-tables", Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		copies := map[*ir.Var]*ir.Var{}
		var prologue []*ir.Instr
		for in := range f.Body.All() {
			table := in.Var
			if table == nil || table.Space != ir.Table {
				continue
			}
			if copies[table] == nil {
				copies[table] = f.NewLocal(table.Name, table.Type)
				prologue = append(prologue, &ir.Instr{Op: ir.OpStore, Var: copies[table], Args: []*ir.Instr{table.Init}, Pos: f.Pos})
			}
			in.Var = copies[table]
		}
		f.Body.Instrs = append(prologue, f.Body.Instrs...)
	}
	m.Globals = slices.DeleteFunc(m.Globals, func(v *ir.Var) bool { return v.Space == ir.Table })
}}
