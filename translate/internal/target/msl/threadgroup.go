package msl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// threadgroupTypes keeps two types out of workgroup memory. A bool there goes wrong on Macs with AMD or Intel
// graphics, so it becomes a uint. A matrix has no constructor there before Metal 3.0, so it becomes its columns.
var threadgroupTypes = pass.Pass{Name: "threadgroup-types", Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	plain, stored := map[*ir.Var]*ir.Type{}, storedTypes{}
	for _, v := range m.Globals {
		if v.Space == ir.Workgroup && v.Type.Contains(isUnshareable) {
			plain[v], v.Type = v.Type, stored.of(m, v.Type)
		}
	}
	if len(plain) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if plain[in.Var] == nil || in.Op == ir.OpAtomic {
			return b.Append(in)
		}
		return pass.Retyped{Builder: b, Var: in.Var, Plain: plain[in.Var], Leaves: boolWords{b, in.Var}}.Access(in)
	})
}}

func isUnshareable(t *ir.Type) bool {
	return t.Kind == ir.KindMatrix || t.IsNumeric() && t.Scalar() == ir.Bool
}

// storedTypes holds the stand-in for each struct, so that all its uses have one.
type storedTypes map[*ir.Type]*ir.Type

func (s storedTypes) of(m *ir.Module, t *ir.Type) *ir.Type {
	switch {
	case !t.Contains(isUnshareable):
		return t
	case t.IsNumeric():
		return t.WithScalar(ir.Uint)
	case t.Kind != ir.KindStruct:
		return m.Array(s.of(m, t.Elem), t.Len)
	case s[t] == nil:
		fields := slices.Clone(t.Fields)
		for i := range fields {
			fields[i].Type = s.of(m, fields[i].Type)
		}
		s[t] = ir.NewStruct(t.Name+"Shared", fields)
	}
	return s[t]
}

// boolWords are the pass.Leaves of a variable that holds bools as uints.
type boolWords struct {
	*ir.Builder
	v *ir.Var
}

func (w boolWords) Is(stored *ir.Type) bool { return stored.IsNumeric() }

func (w boolWords) LoadLeaf(path []*ir.Instr, _ *ir.Type) *ir.Instr {
	word := pass.InRange(w.Load(w.v, path...))
	return w.Binary(ir.OpNe, word, w.Zero(word.Type))
}

func (w boolWords) StoreLeaf(path []*ir.Instr, x *ir.Instr) {
	t := w.v.Type.At(path)
	pass.InRange(w.Store(w.v, w.Select(x, w.Const(t, 1), w.Zero(t)), path...))
}
