package dxbc

import (
	"math"
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// expandIntrinsics writes out the intrinsics for which the model has no instruction.
// It follows the keeping of Go's rounding, since within their tolerances they owe none.
var expandIntrinsics = pass.Pass{Name: "expand-intrinsics", Needs: ir.RoundingKept, Run: func(m *ir.Module) {
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if in.Op != ir.OpIntrinsic {
			return b.Append(in)
		}
		first := len(b.Block.Instrs)
		x := expander{b}.expand(in)
		if x == nil {
			return b.Append(in)
		}
		for _, part := range b.Block.Instrs[first:] {
			part.Precise = in.Precise && part.Type.IsFloat()
		}
		return x
	})
}}

type expander struct{ *ir.Builder }

// expand returns nil for an intrinsic that is left to selection.
func (e expander) expand(in *ir.Instr) *ir.Instr {
	var args [3]*ir.Instr
	copy(args[:], in.Args)
	x, y, z, t := args[0], args[1], args[2], in.Type
	real := func(v float64) *ir.Instr { return e.Real(t, v) }
	switch row := in.Intrinsic; row {
	case intrinsic.Tan:
		return e.div(e.call(intrinsic.Sin, x), e.call(intrinsic.Cos, x))
	case intrinsic.Asin:
		return e.withSign(e.call(intrinsic.Abs, e.sub(real(math.Pi/2), e.acosOfAbs(x))), x)
	case intrinsic.Acos:
		angle := e.acosOfAbs(x)
		return e.Select(e.Binary(ir.OpLt, x, real(0)), e.sub(real(math.Pi), angle), angle)
	case intrinsic.Atan:
		return e.withSign(e.quadrant(e.call(intrinsic.Abs, x), real(1), false), x)
	case intrinsic.Atan2:
		angle := e.quadrant(e.call(intrinsic.Abs, x), e.call(intrinsic.Abs, y), true)
		signed := e.Bitcast(t.WithScalar(ir.Int), y)
		return e.withSign(e.Select(e.Binary(ir.OpLt, signed, e.Zero(signed.Type)), e.sub(real(math.Pi), angle), angle), x)
	case intrinsic.Sinh, intrinsic.Cosh:
		power := e.mul(x, real(math.Log2E))
		up, down := e.call(intrinsic.Exp2, e.sub(power, real(1))), e.call(intrinsic.Exp2, e.sub(real(-1), power))
		if row == intrinsic.Sinh {
			return e.sub(up, down)
		}
		return e.add(up, down)
	case intrinsic.Tanh:
		return e.sub(real(1), e.div(real(2), e.add(e.call(intrinsic.Exp2, e.mul(x, real(2*math.Log2E))), real(1))))
	case intrinsic.Exp:
		return e.call(intrinsic.Exp2, e.mul(x, real(math.Log2E)))
	case intrinsic.Log:
		return e.mul(e.call(intrinsic.Log2, x), real(math.Ln2))
	case intrinsic.Pow:
		return e.call(intrinsic.Exp2, e.mul(e.call(intrinsic.Log2, x), y))
	case intrinsic.Step:
		return e.Select(e.Binary(ir.OpGe, y, x), real(1), real(0))
	case intrinsic.Smoothstep:
		s := e.call(intrinsic.Clamp, e.div(e.sub(z, x), e.sub(y, x)), real(0), real(1))
		return e.mul(e.mul(s, s), e.add(e.mul(s, real(-2)), real(3)))
	case intrinsic.Mix:
		return e.add(e.mul(e.sub(y, x), z), x)
	case intrinsic.Sign:
		return e.Select(e.Binary(ir.OpLt, x, real(0)), real(-1), e.Select(e.Binary(ir.OpGt, x, real(0)), real(1), real(0)))
	case intrinsic.Length:
		return e.call(intrinsic.Sqrt, e.dot(x, x))
	case intrinsic.Normalize:
		return e.scale(x, e.call(intrinsic.InvSqrt, e.dot(x, x)))
	case intrinsic.Cross:
		return e.sub(e.mul(e.Swizzle(x, 1, 2, 0), e.Swizzle(y, 2, 0, 1)), e.mul(e.Swizzle(x, 2, 0, 1), e.Swizzle(y, 1, 2, 0)))
	case intrinsic.Reflect:
		d := e.dot(x, y)
		return e.sub(x, e.scale(y, e.add(d, d)))
	case intrinsic.Refract:
		d, one := e.dot(x, y), e.Real(ir.Float, 1)
		k := e.sub(one, e.mul(e.mul(z, z), e.sub(one, e.mul(d, d))))
		bent := e.sub(e.scale(x, z), e.scale(y, e.add(e.mul(z, d), e.call(intrinsic.Sqrt, k))))
		return e.Select(e.Binary(ir.OpGe, k, e.Zero(ir.Float)), bent, e.Zero(t))
	case intrinsic.MatVec:
		return e.transform(x, y)
	case intrinsic.MatMul:
		return e.build(t, func(i int) *ir.Instr { return e.transform(x, e.Extract(y, i)) })
	case intrinsic.Transpose[2], intrinsic.Transpose[3], intrinsic.Transpose[4]:
		return e.build(t, func(i int) *ir.Instr {
			return e.build(t.Elem, func(j int) *ir.Instr { return e.Extract(e.Extract(x, j), i) })
		})
	case intrinsic.MulHigh:
		return e.mulHigh(x, y)
	case intrinsic.Any:
		return e.reduce(ir.OpOr, x)
	case intrinsic.All:
		return e.reduce(ir.OpAnd, x)
	case intrinsic.Fwidth:
		return e.add(e.call(intrinsic.Abs, e.call(intrinsic.Ddx, x)), e.call(intrinsic.Abs, e.call(intrinsic.Ddy, x)))
	}
	for pack, signed := range normalizedPacks {
		switch in.Intrinsic {
		case pack:
			return e.pack(x, pack.Steps, signed)
		case pack.Inverse:
			return e.unpack(t, x, pack.Steps, signed)
		}
	}
	return nil
}

