package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// Scalarize gives each field a variable of its own, in the locals, references and tables whose types are picked,
// for a target that lacks structs or cannot index within them. An array of structs becomes an array for each field.
// A struct that is loaded or stored whole is still built as a value, which optimize.Simplify removes if only its fields are used.
func Scalarize(pick func(*ir.Type) bool) pass.Pass {
	return pass.Pass{Name: "scalarize", Precedes: ir.Reloaded, Run: func(m *ir.Module) {
		for scalarizeOnce(m, pick) {
		}
	}}
}

func scalarizeOnce(m *ir.Module, pick func(*ir.Type) bool) bool {
	fields := map[*ir.Var][]*ir.Var{}
	split := func(v *ir.Var) []*ir.Var {
		if v.Space > ir.Table || !pick(v.Type) {
			return []*ir.Var{v}
		}
		if s, _ := pass.InnerStruct(v.Type); s == nil {
			return []*ir.Var{v}
		}
		if fields[v] == nil {
			fields[v] = pass.FieldVars(m, v)
		}
		return fields[v]
	}
	splitAll := func(vars []*ir.Var) (parts []*ir.Var) {
		for _, v := range vars {
			parts = append(parts, split(v)...)
		}
		return parts
	}
	spread := func(values []*ir.Instr) (parts []*ir.Instr) {
		for _, x := range values {
			if x.Op != ir.OpRef {
				parts = append(parts, x)
				continue
			}
			for _, field := range split(x.Var) {
				parts = append(parts, field.Ref())
			}
		}
		return slices.Clip(parts)
	}
	m.Globals = splitAll(m.Globals)
	for _, f := range m.Funcs {
		f.Locals, f.Params = splitAll(f.Locals), spread(f.Params)
	}
	if len(fields) == 0 {
		return false
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpCall {
			in.Args = spread(in.Args)
		}
		return pass.AccessFields(b, in, fields[in.Var])
	})
	return true
}
