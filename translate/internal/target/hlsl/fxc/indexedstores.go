package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// IndexedStores removes the stores that FXC refuses as "not natively addressable"
// (X3500): those at a computed index into a matrix, or into an array within a
// local struct. A column is chosen by branches, and an array is changed in a copy.
// Such an array is read in a copy too, for FXC would choose the element by masks that it then folds wrongly.
var IndexedStores = pass.Pass{Name: "indexed-stores", Needs: ir.LaidOut, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op == ir.OpLoad && in.Var.IsPrivate() {
			return addressableLoad(b, in)
		}
		if in.Op != ir.OpStore || in.Var.Raw || !addressableStore(b, in.Var, in.Path(), in.Stored()) {
			b.Append(in)
		}
		return nil
	})
}}

// addressableLoad emits load, from a copy of the innermost field that it indexes.
func addressableLoad(b *ir.Builder, load *ir.Instr) *ir.Instr {
	t, field, whole, name := load.Var.Type, 0, 0, ""
	for i, step := range load.Args {
		if t.Kind == ir.KindStruct {
			field, name = i+1, t.Fields[step.Bits].Name
		} else if t.Kind == ir.KindArray && !step.IsConst() {
			whole = field
		}
		t = t.Member(int(step.Bits))
	}
	if whole > 0 {
		outer := pass.InRange(&ir.Instr{Op: ir.OpLoad, Var: load.Var, Type: load.Var.Type.At(load.Args[:whole]), Args: slices.Clone(load.Args[:whole])})
		local := b.Func.NewLocal(name, outer.Type)
		b.Store(local, addressableLoad(b, outer))
		load.Var, load.Args, load.Safe = local, load.Args[whole:], load.Safe>>whole
	}
	return b.Append(load)
}

// addressableStore emits the store in another way and returns true, if FXC needs that.
func addressableStore(b *ir.Builder, v *ir.Var, path []*ir.Instr, x *ir.Instr) bool {
	store := func(v *ir.Var, path []*ir.Instr, x *ir.Instr) {
		if !addressableStore(b, v, path, x) {
			pass.InRange(b.Store(v, x, path...))
		}
	}
	t, field, name := v.Type, -1, ""
	for i, step := range path {
		switch {
		case t.Kind == ir.KindStruct:
			field, name = i, t.Fields[step.Bits].Name
		case step.IsConst():
		case t.Kind == ir.KindMatrix:
			for column := range t.Len {
				fixed := slices.Clone(path)
				fixed[i] = b.Const(step.Type, uint64(column))
				b.If(b.Binary(ir.OpEq, step, fixed[i]), func() { store(v, fixed, x) }, nil)
			}
			return true
		case field >= 0 && v.IsPrivate():
			whole := path[:field+1]
			local := b.Func.NewLocal(name, v.Type.At(whole))
			b.Store(local, pass.InRange(b.Load(v, whole...)))
			store(local, path[field+1:], x)
			store(v, whole, b.Load(local))
			return true
		}
		t = t.Member(int(step.Bits))
	}
	return false
}
