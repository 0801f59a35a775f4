package kage

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// wrapIntegers does in the first component of a vector the arithmetic that might overflow an int. On Metal that is
// undefined for a scalar, and the compiler exploits it, but a vector wraps. A driver drops the other component.
var wrapIntegers = pass.Pass{Name: "wrap-integers", Needs: ir.ExactArithmetic, Run: func(m *ir.Module) {
	helpers := map[ir.Op]*ir.Func{}
	var added []*ir.Func
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op < ir.OpAdd || in.Op > ir.OpNeg || in.Type != ir.Uint && (in.Type != ir.Int || in.Exact) {
			return b.Append(in)
		}
		op, x, y := in.Op, in.Args[0], in.Args[len(in.Args)-1]
		if op == ir.OpNeg {
			op, x = ir.OpSub, b.Int(0)
		}
		if helpers[op] == nil {
			helpers[op] = wrapper(m, op)
			added = append(added, helpers[op])
		}
		return b.Bitcast(in.Type, b.Append(&ir.Instr{Op: ir.OpCall, Type: ir.Int, Callee: helpers[op], Args: []*ir.Instr{b.Bitcast(ir.Int, x), b.Bitcast(ir.Int, y)}}))
	})
	m.Funcs = append(added, m.Funcs...)
}}

func wrapper(m *ir.Module, op ir.Op) *ir.Func {
	x, y := &ir.Instr{Op: ir.OpParam, Type: ir.Int, Name: "x"}, &ir.Instr{Op: ir.OpParam, Type: ir.Int, Name: "y"}
	f := &ir.Func{Name: "wrapping_" + op.String(), Params: []*ir.Instr{x, y}, Result: ir.Int, Body: &ir.Block{}}
	b, pair := ir.NewBuilder(m, f), ir.Vector(ir.Int, 2)
	result := b.Extract(b.Binary(op, b.Op(ir.OpSplat, pair, x), b.Op(ir.OpSplat, pair, y)), 0)
	b.Append(&ir.Instr{Op: ir.OpReturn, Args: []*ir.Instr{result}})
	return f
}
