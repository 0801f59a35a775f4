package overlap

import (
	"fmt"
	"slices"
	"sync"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// numbering lists the inputs that tell invocations apart.
var numbering = []ir.Builtin{ir.GlobalID, ir.LocalID, ir.GroupID, ir.LocalIndex, ir.VertexIndex, ir.InstanceIndex, ir.FragCoord}

// merging lists the operations that give many numbers one result.
var merging = []ir.Op{ir.OpDiv, ir.OpRem, ir.OpShr, ir.OpAnd, ir.OpSelect}

func (t *tracer) operand(x *ir.Instr) lazy {
	switch {
	case !x.IsConst():
		if t.values[x] == nil { // a reference
			return t.unknown()
		}
		return t.values[x]
	case x.Type == ir.Int || x.Type == ir.Uint:
		return func() sum { return sum{offset: int32(x.Bits)} }
	case x.Type.IsWide():
		return func() sum { return sum{offset: int32(x.Bits), whole: t.intern(fmt.Sprintf("%p", x), false)} }
	}
	return func() sum { return t.intern(fmt.Sprintf("%p", x), false).sum() }
}

func (t *tracer) operands(args []*ir.Instr) []lazy {
	values := make([]lazy, len(args))
	for i, x := range args {
		values[i] = t.operand(x)
	}
	return values
}

func force(args []lazy) []sum {
	values := make([]sum, len(args))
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
		return sync.OnceValue(func() sum {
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
	return sync.OnceValue(func() sum { return t.compute(in, force(args)) })
}

func (t *tracer) load(v *ir.Var) lazy {
	if !v.IsPrivate() {
		return func() sum {
			a := t.intern(fmt.Sprintf("%p", v), false)
			a.own = slices.Contains(numbering, v.Builtin)
			return a.sum()
		}
	}
	if t.contents[v] == nil {
		return t.unknown()
	}
	return t.contents[v]
}

func (t *tracer) compute(in *ir.Instr, args []sum) sum {
	name := fmt.Sprintf("%v %v %d %p %p", in.Op, in.Type, in.Bits, in.Intrinsic, in.Var)
	if in.Op == ir.OpConvert {
		name += in.Args[0].Type.String()
	}
	if s, ok := linear(in, args); ok && len(s.terms) <= maxTerms {
		if in.Type.IsWide() {
			s.whole = t.intern(name, false, args...)
		}
		return s
	}
	if in.Op == ir.OpExtract {
		return t.member(args[0], sum{offset: int32(in.Bits)})
	}
	a := t.intern(name, !slices.Contains(merging, in.Op) && !in.Op.IsComparison(), args...)
	if in.Op == ir.OpConstruct && len(args) == in.Type.NumMembers() {
		a.members = args
	}
	return a.sum()
}

func isInteger(t *ir.Type) bool { return t.IsScalar() && t.IsInteger() }

func linear(in *ir.Instr, args []sum) (s sum, ok bool) {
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

func (t *tracer) member(whole, index sum) sum {
	a := whole.terms[0]
	if index.isConst() && uint(index.offset) < uint(len(a.members)) {
		return a.members[index.offset]
	}
	return t.intern("member", index.isConst(), whole, index).sum()
}

// operation returns the result of something that depends only on its operands.
func (t *tracer) operation(name string, keepsOwn bool, args []lazy) lazy {
	return sync.OnceValue(func() sum { return t.intern(name, keepsOwn, force(args)...).sum() })
}

// intern returns the one atom for an operation on given operands.
func (t *tracer) intern(name string, keepsOwn bool, args ...sum) *atom {
	key := fmt.Sprint(name, args)
	if t.atoms[key] == nil {
		a := &atom{id: t.next(), own: keepsOwn && slices.ContainsFunc(args, sum.isOwn)}
		for _, x := range args {
			a.depth = max(a.depth, x.depth())
		}
		t.atoms[key] = a
	}
	return t.atoms[key]
}
