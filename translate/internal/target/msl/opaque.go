package msl

// Apple's optimizer has faults that it commits only when it knows something of a value. The passes here hide
// that behind a zero which it must load, as Tint does.

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

var opaqueZero = &intrinsic.Intrinsic{
	Name: "opaqueZero",
	MSL: intrinsic.Spelling{
		Expr:   "opaque_zero",
		Helper: "// The optimizer cannot tell that this is 0, which keeps it from its known faults.\nvolatile constexpr constant uint opaque_zero = 0u;",
	},
	Eval: func([][]uint64, int) []uint64 { return []uint64{0} },
}

// rewriteWithZero is Module.RewriteAll for a visit that may ask for the opaque zero. A function loads that once, at its start.
func rewriteWithZero(m *ir.Module, visit func(b *ir.Builder, in *ir.Instr, zero func() *ir.Instr) *ir.Instr) {
	for _, f := range m.Funcs {
		load := &ir.Instr{Op: ir.OpIntrinsic, Intrinsic: opaqueZero, Type: ir.Uint, Name: "zero"}
		var prologue []*ir.Instr
		m.Rewrite(f, func(b *ir.Builder, in *ir.Instr) *ir.Instr {
			return visit(b, in, func() *ir.Instr {
				prologue = []*ir.Instr{load}
				return load
			})
		})
		f.Body.Instrs = append(prologue, f.Body.Instrs...)
	}
}

// hiddenDividends hides each integer dividend that is computed. Apple Silicon gets (x*x >> 16) % 3 wrong for
// x = 0x10004, and 4294967294 % 3 when it meets both after inlining. The optimizer turns signed and 64-bit
// divisions into unsigned 32-bit ones where it can, so those are hidden too.
var hiddenDividends = pass.Pass{Name: "hidden-dividends", Needs: ir.SwitchesFormed, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	rewriteWithZero(m, func(b *ir.Builder, in *ir.Instr, zero func() *ir.Instr) *ir.Instr {
		if in.Op != ir.OpDiv && in.Op != ir.OpRem || !in.Type.IsInteger() || isPowerOfTwo(in.Args[1]) || comesFromHost(in.Args[0]) {
			return b.Append(in)
		}
		mask := zero()
		if scalar := in.Type.Scalar(); scalar != ir.Uint {
			mask = b.Append(&ir.Instr{Op: ir.OpBitcast, Type: ir.Int, Args: []*ir.Instr{mask}})
			if scalar != ir.Int { // extending the sign hides the upper half too
				mask = b.Append(&ir.Instr{Op: ir.OpConvert, Type: scalar, Args: []*ir.Instr{mask}})
			}
		}
		if !in.Type.IsScalar() {
			mask = b.Append(&ir.Instr{Op: ir.OpSplat, Type: in.Type, Args: []*ir.Instr{mask}})
		}
		in.Args[0] = b.Append(&ir.Instr{Op: ir.OpXor, Type: in.Type, Args: []*ir.Instr{in.Args[0], mask}})
		return b.Append(in)
	})
}}

// isPowerOfTwo reports whether dividing by x becomes a shift.
func isPowerOfTwo(x *ir.Instr) bool {
	bits, same := x.Bits, x.IsConst() && x.Type.IsScalar()
	if !same {
		bits, same = x.Splatted()
	}
	return same && bits&(bits-1) == 0
}

// comesFromHost reports whether x is an input, or is read from memory that the shader never writes.
func comesFromHost(x *ir.Instr) bool {
	for x.Op == ir.OpBitcast || x.Op == ir.OpExtract || x.Op == ir.OpSwizzle {
		x = x.Args[0]
	}
	return x.Op == ir.OpLoad && !x.Var.IsMutable() && x.Var.Space != ir.Table && x.Var.Space != ir.Spec
}

// hiddenExits makes two kinds of exit look as if they might not be taken. A return that ends a case of a switch meets a
// fault of the driver (Chromium's 508638064). And a discard that is sure to run is moved before the shader's stores.
var hiddenExits = pass.Pass{Name: "hidden-exits", Needs: ir.SwitchesFormed, Precedes: ir.Reloaded, Run: func(m *ir.Module) {
	stores := false
	for v := range m.Effects()[m.Entry()].Writes {
		stores = stores || v.IsBinding()
	}
	rewriteWithZero(m, func(b *ir.Builder, in *ir.Instr, zero func() *ir.Instr) *ir.Instr {
		always := func(exit *ir.Instr) {
			isZero := b.Append(&ir.Instr{Op: ir.OpEq, Type: ir.Bool, Args: []*ir.Instr{zero(), b.Uint(0)}})
			b.If(isZero, func() { b.Append(exit) }, nil)
		}
		if in.Op == ir.OpKill && stores {
			always(in)
			b.Append(&ir.Instr{Op: ir.OpReturn})
			return nil
		}
		for _, arm := range in.Blocks {
			if exit := arm.Jump(); in.Op == ir.OpSwitch && exit != nil && exit.Op == ir.OpReturn {
				arm.Instrs = arm.Instrs[:len(arm.Instrs)-1]
				b.In(arm, func() { always(exit) })
			}
		}
		return b.Append(in)
	})
}}
