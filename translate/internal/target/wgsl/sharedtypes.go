package wgsl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// sharedTypes gives the memory that invocations share the types that its accesses need, in every element of a
// variable. A field that is ever used atomically gets an atomic type, and all accesses to it become atomic.
// A vector of which one component is stored becomes an array, since WGSL may otherwise rewrite all of it.
// An access to what holds either is taken apart.
var sharedTypes = pass.Pass{Name: "shared-types", Needs: ir.LaidOut, Precedes: ir.SimpleJumps, Run: func(m *ir.Module) {
	plain := map[*ir.Var]*ir.Type{}
	var accesses []*ir.Instr
	for in := range m.All() {
		switch v := in.Var; {
		case in.Op == ir.OpAtomic && v.Space != ir.Workgroup && !isWritable(m, v):
			in.Op, in.Bits = ir.OpLoad, 0 // a read-only buffer has no atomics, and needs none
		case in.Op == ir.OpAtomic || in.StoresSharedComponent():
			plain[v], accesses = v.Type, append(accesses, in)
		}
	}
	for _, in := range accesses {
		in.Var.Type = apart(m, in.Var.Type, in.Path(), in.Op == ir.OpAtomic)
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if plain[in.Var] == nil || in.Op == ir.OpLength {
			return b.Append(in)
		}
		if in.Op != ir.OpAtomic {
			return pass.Retyped{Builder: b, Var: in.Var, Plain: plain[in.Var], Leaves: atomics{b, in.Var}}.Access(in)
		}
		in.Args = slices.Insert(in.Args, len(in.Path()), b.Int(0))
		return b.Append(in)
	})
}}

// apart returns t with no vector around the scalar at path, which it makes atomic if asked to.
func apart(m *ir.Module, t *ir.Type, path []*ir.Instr, atomic bool) *ir.Type {
	switch {
	case len(path) == 0 && atomic && t == ir.Int:
		return atomicInt
	case len(path) == 0 && atomic && t == ir.Uint:
		return atomicUint
	case len(path) == 0:
		return t
	case t.Kind != ir.KindStruct:
		return m.Array(apart(m, t.Elem, path[1:], atomic), t.Len)
	}
	fields := slices.Clone(t.Fields)
	field := &fields[path[0].Bits]
	field.Type = apart(m, field.Type, path[1:], atomic)
	if slices.Equal(fields, t.Fields) {
		return t
	}
	return ir.NewStruct(t.Name, fields)
}

// atomics are the pass.Leaves of a variable that has atomic fields.
type atomics struct {
	*ir.Builder
	v *ir.Var
}

func (a atomics) Is(stored *ir.Type) bool { return isAtomic(stored) }

func (a atomics) LoadLeaf(path []*ir.Instr, plain *ir.Type) *ir.Instr {
	return a.Append(&ir.Instr{Op: ir.OpAtomic, Type: plain, Var: a.v, Bits: uint64(ir.AtomicLoad), Args: append(slices.Clip(path), a.Int(0)), Safe: ir.AllSafe})
}

func (a atomics) StoreLeaf(path []*ir.Instr, x *ir.Instr) {
	a.Append(&ir.Instr{Op: ir.OpAtomic, Var: a.v, Bits: uint64(ir.AtomicStore), Args: append(slices.Clip(path), a.Int(0), x), Safe: ir.AllSafe})
}