func (e expander) add(x, y *ir.Instr) *ir.Instr { return e.Binary(ir.OpAdd, x, y) }
func (e expander) sub(x, y *ir.Instr) *ir.Instr { return e.Binary(ir.OpSub, x, y) }
func (e expander) mul(x, y *ir.Instr) *ir.Instr { return e.Binary(ir.OpMul, x, y) }
func (e expander) div(x, y *ir.Instr) *ir.Instr { return e.Binary(ir.OpDiv, x, y) }
func (e expander) dot(x, y *ir.Instr) *ir.Instr { return e.Apply(intrinsic.Dot, ir.Float, x, y) }

func (e expander) scale(v, by *ir.Instr) *ir.Instr { return e.mul(v, e.Op(ir.OpSplat, v.Type, by)) }

// call applies an intrinsic whose result is like its first operand.
func (e expander) call(row *intrinsic.Intrinsic, args ...*ir.Instr) *ir.Instr {
	return e.Apply(row, args[0].Type, args...)
}

func (e expander) build(t *ir.Type, member func(i int) *ir.Instr) *ir.Instr {
	members := make([]*ir.Instr, t.NumMembers())
	for i := range members {
		members[i] = member(i)
	}
	return e.Construct(t, members...)
}

func (e expander) reduce(op ir.Op, v *ir.Instr) *ir.Instr {
	if v.Type.Len == 4 {
		v = e.Binary(op, e.Swizzle(v, 0, 1), e.Swizzle(v, 2, 3))
	}
	x := e.Extract(v, 0)
	for i := 1; i < v.Type.Len; i++ {
		x = e.Binary(op, x, e.Extract(v, i))
	}
	return x
}

func (e expander) transform(matrix, v *ir.Instr) *ir.Instr {
	sum := e.scale(e.Extract(matrix, 0), e.Extract(v, 0))
	for i := 1; i < v.Type.Len; i++ {
		sum = e.add(e.scale(e.Extract(matrix, i), e.Extract(v, i)), sum)
	}
	return sum
}

// polynomial takes its coefficients from the lowest power up.
func (e expander) polynomial(x *ir.Instr, coefficients ...float64) *ir.Instr {
	last := len(coefficients) - 1
	sum := e.Real(x.Type, coefficients[last])
	for _, c := range slices.Backward(coefficients[:last]) {
		sum = e.add(e.mul(sum, x), e.Real(x.Type, c))
	}
	return sum
}

// acosOfAbs is formula 4.4.46 of Abramowitz and Stegun.
func (e expander) acosOfAbs(x *ir.Instr) *ir.Instr {
	x = e.call(intrinsic.Abs, x)
	return e.mul(e.call(intrinsic.Sqrt, e.sub(e.Real(x.Type, 1), x)),
		e.polynomial(x, math.Pi/2, -0.2145988016, 0.0889789874, -0.0501743046, 0.0308918810, -0.0170881256, 0.0066700901, -0.0012624911))
}

