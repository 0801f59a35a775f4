package lower

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/shadergen/shadergen/internal/gputype"
	"github.com/shadergen/shadergen/runtime/shader"
	"github.com/shadergen/shadergen/translate/internal/ir"
)

// These are the checks that Go makes at run time, for -debug.

// checkInstr logs the panic that instr would raise, before it is lowered.
func (l *lowerer) checkInstr(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.IndexAddr:
		l.checkIndex(instr.X, instr.Index)
	case *ssa.Index:
		l.checkIndex(instr.X, instr.Index)
	case *ssa.Slice:
		l.checkSlice(instr)
	case *ssa.SliceToArrayPointer:
		have, want := l.extent(instr.X, false), l.m.Int(numMembers(elemType(instr.Type())))
		l.trap(l.b.Binary(ir.OpLt, have, want), "cannot convert slice with length %v to array or pointer to array with length %v", intOperand(have), intOperand(want))
	case *ssa.MakeSlice:
		l.checkMake(instr.Len, l.indexOf(instr.Cap))
	case *ssa.FieldAddr:
		l.checkNil(instr.X)
	case *ssa.Store:
		l.checkNil(instr.Addr)
	case *ssa.Call:
		l.checkNil(instr.Call.Value)
		l.checkVectorDivision(&instr.Call)
	case *ssa.TypeAssert:
		if !instr.CommaOk {
			l.checkAssertion(instr)
		}
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			l.checkNil(instr.X)
		} else if instr.Op == token.SUB && l.isSmallInt(instr.Type()) {
			l.checkOverflow(token.SUB, ssa.NewConst(constant.MakeInt64(0), instr.Type()), instr.X)
		}
	case *ssa.BinOp:
		l.checkArithmetic(instr)
	case *ssa.Convert:
		if hasInfo(instr.X.Type(), types.IsFloat) && hasInfo(instr.Type(), types.IsInteger) {
			l.checkToInteger(l.value(instr.X).ir, instr.Type().Underlying().(*types.Basic))
		}
		l.checkNarrowing(instr)
	}
}

func printsString(s shader.DebugSite) bool { return slices.Contains(s.Operands, shader.String) }

func intOperand(x *ir.Instr) operand { return operand{x, shader.Int32} }

func escape(s string) string { return strings.ReplaceAll(s, "%", "%%") }

// exceeds returns whether x is negative or more than limit.
func (l *lowerer) exceeds(x, limit *ir.Instr) *ir.Instr {
	return l.b.Binary(ir.OpGt, l.b.Unsigned(x), l.b.Unsigned(limit))
}

func (l *lowerer) checkNil(v ssa.Value) {
	if x := l.frame.values[v]; len(x.alts) > 0 {
		l.trap(l.isAlt(x, nilAlt.head), "invalid memory address or nil pointer dereference")
	}
}

// extent returns the length or the capacity of what can be indexed.
func (l *lowerer) extent(x ssa.Value, capacity bool) *ir.Instr {
	switch t := x.Type(); {
	case is[*types.Pointer](t):
		l.checkNil(x)
		return l.m.Int(numMembers(elemType(t)))
	case is[*types.Array](t):
		return l.m.Int(numMembers(t))
	case capacity && !isString(t):
		return l.capOf(l.value(x))
	}
	return l.lenOf(l.value(x), x.Type())
}

func (l *lowerer) isNegative(x operand) *ir.Instr {
	switch x.kind {
	case shader.Int32:
		return l.b.Binary(ir.OpLt, x.x, l.m.Int(0))
	case shader.Int64:
		return l.b.Binary(ir.OpLt, l.b.Bitcast(ir.Int, l.b.Extract(x.x, 1)), l.m.Int(0))
	}
	return l.m.Bool(false)
}

