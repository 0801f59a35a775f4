package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// ArrayFields gives each field a variable and a parameter of its own, in the local structs that hold an array
// with a computed index. FXC cannot address such an array, so each push on a stack would have to copy it.
var ArrayFields = Pass{"array fields", func(m *ir.Module) {
	for {
		indexed := map[*ir.Type]bool{}
		for in := range m.All() {
			if !ir.AllConst(in.Path()) && in.Var.Space <= ir.Ref && in.Var.Type.Kind == ir.KindStruct {
				indexed[in.Var.Type] = true
			}
		}
		if len(indexed) == 0 {
			return
		}
		for _, f := range m.Funcs {
			splitByType(m, f, indexed)
		}
		Run(m, Simplify, Parameters)
	}
}}

// splitByType splits the variables of f that have one of the types. Every function must be split alike.
func splitByType(m *ir.Module, f *ir.Func, types map[*ir.Type]bool) {
	fields := map[*ir.Var][]*ir.Var{}
	split := func(v *ir.Var) {
		if types[v.Type] {
			fields[v] = fieldVars(v)
		}
	}
	for _, v := range f.Locals {
		split(v)
		f.Locals = append(f.Locals, fields[v]...)
	}
	for _, p := range f.Params {
		if p.Op == ir.OpRef {
			split(p.Var)
		}
	}
	if len(fields) == 0 {
		return
	}
	spread := func(values []*ir.Instr) (parts []*ir.Instr) {
		for _, x := range values {
			if x.Op != ir.OpRef || fields[x.Var] == nil {
				parts = append(parts, x)
				continue
			}
			for _, field := range fields[x.Var] {
				parts = append(parts, field.Ref())
			}
		}
		return parts
	}
	f.Params = spread(f.Params)
	f.Locals = slices.DeleteFunc(f.Locals, func(v *ir.Var) bool { return fields[v] != nil })
	m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpCall {
			in.Args = spread(in.Args)
		}
		return splitAccess(b, in, fields[in.Var])
	})
}