// quadrant returns the angle of a point whose coordinates are not negative, by formula 4.4.47 of Abramowitz and Stegun.
// If they may be both zero or both infinite, their ratio is no guide.
func (e expander) quadrant(y, x *ir.Instr, mayBeAlike bool) *ir.Instr {
	t := y.Type
	ratio := e.div(e.Min(x, y), e.Max(x, y))
	if mayBeAlike {
		ratio = e.Select(e.Binary(ir.OpEq, x, y), e.Select(e.Binary(ir.OpNe, x, e.Zero(t)), e.Real(t, 1), e.Zero(t)), ratio)
	}
	angle := e.mul(ratio, e.polynomial(e.mul(ratio, ratio), 0.9998660, -0.3302995, 0.1801410, -0.0851330, 0.0208351))
	return e.Select(e.Binary(ir.OpLt, x, y), e.sub(e.Real(t, math.Pi/2), angle), angle)
}

// withSign gives size, which is not negative, the sign of x.
func (e expander) withSign(size, x *ir.Instr) *ir.Instr {
	bits := e.Unsigned(x)
	return e.Bitcast(x.Type, e.Binary(ir.OpOr, e.Unsigned(size), e.Binary(ir.OpAnd, bits, e.Const(bits.Type, signBit))))
}

// mulHigh multiplies halves of words. The model has umul, but FXC never asks it for the high word.
func (e expander) mulHigh(x, y *ir.Instr) *ir.Instr {
	low := func(x *ir.Instr) *ir.Instr { return e.Binary(ir.OpAnd, x, e.Const(x.Type, 0xffff)) }
	high := func(x *ir.Instr) *ir.Instr { return e.ExactOp(ir.OpShr, x.Type, x, e.Const(x.Type, 16)) }
	first := e.add(e.mul(high(x), low(y)), high(e.mul(low(x), low(y))))
	second := e.add(e.mul(low(x), high(y)), low(first))
	return e.add(e.add(e.mul(high(x), high(y)), high(first)), high(second))
}

// normalizedPacks tells of each whether it is signed.
var normalizedPacks = map[*intrinsic.Intrinsic]bool{
	intrinsic.PackUnorm8x4: false, intrinsic.PackUnorm16x2: false, intrinsic.PackSnorm8x4: true, intrinsic.PackSnorm16x2: true,
}

// fields returns where each of the n fields of a word starts, and how wide they are.
func (e expander) fields(n int) (starts *ir.Instr, width uint64) {
	return e.build(ir.Vector(ir.Uint, n), func(i int) *ir.Instr { return e.Uint(uint32(i * 32 / n)) }), uint64(32 / n)
}

func (e expander) pack(v *ir.Instr, steps float64, signed bool) *ir.Instr {
	starts, width := e.fields(v.Type.Len)
	least, t := 0.0, starts.Type
	if signed {
		least, t = -1, t.WithScalar(ir.Int)
	}
	v = e.call(intrinsic.Clamp, v, e.Real(v.Type, least), e.Real(v.Type, 1))
	bits := e.Unsigned(e.ExactOp(ir.OpConvert, t, e.call(intrinsic.RoundEven, e.mul(v, e.Real(v.Type, steps)))))
	if signed {
		bits = e.Binary(ir.OpAnd, bits, e.Const(bits.Type, 1<<width-1))
	}
	return e.reduce(ir.OpOr, e.ExactOp(ir.OpShl, bits.Type, bits, starts))
}

func (e expander) unpack(t *ir.Type, word *ir.Instr, steps float64, signed bool) *ir.Instr {
	starts, width := e.fields(t.Len)
	bits := e.Op(ir.OpSplat, starts.Type, word)
	if !signed {
		bits = e.Binary(ir.OpAnd, e.ExactOp(ir.OpShr, bits.Type, bits, starts), e.Const(bits.Type, 1<<width-1))
		return e.div(e.Convert(t, bits), e.Real(t, steps))
	}
	spare, ints := e.Const(bits.Type, 32-width), t.WithScalar(ir.Int)
	bits = e.ExactOp(ir.OpShr, ints, e.Bitcast(ints, e.ExactOp(ir.OpShl, bits.Type, bits, e.sub(spare, starts))), spare)
	return e.Max(e.div(e.Convert(t, bits), e.Real(t, steps)), e.Real(t, -1))
}
