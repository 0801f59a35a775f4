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
		a, path := sharedAccess{b, in.Var, plain[in.Var]}, in.Path()
		switch in.Op {
		case ir.OpLoad:
			return a.load(path)
		case ir.OpStore:
			a.store(path, in.Stored())
			return nil
		}
		in.Args = slices.Insert(in.Args, len(path), b.Int(0))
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

// A sharedAccess reads and writes v, which the code takes to have the type plain.
type sharedAccess struct {
	*ir.Builder
	v     *ir.Var
	plain *ir.Type
}

// maxUnrolled is the longest array that is copied without a loop.
const maxUnrolled = 8

func extended(path []*ir.Instr, steps ...*ir.Instr) []*ir.Instr { return slices.Concat(path, steps) }

func (a sharedAccess) load(path []*ir.Instr) *ir.Instr {
	t := a.plain.At(path)
	switch has := a.v.Type.At(path); {
	case has == t:
		return pass.InRange(a.Load(a.v, path...))
	case isAtomic(has):
		return a.Append(&ir.Instr{Op: ir.OpAtomic, Type: t, Var: a.v, Bits: uint64(ir.AtomicLoad), Args: extended(path, a.Int(0)), Safe: ir.AllSafe})
	case t.Len > maxUnrolled:
		local := a.Func.NewLocal("copy", t)
		a.For(a.Int(0), a.Int(t.Len), a.Int(1), func(i *ir.Instr) { pass.InRange(a.Store(local, a.load(extended(path, i)), i)) })
		return a.Load(local)
	}
	members := make([]*ir.Instr, t.NumMembers())
	for i := range members {
		members[i] = a.load(extended(path, a.Int(i)))
	}
	return a.Construct(t, members...)
}

func (a sharedAccess) store(path []*ir.Instr, x *ir.Instr) {
	switch has := a.v.Type.At(path); {
	case has == x.Type:
		pass.InRange(a.Store(a.v, x, path...))
	case isAtomic(has):
		a.Append(&ir.Instr{Op: ir.OpAtomic, Var: a.v, Bits: uint64(ir.AtomicStore), Args: extended(path, a.Int(0), x), Safe: ir.AllSafe})
	case has.Len > maxUnrolled:
		local := a.Func.NewLocal("copy", x.Type)
		a.Store(local, x)
		a.For(a.Int(0), a.Int(has.Len), a.Int(1), func(i *ir.Instr) { a.store(extended(path, i), pass.InRange(a.Load(local, i))) })
	default:
		for i := range has.NumMembers() {
			a.store(extended(path, a.Int(i)), a.Extract(x, i))
		}
	}
}