// checkBound logs that x is negative, or else that it compares with limit as op does. Go words the two differently.
func (l *lowerer) checkBound(x operand, op ir.Op, limit operand, negative, beyond string) {
	word := func(x operand) *ir.Instr { return l.b.Unsigned(l.saturated(x.x)) }
	l.trap(l.isNegative(x), negative, x)
	l.trap(l.b.Binary(op, word(x), word(limit)), beyond, x, limit)
}

func (l *lowerer) checkIndex(x, index ssa.Value) {
	const text = "index out of range [%v]"
	l.checkBound(l.operandOf(index), ir.OpGe, intOperand(l.extent(x, false)), text, text+" with length %v")
}

func (l *lowerer) checkMake(length ssa.Value, capacity *ir.Instr) {
	l.trap(l.isNegative(l.operandOf(length)), "makeslice: len out of range")
	l.trap(l.exceeds(l.indexOf(length), capacity), "makeslice: cap out of range")
}

// checkSlice tests each bound against the one on its right, from right to left.
func (l *lowerer) checkSlice(s *ssa.Slice) {
	if array, ok := s.X.(*ssa.Alloc); ok && array.Comment == "makeslice" { // make with a constant capacity
		l.checkMake(s.High, l.extent(array, true))
		return
	}
	outermost := " with length %v"
	if is[*types.Slice](s.X.Type()) {
		outermost = " with capacity %v"
	}
	bounds := []struct {
		v                ssa.Value
		negative, beyond string
	}{
		{s.Max, "[::%v]", "[::%v]" + outermost}, {s.High, "[:%v:]", "[:%v:%v]"}, {s.Low, "[%v::]", "[%v:%v:]"},
		{s.High, "[:%v]", "[:%v]" + outermost}, {s.Low, "[%v:]", "[%v:%v]"},
	}
	if s.Max == nil {
		bounds = bounds[3:]
	} else {
		bounds = bounds[:3]
	}
	limit := intOperand(l.extent(s.X, s.High != nil))
	for _, b := range bounds {
		if b.v != nil {
			const text = "slice bounds out of range "
			l.checkBound(l.operandOf(b.v), ir.OpGt, limit, text+b.negative, text+b.beyond)
			limit = l.operandOf(b.v)
		}
	}
}

// checkAssertion logs which of the types that the value may have is not the one asserted.
func (l *lowerer) checkAssertion(a *ssa.TypeAssert) {
	name := func(t types.Type) string {
		if i, ok := types.Unalias(t).(*types.Interface); ok && i.Empty() {
			return "interface {}"
		}
		return types.TypeString(types.Unalias(t), (*types.Package).Name)
	}
	x, from, to := l.value(a.X), name(a.X.Type()), name(a.AssertedType)
	iface, toInterface := a.AssertedType.Underlying().(*types.Interface)
	for _, alt := range x.alts {
		var text string
		switch isNil := alt.kind == nilHead; {
		case isNil && toInterface:
			text = "interface is nil, not " + to
		case isNil:
			text = from + " is nil, not " + to
		case toInterface:
			if missing, _ := types.MissingMethod(alt.types[0], iface, true); missing != nil {
				text = fmt.Sprintf("%s is not %s: missing method %s", name(alt.types[0]), to, missing.Name())
			}
		case alt.typ != l.info(a.AssertedType):
			text = fmt.Sprintf("%s is %s, not %s", from, name(alt.types[0]), to)
		}
		if text != "" {
			l.record(l.isAlt(x, alt.head), true, "panic: interface conversion: "+escape(text))
		}
	}
}

const divideByZero = "integer divide by zero"

// checkVectorDivision covers the methods of package gpu that divide integers, whose bodies are never lowered.
func (l *lowerer) checkVectorDivision(c *ssa.CallCommon) {
	fn := c.StaticCallee()
	if fn == nil || fn.Pkg == nil || fn.Pkg.Pkg.Path() != gputype.Path || fn.Name() != "Div" && fn.Name() != "Rem" {
		return
	}
	if by := l.value(c.Args[len(c.Args)-1]).ir; by.Type.IsInteger() {
		isZero := l.m.Bool(false)
		for i := range by.Type.Lanes() {
			lane := l.b.Extract(by, i)
			isZero = l.b.Binary(ir.OpOr, isZero, l.b.Binary(ir.OpEq, lane, l.m.Zero(lane.Type)))
		}
		l.trap(isZero, divideByZero)
	}
}

