package dxbc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
	"github.com/shadergen/shadergen/translate/internal/target/backend"
)

// operations holds, for the type of its first operand, each operation that is one instruction.
var operations = map[*ir.Type]map[ir.Op]opcode{
	ir.Bool: {ir.OpAnd: opAnd, ir.OpOr: opOr, ir.OpXor: opXor, ir.OpNot: opNot, ir.OpEq: opIEq, ir.OpNe: opINe},
	ir.Int: {
		ir.OpOr: opOr, ir.OpXor: opXor, ir.OpNot: opNot, ir.OpEq: opIEq, ir.OpNe: opINe, ir.OpNeg: opINeg, ir.OpShl: opIShl,
		ir.OpLt: opILt, ir.OpGe: opIGe, ir.OpShr: opIShr, ir.OpRem: opURem, // which is exact, and so of no negative number
	},
	ir.Uint: {
		ir.OpOr: opOr, ir.OpXor: opXor, ir.OpNot: opNot, ir.OpEq: opIEq, ir.OpNe: opINe, ir.OpNeg: opINeg, ir.OpShl: opIShl,
		ir.OpLt: opULt, ir.OpGe: opUGe, ir.OpRem: opURem,
	},
	ir.Float:  {ir.OpMul: opMul, ir.OpEq: opEq, ir.OpNe: opNe, ir.OpLt: opLt, ir.OpGe: opGe},
	ir.Double: {ir.OpAdd: opDAdd, ir.OpMul: opDMul, ir.OpDiv: opDDiv, ir.OpEq: opDEq, ir.OpNe: opDNe, ir.OpLt: opDLt, ir.OpGe: opDGe},
}

// conversions is keyed by the types from and to.
var conversions = map[[2]*ir.Type]opcode{
	{ir.Int, ir.Float}: opIToF, {ir.Uint, ir.Float}: opUToF, {ir.Float, ir.Int}: opFToI, {ir.Float, ir.Uint}: opFToU,
	{ir.Int, ir.Double}: opIToD, {ir.Uint, ir.Double}: opUToD, {ir.Double, ir.Int}: opDToI, {ir.Double, ir.Uint}: opDToU,
	{ir.Float, ir.Double}: opFToD, {ir.Double, ir.Float}: opDToF,
}

func (s *selector) operands(in *ir.Instr) (args [][]word) {
	for _, a := range in.Args {
		args = append(args, s.words(a))
	}
	return args
}

func (s *selector) arithmetic(in *ir.Instr) []word {
	op, t, args := in.Op, in.Args[0].Type.Scalar(), s.operands(in)
	switch op {
	case ir.OpSelect:
		return s.choose(args[0], args[1], args[2])
	case ir.OpGt, ir.OpLe:
		op = op.Swapped()
		slices.Reverse(args)
	}
	code, ok := operations[t][op]
	if op == ir.OpConvert {
		code, ok = conversions[[2]*ir.Type{t, in.Type.Scalar()}]
	}
	switch {
	case backend.UsesFloat64(in):
		return s.onDoubles(in, code, args)
	case ok:
		return s.lanes(code, args...)
	case op == ir.OpNeg:
		return negFloat(args[0])
	}
	switch x, y := args[0], args[1]; {
	case op == ir.OpAdd && t == ir.Float:
		return s.addFloat(x, y)
	case op == ir.OpSub && t == ir.Float:
		return s.addFloat(x, negFloat(y))
	case op == ir.OpDiv && t == ir.Float:
		return s.divFloat(x, y)
	case op == ir.OpAdd:
		return s.addInt(x, y)
	case op == ir.OpSub:
		return s.addInt(x, negInt(y))
	case op == ir.OpMul:
		return s.mulInt(x, y)
	case op == ir.OpDiv && t == ir.Int:
		return s.divInt(x, y)
	case op == ir.OpDiv:
		return s.divUint(x, y)
	case op == ir.OpShr:
		return s.shrUint(x, y)
	case op == ir.OpAnd:
		return s.and(x, y)
	}
	panic("dxbc: no instruction for " + op.String() + " of " + t.String())
}

// onDoubles computes one double at a time, in the first half of a register.
func (s *selector) onDoubles(in *ir.Instr, code opcode, args [][]word) (result []word) {
	negate := func(x []word) []word { return []word{x[0], s.lanes(opXor, x[1:], constant(signBit))[0]} }
	size := len(args[0]) / in.Type.Lanes()
	for i := range in.Type.Lanes() {
		var operands []operand
		for k, a := range args {
			x := s.plain(a[i*size:][:size])
			if in.Op == ir.OpNeg || in.Op == ir.OpSub && k == 1 {
				x, code = negate(x), opDAdd
			}
			operands = append(operands, operand{scalar, x})
		}
		if in.Op == ir.OpNeg {
			result = append(result, operands[0].words...)
			continue
		}
		for k, o := range operands {
			if size == 2 {
				operands[k] = operand{vector, slices.Repeat(s.pair(o.words), 2)}
			}
		}
		out := s.newTemps(1)
		if in.Type.Scalar() == ir.Double {
			out = s.pinnedTemps(2)
		}
		s.emit(code, slices.Insert(operands, 0, operand{written, out})...).precise = s.precise && len(out) == 2
		result = append(result, out...)
	}
	return result
}

