package legalize

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// FlatArrays makes one flat array of each local that is an array of arrays, a vector of bools, a matrix that is
// not square, or one whose column is chosen at run time. The locals must hold no struct, and must not be passed by reference.
// A part that is loaded or stored whole is still built as a value, which optimize.Simplify removes if only its members are used.
var FlatArrays = pass.Pass{Name: "flat-arrays", Needs: ir.InBounds, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	for _, f := range m.Funcs {
		byColumn := map[*ir.Var]bool{}
		for in := range f.Body.All() {
			for i, step := range in.Path() {
				if !step.IsConst() && in.Var.Type.At(in.Path()[:i]).Kind == ir.KindMatrix {
					byColumn[in.Var] = true
				}
			}
		}
		nested := map[*ir.Var]*ir.Type{}
		for _, v := range f.Locals {
			elem, n := v.Type, 1
			for !IsPlain(elem) || elem.Kind == ir.KindMatrix && byColumn[v] {
				elem, n = elem.Elem, n*elem.Len
			}
			if elem != v.Type && m.Array(elem, n) != v.Type {
				nested[v], v.Type = v.Type, m.Array(elem, n)
			}
		}
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			if t := nested[in.Var]; t != nil {
				return flatAccess(b, in, t)
			}
			return b.Emit(in)
		})
	}
}}

// IsPlain reports whether t is a scalar, a vector of numbers or a square matrix, which are the elements that FlatArrays leaves.
func IsPlain(t *ir.Type) bool {
	return t.IsScalar() || t.Kind == ir.KindVector && t.Elem != ir.Bool || t.Kind == ir.KindMatrix && t.Len == t.Elem.Len
}

// flatAccess emits the load or store in, of a variable that had type t.
func flatAccess(b *ir.Builder, in *ir.Instr, t *ir.Type) *ir.Instr {
	v, elem := in.Var, in.Var.Type.Elem
	first, path := b.Int(0), in.Path()
	for ; t != elem && len(path) > 0; t, path = t.Elem, path[1:] {
		stride := b.Int(t.Elem.NumScalars() / elem.NumScalars())
		first = b.ExactOp(ir.OpAdd, ir.Int, first, b.ExactOp(ir.OpMul, ir.Int, b.Bitcast(ir.Int, path[0]), stride))
	}
	at := func(i int) []*ir.Instr {
		return slices.Concat([]*ir.Instr{b.ExactOp(ir.OpAdd, ir.Int, first, b.Int(i))}, path)
	}

	if in.Op == ir.OpLoad {
		loaded := 0
		var load func(t *ir.Type) *ir.Instr
		load = func(t *ir.Type) *ir.Instr {
			if t == elem {
				loaded++
				return pass.InRange(b.Load(v, at(loaded-1)...))
			}
			members := make([]*ir.Instr, t.Len)
			for i := range members {
				members[i] = load(t.Elem)
			}
			return b.Construct(t, members...)
		}
		return load(t)
	}

	elements := []*ir.Instr{in.Stored()}
	for ; t != elem; t = t.Elem {
		var members []*ir.Instr
		for _, x := range elements {
			for i := range t.Len {
				members = append(members, b.Extract(x, i))
			}
		}
		elements = members
	}
	if len(in.Path()) == 0 {
		b.Store(v, b.Construct(v.Type, elements...))
		return nil
	}
	for i, x := range elements {
		pass.InRange(b.Store(v, x, at(i)...))
	}
	return nil
}