func (l *lowerer) checkArithmetic(instr *ssa.BinOp) {
	if !hasInfo(instr.Type(), types.IsInteger) {
		return
	}
	y, yType := l.value(instr.Y), instr.Y.Type()
	switch instr.Op {
	case token.QUO, token.REM:
		l.trap(l.equal(y, l.zero(yType), yType), divideByZero)
	case token.SHL, token.SHR:
		l.trap(l.isNegative(l.operandOf(instr.Y)), "negative shift amount")
	}
	if l.isSmallInt(instr.Type()) && slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO, token.SHL}, instr.Op) {
		l.checkOverflow(instr.Op, instr.X, instr.Y)
	}
}

// isSmallInt reports whether t is narrower here than on the host. Libraries are written for 32-bit ports too, so only the user's code counts.
func (l *lowerer) isSmallInt(t types.Type) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && (b.Kind() == types.Int || b.Kind() == types.Uint) && !l.b.Site.Library
}

func (l *lowerer) checkOverflow(tok token.Token, xv, yv ssa.Value) {
	b, signed := &l.b, numberOf(xv.Type()).signed
	x, y := l.value(xv).ir, l.value(yv).ir
	var overflows *ir.Instr
	switch tok {
	case token.SHL:
		n := b.Unsigned(l.saturated(y))
		overflows = b.Binary(ir.OpNe, b.Binary(ir.OpShr, b.Binary(ir.OpShl, x, n), n), x)
	case token.QUO:
		overflows = b.Binary(ir.OpAnd, b.Bool(signed), b.Binary(ir.OpAnd, b.Binary(ir.OpEq, x, b.Const(x.Type, 1<<31)), b.Binary(ir.OpEq, y, b.Const(x.Type, math.MaxUint32))))
	default:
		wide := number{bits: 64, signed: signed}
		widen := func(x *ir.Instr) *ir.Instr { return l.convertNumber(x, numberOf(xv.Type()), wide, wideType) }
		overflows = l.losesBits(l.arithmetic(operators[tok], widen(x), widen(y), wide), signed)
	}
	l.trap(overflows, fmt.Sprintf("%%v %v %%v overflows %s, which has 32 bits on the GPU", tok, xv.Type().Underlying()), l.operandOf(xv), l.operandOf(yv))
}

// losesBits returns whether a 64-bit integer does not fit in 32.
func (l *lowerer) losesBits(x *ir.Instr, signed bool) *ir.Instr {
	high := l.m.Uint(0)
	if signed {
		high = l.b.Unsigned(l.b.Binary(ir.OpShr, l.b.Bitcast(ir.Int, l.b.Extract(x, 0)), l.m.Uint(31)))
	}
	return l.b.Binary(ir.OpNe, l.b.Extract(x, 1), high)
}

// checkNarrowing logs a conversion to int that keeps the value on the host, and not here.
func (l *lowerer) checkNarrowing(c *ssa.Convert) {
	if !l.isSmallInt(c.Type()) || !hasInfo(c.X.Type(), types.IsNumeric) {
		return
	}
	x, from, to := l.value(c.X).ir, numberOf(c.X.Type()), numberOf(c.Type())
	if !to.signed && from.bits <= 32 && !from.float {
		return // uint(i) < n tests for a negative i, and does so at any width
	}
	wide := l.convertNumber(x, from, number{bits: 64, signed: to.signed}, wideType)
	l.trap(l.losesBits(wide, to.signed), fmt.Sprintf("%%v overflows %s, which has 32 bits on the GPU", c.Type().Underlying()), l.operandOf(c.X))
}
