package legalize

import "github.com/shadergen/shadergen/translate/internal/ir"

// Under -float64=32 a buffer still holds doubles, which the target may lack, so
// they are converted as integers. Denormal floats become zero, as GPUs may have it.
const (
	floatSign     = 1 << 31
	floatInfinity = 0xff << 23
	floatLeast    = 1 << 23 // the least normal magnitude

	// These are the high words of doubles.
	doubleInfinity = 0x7ff << 20
	doubleRebias   = (1023 - 127) << 20
	doubleLeast    = doubleRebias + 1<<20
	doubleTooLarge = doubleRebias + 0xff<<20
)

// narrow rounds the double in two words to the nearest float, and to even on a tie.
func (a *rawAccess) narrow(words *ir.Instr) *ir.Instr {
	lo, hi := a.Extract(words, 0), a.Extract(words, 1)
	abs := a.with(ir.OpAnd, hi, floatSign-1)
	x := a.Binary(ir.OpOr, a.with(ir.OpShl, a.with(ir.OpSub, abs, doubleRebias), 3), a.with(ir.OpShr, lo, 29))
	dropped := a.Binary(ir.OpAdd, a.with(ir.OpAnd, lo, 1<<29-1), a.with(ir.OpAnd, x, 1))
	x = a.Binary(ir.OpAdd, x, a.with(ir.OpShr, a.with(ir.OpAdd, dropped, 1<<28-1), 29))
	x = a.Select(a.with(ir.OpLt, abs, doubleLeast), a.Uint(0), x)
	x = a.Select(a.with(ir.OpGe, abs, doubleTooLarge), a.Uint(floatInfinity), x)
	isNaN := a.with(ir.OpGt, a.Binary(ir.OpOr, abs, a.Min(lo, a.Uint(1))), doubleInfinity)
	x = a.Select(isNaN, a.Uint(floatInfinity|1<<22), x)
	return a.Bitcast(ir.Float, a.Binary(ir.OpOr, x, a.with(ir.OpAnd, hi, floatSign)))
}

// widen returns the two words of the double that equals x.
func (a *rawAccess) widen(x *ir.Instr) *ir.Instr {
	x = a.Unsigned(x)
	abs := a.with(ir.OpAnd, x, floatSign-1)
	rebias := a.Select(a.with(ir.OpGe, abs, floatInfinity), a.Uint(2*doubleRebias), a.Uint(doubleRebias))
	tiny := a.with(ir.OpLt, abs, floatLeast)
	hi := a.Select(tiny, a.Uint(0), a.Binary(ir.OpAdd, a.with(ir.OpShr, abs, 3), rebias))
	lo := a.Select(tiny, a.Uint(0), a.with(ir.OpShl, x, 29))
	return a.Construct(ir.Vector(ir.Uint, 2), lo, a.Binary(ir.OpOr, hi, a.with(ir.OpAnd, x, floatSign)))
}
