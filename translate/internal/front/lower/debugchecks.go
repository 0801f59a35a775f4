package lower

import (
	"fmt"
	"go/token"
	"go/types"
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
		l.checkMake(instr.Len, l.value(instr.Cap).ir)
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
		}
	case *ssa.BinOp:
		l.checkArithmetic(instr)
	case *ssa.Convert:
		if hasInfo(instr.X.Type(), types.IsFloat) && hasInfo(instr.Type(), types.IsInteger) {
			l.checkToInteger(l.value(instr.X).ir, instr.Type().Underlying().(*types.Basic))
		}
	}
}

func printsString(s shader.DebugSite) bool { return slices.Contains(s.Operands, shader.String) }

func intOperand(x *ir.Instr) operand { return operand{x, shader.Int32} }

func escape(s string) string { return strings.ReplaceAll(s, "%", "%%") }

// exceeds returns whether x is negative or more than limit.
func (l *lowerer) exceeds(x, limit *ir.Instr) *ir.Instr { return l.compareUnsigned(ir.OpGt, x, limit) }

// compareUnsigned compares two integers of any types, with a negative one as the largest.
func (l *lowerer) compareUnsigned(op ir.Op, x, y *ir.Instr) *ir.Instr {
	t := ir.Scalar(ir.KindUint, max(x.Type.Width, y.Type.Width, 32))
	return l.b.Binary(op, l.b.Convert(t, x), l.b.Convert(t, y))
}

func (l *lowerer) checkNil(v ssa.Value) {
	if x := l.frame.values[v]; len(x.alts) > 0 {
		l.trap(l.isAlt(x, nilAlt.head), "invalid memory address or nil pointer dereference")
	}
}

// checkedExtent is extent, after the check that a pointer to an array is not nil.
func (l *lowerer) checkedExtent(x ssa.Value, capacity bool) *ir.Instr {
	if is[*types.Pointer](x.Type()) {
		l.checkNil(x)
	}
	return l.extent(x, capacity)
}

func (l *lowerer) isNegative(x operand) *ir.Instr {
	if !x.x.Type.IsSigned() {
		return l.m.Bool(false)
	}
	return l.b.Binary(ir.OpLt, x.x, l.m.Zero(x.x.Type))
}

// checkBound logs that x is negative, or else that it compares with limit as op does. Go words the two differently.
func (l *lowerer) checkBound(x operand, op ir.Op, limit operand, negative, beyond string) {
	l.trap(l.isNegative(x), negative, x)
	l.trap(l.compareUnsigned(op, x.x, limit.x), beyond, x, limit)
}

func (l *lowerer) checkIndex(x, index ssa.Value) {
	const text = "index out of range [%v]"
	l.checkBound(l.operandOf(index), ir.OpGe, intOperand(l.checkedExtent(x, false)), text, text+" with length %v")
}

func (l *lowerer) checkMake(length ssa.Value, capacity *ir.Instr) {
	l.trap(l.isNegative(l.operandOf(length)), "makeslice: len out of range")
	l.trap(l.exceeds(l.value(length).ir, capacity), "makeslice: cap out of range")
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
	limit := intOperand(l.checkedExtent(s.X, s.High != nil))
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
}
