package optimize

import (
	"slices"
	"strings"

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
			fields[v], split = fieldVars(v), true
			f.Locals = append(f.Locals, fields[v]...)
		}
		if split {
			m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr { return splitAccess(b, in, fields[in.Var]) })
		}
	}
}}

// fieldVars returns a variable like v for each of its fields.
func fieldVars(v *ir.Var) (parts []*ir.Var) {
	for _, field := range v.Type.Fields {
		parts = append(parts, &ir.Var{Name: strings.TrimPrefix(v.Name+"_"+field.Name, "_"), Type: field.Type, Space: v.Space, Pos: v.Pos})
	}
	return parts
}

func splitAccess(b *ir.Builder, in *ir.Instr, fields []*ir.Var) *ir.Instr {
	switch {
	case fields == nil:
	case len(in.Path()) > 0:
		in.Var, in.Args, in.Safe = fields[in.Args[0].Bits], in.Args[1:], in.Safe>>1
	case in.Op == ir.OpStore:
		for i, field := range fields {
			b.Store(field, b.Extract(in.Stored(), i))
		}
		return nil
	default:
		members := make([]*ir.Instr, len(fields))
		for i, field := range fields {
			members[i] = b.Load(field)
		}
		return b.Construct(in.Type, members...)
	}
	return b.Emit(in)
}

// SplitByType splits the variables of f that have one of the types. Every function must be split alike.
func SplitByType(m *ir.Module, f *ir.Func, types map[*ir.Type]bool) {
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
