package pass

import (
	"slices"
	"strings"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// InnerStruct returns the struct that t is, or is an array of to some depth, or else nil.
func InnerStruct(t *ir.Type) (s *ir.Type, depth int) {
	for ; t.Kind == ir.KindArray; depth++ {
		t = t.Elem
	}
	if t.Kind != ir.KindStruct {
		return nil, 0
	}
	return t, depth
}

// FieldVars returns a variable like v for each of its fields. Of an array of structs, each is an array.
func FieldVars(m *ir.Module, v *ir.Var) (parts []*ir.Var) {
	s, _ := InnerStruct(v.Type)
	for i, field := range s.Fields {
		part := &ir.Var{Name: strings.TrimPrefix(v.Name+"_"+field.Name, "_"), Type: fieldType(m, v.Type, i), Space: v.Space, Pos: v.Pos}
		if parts = append(parts, part); v.Init != nil {
			part.Init = fieldValue(&ir.Builder{Module: m}, v.Init, i)
		}
	}
	return parts
}

func fieldType(m *ir.Module, t *ir.Type, field int) *ir.Type {
	if t.Kind == ir.KindStruct {
		return t.Member(field)
	}
	return m.Array(fieldType(m, t.Elem, field), t.Len)
}

func fieldValue(b *ir.Builder, x *ir.Instr, field int) *ir.Instr {
	switch {
	case x.Type.Kind == ir.KindStruct:
		return b.Extract(x, field)
	case x.IsZero():
		return b.Zero(fieldType(b.Module, x.Type, field))
	}
	elements := make([]*ir.Instr, x.Type.Len)
	for i := range elements {
		elements[i] = fieldValue(b, b.Extract(x, i), field)
	}
	return b.Construct(fieldType(b.Module, x.Type, field), elements...)
}

// AccessFields emits in, which if fields is not nil is an access to the variable that they are the FieldVars of.
func AccessFields(b *ir.Builder, in *ir.Instr, fields []*ir.Var) *ir.Instr {
	if fields == nil {
		return b.Emit(in)
	}
	path := in.Path()
	if _, depth := InnerStruct(in.Var.Type); len(path) > depth {
		outer := uint32(1)<<depth - 1
		in.Var, in.Safe = fields[path[depth].Bits], in.Safe&outer|in.Safe>>1&^outer
		in.Args = slices.Delete(in.Args, depth, depth+1)
		return b.Emit(in)
	}
	parts := make([]*ir.Instr, len(fields))
	for i, field := range fields {
		if in.Op == ir.OpStore {
			b.Store(field, fieldValue(b, in.Stored(), i), path...).Safe = in.Safe
		} else if parts[i] = b.Load(field, path...); parts[i].Op == ir.OpLoad {
			parts[i].Safe = in.Safe
		}
	}
	if in.Op == ir.OpStore {
		return nil
	}
	return joinFields(b, in.Type, parts)
}

func joinFields(b *ir.Builder, t *ir.Type, parts []*ir.Instr) *ir.Instr {
	if t.Kind == ir.KindStruct {
		return b.Construct(t, parts...)
	}
	elements := make([]*ir.Instr, t.Len)
	for i := range elements {
		own := make([]*ir.Instr, len(parts))
		for j, part := range parts {
			own[j] = b.Extract(part, i)
		}
		elements[i] = joinFields(b, t.Elem, own)
	}
	return b.Construct(t, elements...)
}
