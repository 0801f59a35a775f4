package optimize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// SplitStructs gives each field of a local struct a variable of its own, unless
// the struct is needed whole. Unused fields can then go, and the rest be analysed as scalars.
var SplitStructs = pass.Pass{Name: "split-structs", Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		if !slices.ContainsFunc(f.Locals, func(v *ir.Var) bool { return v.Type.Kind == ir.KindStruct }) {
			continue
		}
		whole, split := map[*ir.Var]bool{}, false
		for in := range f.Body.All() {
			for _, a := range in.Args {
				if a.Op == ir.OpRef || a.Op == ir.OpLoad && len(a.Args) == 0 && in.Op != ir.OpExtract {
					whole[a.Var] = true
				}
			}
		}
		fields := map[*ir.Var][]*ir.Var{}
		for _, v := range f.Locals {
			if v.Type.Kind != ir.KindStruct || whole[v] {
				continue
			}
			fields[v], split = pass.FieldVars(m, v), true
			f.Locals = append(f.Locals, fields[v]...)
		}
		if split {
			m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr { return pass.AccessFields(b, in, fields[in.Var]) })
		}
	}
}}
