package overlap

import (
	"fmt"
	"slices"
	"sync"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// invocationIDs lists the built-in inputs that tell invocations apart.
var invocationIDs = []ir.Builtin{ir.GlobalID, ir.LocalID, ir.GroupID, ir.LocalIndex, ir.VertexIndex, ir.InstanceIndex, ir.FragCoord}

// manyToOne lists the operations that are not injective, so that invocations may share a result.
var manyToOne = []ir.Op{ir.OpDiv, ir.OpRem, ir.OpShr, ir.OpAnd, ir.OpSelect}

func (t *tracer) operand(x *ir.Instr) lazy {
	switch {
	case !x.IsConst():
		if t.values[x] == nil { // a reference
			return t.unknown()
		}
		return t.values[x]
	case x.Type == ir.Int || x.Type == ir.Uint:
		return func() affine { return affine{offset: int32(x.Bits)} }
	case x.Type.IsWide():
		return func() affine { return affine{offset: int32(x.Bits), whole: t.intern(fmt.Sprintf("%p", x), false)} }
	}
	return func() affine { return t.intern(fmt.Sprintf("%p", x), false).affine() }
}

func (t *tracer) operands(args []*ir.Instr) []lazy {
	values := make([]lazy, len(args))
	for i, x := range args {
		values[i] = t.operand(x)
	}
	return values
}

func force(args []lazy) []affine {
	values := make([]affine, len(args))
	for i, x := range args {
		values[i] = x()
	}
	return values
}

// evaluate returns the value of an instruction that is not a call, a jump or a construct, and makes its store.
func (t *tracer) evaluate(in *ir.Instr) lazy {
	args := t.operands(in.Args)
	switch {
	case in.Op == ir.OpStore && in.Var.IsPrivate():
		v := t.resolve(in.Var)
		if len(args) == 1 {
			t.set(v, args[0])
		} else {
			t.set(v, t.operation("store", true, append(args, t.load(v))))
		}
		return nil
	case in.Op == ir.OpLoad && (in.Var.IsPrivate() || !in.Var.IsMutable()):
		whole := t.load(t.resolve(in.Var))
		return sync.OnceValue(func() affine {
			x := whole()
			for _, step := range args {
				x = t.member(x, step())
			}
			return x
		})
	case !in.IsPure():
		return t.unknown()
	case in.Op == ir.OpLength && slices.Contains(t.pair[:], in.Var):
		return t.operation("the length of both", false, nil)
	case in.Op == ir.OpWithin:
		return args[1]
	case in.Op == ir.OpBitcast && in.Type.IsInteger() && in.Args[0].Type.IsInteger() && in.Type.Lanes() == in.Args[0].Type.Lanes():
		return args[0]
	}
	return sync.OnceValue(func() affine { return t.compute(in, force(args)) })
}

func (t *tracer) load(v *ir.Var) lazy {
	if !v.IsPrivate() {
		return func() affine {
			a := t.intern(fmt.Sprintf("%p", v), false)
			a.perInvocation = slices.Contains(invocationIDs, v.Builtin)
			return a.affine()
		}
	}
	if t.contents.Get(v) == nil {
		return t.unknown()
	}
	return t.contents.Get(v)
}

func (t *tracer) compute(in *ir.Instr, args []affine) affine {
	name := fmt.Sprintf("%v %v %d %p %p", in.Op, in.Type, in.Bits, in.Intrinsic, in.Var)
	if in.Op == ir.OpConvert {
		name += in.Args[0].Type.String()
	}
	if s, ok := asAffine(in, args); ok && len(s.terms) <= maxTerms {
		if in.Type.IsWide() {
			s.whole = t.intern(name, false, args...)
		}
		return s
	}
	if in.Op == ir.OpExtract {
		return t.member(args[0], affine{offset: int32(in.Bits)})
	}
	a := t.intern(name, !slices.Contains(manyToOne, in.Op) && !in.Op.IsComparison(), args...)
	if in.Op == ir.OpConstruct && len(args) == in.Type.NumMembers() {
		a.members = args
	}
	return a.affine()
}

func isInteger(t *ir.Type) bool { return t.IsScalar() && t.IsInteger() }

// asAffine returns the result of in as an affine form, if it is an integer operation that has one.
func asAffine(in *ir.Instr, args []affine) (s affine, ok bool) {
	switch {
	case !isInteger(in.Type):
	case in.IsResize():
		return s.plus(1, args[0]), true
	case in.Op == ir.OpAdd:
		return args[0].plus(1, args[1]), true
	case in.Op == ir.OpSub:
		return args[0].plus(-1, args[1]), true
	case in.Op == ir.OpMul && args[0].isConst():
		return s.plus(args[0].offset, args[1]), true
	case in.Op == ir.OpMul && args[1].isConst():
		return s.plus(args[1].offset, args[0]), true
	case in.Op == ir.OpShl && args[1].isConst() && (args[1].whole == nil || in.Args[1].IsConst()):
		return s.plus(1<<uint32(args[1].offset), args[0]), true
	}
	return s, false
}

func (t *tracer) member(whole, index affine) affine {
	a := whole.terms[0]
	if index.isConst() && uint(index.offset) < uint(len(a.members)) {
		return a.members[index.offset]
	}
	return t.intern("member", index.isConst(), whole, index).affine()
}

// operation returns the result of something that depends only on its operands.
func (t *tracer) operation(name string, injective bool, args []lazy) lazy {
	return sync.OnceValue(func() affine { return t.intern(name, injective, force(args)...).affine() })
}

// intern returns the one symbol for an operation on given operands, as in value numbering.
func (t *tracer) intern(name string, injective bool, args ...affine) *symbol {
	key := fmt.Sprint(name, args)
	if t.symbols[key] == nil {
		a := &symbol{id: t.next(), perInvocation: injective && slices.ContainsFunc(args, affine.isPerInvocation)}
		for _, x := range args {
			a.depth = max(a.depth, x.depth())
		}
		t.symbols[key] = a
	}
	return t.symbols[key]
}
