package optimize

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// ShortDivisions divides in 32 bits when both operands of a 64-bit division turn out to fit. It is for a
// target that has such integers: its division is a long routine. One by a constant is left for the driver to multiply.
var ShortDivisions = pass.Pass{Name: "short-divisions", Needs: ir.Narrowed, Precedes: ir.ExactArithmetic, Run: func(m *ir.Module) {
	type division struct {
		op ir.Op
		t  *ir.Type
	}
	helpers := map[division]*ir.Func{}
	var added []*ir.Func
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpDiv && in.Op != ir.OpRem || !in.Type.IsWide() || in.Args[1].IsConst() {
			return b.Append(in)
		}
		key := division{in.Op, in.Type}
		if helpers[key] == nil {
			helpers[key] = shortDivision(m, in.Op, in.Type)
			added = append(added, helpers[key])
		}
		return b.Append(&ir.Instr{Op: ir.OpCall, Type: in.Type, Callee: helpers[key], Args: in.Args})
	})
	m.Funcs = append(added, m.Funcs...)
}}

func shortDivision(m *ir.Module, op ir.Op, t *ir.Type) *ir.Func {
	x, y := &ir.Instr{Op: ir.OpParam, Type: t, Name: "x"}, &ir.Instr{Op: ir.OpParam, Type: t, Name: "y"}
	f := &ir.Func{Name: op.String() + "64", Params: []*ir.Instr{x, y}, Result: t, Body: &ir.Block{}}
	if !t.IsSigned() {
		f.Name = "u" + f.Name
	}
	b := ir.NewBuilder(m, f)
	give := func(result *ir.Instr) { b.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{b.Convert(t, result)}}) }
	high := b.Binary(ir.OpShr, b.Binary(ir.OpOr, x, y), b.Uint(32))
	b.If(b.Binary(ir.OpEq, high, b.Zero(t)), func() { give(b.Binary(op, b.Convert(ir.Uint, x), b.Convert(ir.Uint, y))) }, nil)
	give(b.Binary(op, x, y))
	return f
}
