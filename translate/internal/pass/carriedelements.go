package pass

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// CarriedElements disguises what may be a constant, where an inner loop stores it to an array that it has read. Of
//
//	for (...) for (...) { old = a[2]; a[2] = 79; }
//
// FXC makes old that constant too. So the value is made to seem to depend on the one that it replaces.
var CarriedElements = Pass{"carried elements", func(m *ir.Module) {
	read, risky := map[*ir.Var]bool{}, map[*ir.Instr]bool{} // read is false for an array that the loop first fills
	WalkLoops(m, func(in *ir.Instr, loops int) {
		if loops < 2 {
			if in.Op == ir.OpLoop {
				clear(read)
			}
			return
		}
		for v := range in.Vars() {
			if !v.IsPrivate() || !v.Type.HoldsArray() || !ir.AllConst(in.Path()) {
				continue
			}
			carried, seen := read[v]
			switch {
			case in.Op == ir.OpStore && carried && mayBeConstant(in):
				risky[in] = true
			case !seen && (in.Op != ir.OpStore || len(in.Path()) == 0):
				read[v] = in.Op != ir.OpStore
			}
		}
	})
	if len(risky) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if risky[in] {
			old := inRange(b.Load(in.Var, slices.Clone(in.Path())...))
			in.Args[len(in.Args)-1] = mapBits(b, func(words ...*ir.Instr) *ir.Instr {
				x, old := words[0], words[1]
				return b.Binary(ir.OpXor, x, b.Binary(ir.OpAnd, b.Binary(ir.OpMul, old, old), b.Const(old.Type, 2))) // no square has the bit
			}, in.Stored(), old)
		}
		return b.Append(in)
	})
}}

// maxDisguised is the most scalars of a value that are disguised one by one.
const maxDisguised = 16

// mayBeConstant reports whether FXC, which inlines every call, may find that store writes a constant.
func mayBeConstant(store *ir.Instr) bool {
	switch x := store.Stored(); {
	case x.Type.NumScalars() > maxDisguised:
		return false
	case x.Op == ir.OpLoad:
		return x.Var.IsPrivate() && ir.AllConst(x.Path())
	default:
		return !x.InBlock() || x.Op == ir.OpCall || x.Op == ir.OpConstruct || x.Op == ir.OpExtract
	}
}

// mapBits returns a value like the first, whose words f makes from those of all the values. It leaves doubles alone.
func mapBits(b *ir.Builder, f func(words ...*ir.Instr) *ir.Instr, values ...*ir.Instr) *ir.Instr {
	each := func(part func(*ir.Instr) *ir.Instr) (parts []*ir.Instr) {
		for _, x := range values {
			parts = append(parts, part(x))
		}
		return parts
	}
	switch t := values[0].Type; {
	case !t.IsNumeric():
		members := make([]*ir.Instr, t.NumMembers())
		for i := range members {
			members[i] = mapBits(b, f, each(func(x *ir.Instr) *ir.Instr { return b.Extract(x, i) })...)
		}
		return b.Construct(t, members...)
	case t.Scalar() == ir.Double:
		return values[0]
	case t.Scalar() == ir.Bool:
		words := t.WithScalar(ir.Uint)
		return b.Binary(ir.OpNe, f(each(func(x *ir.Instr) *ir.Instr { return b.Select(x, b.Const(words, 1), b.Zero(words)) })...), b.Zero(words))
	case t.IsInteger():
		return f(values...)
	default:
		return b.Bitcast(t, f(each(b.Unsigned)...))
	}
}