// pair returns the words of a double in the first half of a register.
func (s *selector) pair(x []word) []word {
	if x[0].isTemp() && x[1] == (word{temp: x[0].temp + 1}) && s.temps[x[1].temp] == (tempInfo{pinned: true, component: 1}) {
		return x
	}
	pair := s.pinnedTemps(2)
	s.emit(opMov, operand{written, pair}, operand{lanewise, x})
	return pair
}

// instructions holds the intrinsics that are one lanewise instruction.
var instructions = map[*intrinsic.Intrinsic]opcode{
	intrinsic.Floor: opRoundNI, intrinsic.Ceil: opRoundPI, intrinsic.Trunc: opRoundZ, intrinsic.RoundEven: opRoundNE, intrinsic.Fract: opFrc,
	intrinsic.Sqrt: opSqrt, intrinsic.InvSqrt: opRsq, intrinsic.Sin: opSin, intrinsic.Cos: opCos, intrinsic.Exp2: opExp, intrinsic.Log2: opLog,
	intrinsic.Min: opMin, intrinsic.Max: opMax, intrinsic.FMA: opMad,
	intrinsic.SMin: opIMin, intrinsic.SMax: opIMax, intrinsic.UMin: opUMin, intrinsic.UMax: opUMax,
	intrinsic.BitCount: opCountBits, intrinsic.BitReverse: opBfRev, intrinsic.LowestBit: opFirstBitLo,
	intrinsic.Ddx: opDdxCoarse, intrinsic.DdxCoarse: opDdxCoarse, intrinsic.DdxFine: opDdxFine,
	intrinsic.Ddy: opDdyCoarse, intrinsic.DdyCoarse: opDdyCoarse, intrinsic.DdyFine: opDdyFine,
}

func (s *selector) intrinsic(in *ir.Instr) []word {
	args := s.operands(in)
	if op, ok := instructions[in.Intrinsic]; ok {
		return s.lanes(op, args...)
	}
	switch in.Intrinsic {
	case intrinsic.Abs:
		return absFloat(args[0])
	case intrinsic.Clamp:
		if !are(args[1], float(0)) || !are(args[2], float(1)) {
			return s.lanes(opMin, s.lanes(opMax, args[0], args[1]), args[2])
		}
		return each(args[0], func(w word) word {
			result, mov := s.yield(opMov, 1, operand{lanewise, []word{w}})
			mov.controls = saturate
			return result[0]
		})
	case intrinsic.Dot:
		result, _ := s.yield(opDp2+opcode(len(args[0])-2), 1, operand{vector, args[0]}, operand{vector, args[1]})
		return result
	case intrinsic.HighestBit:
		fromBottom := s.addInt(negInt(s.lanes(opFirstBitHi, args[0])), constant(31))
		return s.lanes(opMovC, args[0], fromBottom, constant(^uint32(0)))
	case intrinsic.PackHalf2:
		halves := s.lanes(opF32ToF16, s.plain(args[0]))
		return s.lanes(opIMad, halves[1:], constant(1<<16), halves[:1])
	case intrinsic.PackHalf2.Inverse: // which reads the low half of each word
		return s.lanes(opF16ToF32, slices.Concat(args[0], s.lanes(opUShr, args[0], constant(16))))
	case intrinsic.AtCentroid:
		return s.evaluate(opEvalCentroid, in.Var)
	case intrinsic.AtSample:
		return s.evaluate(opEvalSample, in.Var, operand{scalar, args[0]})
	case intrinsic.AtOffset:
		sixteenths := s.lanes(opFToI, s.lanes(opRoundNI, s.lanes(opMul, args[0], float(16))))
		return s.evaluate(opEvalSnapped, in.Var, operand{vector, sixteenths})
	}
	panic("dxbc: no instruction for " + in.Intrinsic.Name)
}

// evaluate interpolates a varying again.
func (s *selector) evaluate(op opcode, v *ir.Var, where ...operand) []word {
	input := operand{lanewise, s.vars[v]}
	if op == opEvalSnapped {
		input.shape = swizzled
	}
	result, _ := s.yield(op, len(input.words), slices.Insert(where, 0, input)...)
	return result
}
