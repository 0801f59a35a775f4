package fxc

import (
	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/pass"
)

// PairedCompares disguises a comparison that FXC might drop for another of the same number. When
// both must hold it keeps the one with the tighter bound, and heeds neither signedness nor strictness:
// a < 10 && uint(a) < 16u becomes a < 10, a >= b && a > b becomes a >= b, and a >= a && a >= 7 becomes true.
// If 7 is the most that a and b can be, a >= 7 && b >= 7 becomes a >= 7.
// It sees through calls and flattened branches, but leaves alone a test that only guards a jump.
var PairedCompares = pass.Pass{Name: "paired-compares", Needs: ir.RoundingKept, Run: func(m *ir.Module) {
	risky := riskyCompares(m)
	if len(risky) == 0 {
		return
	}
	m.RewriteAll(func(b *ir.Builder, in *ir.Instr) *ir.Instr {
		if !risky[in] {
			return b.Append(in)
		}
		x, y := in.Args[0], in.Args[1]
		if x.Type.IsFloat() {
			other := b.Binary(otherStrictness(in.Op), x, y)
			if in.Op == ir.OpLt || in.Op == ir.OpGt {
				return b.Binary(ir.OpAnd, other, b.Binary(ir.OpNe, x, y))
			}
			return b.Binary(ir.OpOr, other, b.Binary(ir.OpEq, x, y))
		}
		pick, op := b.Min, ir.OpNe
		if in.Op == ir.OpGt || in.Op == ir.OpLe {
			pick = b.Max
		}
		if in.Op == ir.OpGe || in.Op == ir.OpLe {
			op = ir.OpEq
		}
		return b.Binary(op, pick(x, y), y)
	})
}}

// A limit is a comparison, seen from one of its operands.
type limit struct {
	subject, bound *ir.Instr // bound is nil where any will do
	form           limitForm
}

type limitForm uint8

const (
	unsignedLimit limitForm = iota // of any kind
	lowLimit                       // subject >= bound, or the complement
	highLimit                      // subject <= bound, or the complement
)

func riskyCompares(m *ir.Module) map[*ir.Instr]bool {
	var compares []*ir.Instr
	same, met, risky := aliases{}, map[*ir.Instr]bool{}, map[*ir.Instr]bool{}
	for in := range m.All() {
		guardsJump := in.Op == ir.OpIf && (in.Blocks[0].Jump() != nil || in.Blocks[1].Jump() != nil) && !returnsValue(in)
		if (in.Op == ir.OpAnd || in.Op == ir.OpOr) && in.Type.Scalar() == ir.Bool {
			markRepeatedBounds(in, risky)
		}
		for i, a := range in.Args {
			if a.Op.IsOrdering() && a.Args[0].Type.IsInteger() && !guardsJump && !met[a] {
				met[a], compares = true, append(compares, a)
			}
			if in.Op == ir.OpCall && a.Op != ir.OpRef && a.Type.IsInteger() {
				same.join(in.Callee.Params[i], a)
			}
		}
	}
	seen := map[limit]bool{}
	each := func(visit func(in *ir.Instr, l limit)) {
		for _, in := range compares {
			x, y := same.root(in.Args[0]), same.root(in.Args[1])
			form, mirrored := lowLimit, highLimit
			if in.Op == ir.OpLe || in.Op == ir.OpGt {
				form, mirrored = mirrored, form
			}
			visit(in, limit{x, y, form})
			if !y.IsConst() {
				visit(in, limit{y, x, mirrored})
			}
		}
	}
	each(func(in *ir.Instr, l limit) {
		seen[l] = true
		if in.Args[0].Type.Scalar() == ir.Uint {
			seen[limit{subject: l.subject}] = true
		}
	})
	each(func(in *ir.Instr, l limit) {
		mixed := in.Args[0].Type.Scalar() == ir.Int && seen[limit{subject: l.subject}]
		if mixed || l.subject == l.bound || l.form == highLimit && seen[limit{l.subject, l.bound, lowLimit}] {
			risky[in] = true
		}
	})
	return risky
}

// otherStrictness returns <= for <, and so on.
func otherStrictness(op ir.Op) ir.Op { return op.Swapped().Negated() }

// markRepeatedBounds marks each a > b on the right of an And or Or that has an a >= c on its left, and the like,
// and each a >= 7 that has a b >= 7 there.
func markRepeatedBounds(join *ir.Instr, risky map[*ir.Instr]bool) {
	eachJoined(join.Op, join.Args[1], maxJoinDepth, func(last *ir.Instr) {
		op, a := otherStrictness(last.Op), last.Args[0]
		eachJoined(join.Op, join.Args[0], maxJoinDepth, func(c *ir.Instr) {
			if c.Op == op && c.Args[0] == a || c.Op == op.Swapped() && c.Args[1] == a || sharesLimit(join.Op, c, last) {
				risky[last] = true
			}
		})
	})
}

// sharesLimit reports whether x and y, so joined, ask if two integers both reach one constant.
func sharesLimit(join ir.Op, x, y *ir.Instr) bool {
	limit := x.Args[1]
	reaches := x.Op == ir.OpGe || x.Op == ir.OpLe
	return x.Op == y.Op && limit == y.Args[1] && limit.IsConst() && limit.Type.IsInteger() && reaches == (join == ir.OpAnd)
}

// maxJoinDepth bounds the search of a condition, whose parts may be shared.
const maxJoinDepth = 8

// eachJoined visits the orderings that op joins into x.
func eachJoined(op ir.Op, x *ir.Instr, depth int, visit func(*ir.Instr)) {
	if x.Op.IsOrdering() {
		visit(x)
	} else if x.Op == op && depth > 0 {
		eachJoined(op, x.Args[0], depth-1, visit)
		eachJoined(op, x.Args[1], depth-1, visit)
	}
}

// returnsValue reports whether an arm of the If returns a value, which FXC may turn into a choice.
func returnsValue(in *ir.Instr) bool {
	for _, arm := range in.Blocks {
		if jump := arm.Jump(); jump != nil && len(jump.Args) > 0 {
			return true
		}
	}
	return false
}

// aliases groups the values that FXC may find to be one.
type aliases map[*ir.Instr]*ir.Instr

func (a aliases) root(x *ir.Instr) *ir.Instr {
	for x.Op == ir.OpBitcast {
		x = x.Args[0]
	}
	if x.Op == ir.OpLoad && x.Var.IsPrivate() && len(x.Args) == 0 {
		x = x.Var.Ref()
	}
	if next := a[x]; next != nil {
		a[x] = a.root(next)
		return a[x]
	}
	return x
}

func (a aliases) join(x, y *ir.Instr) {
	if x, y = a.root(x), a.root(y); x != y && !y.IsConst() {
		a[x] = y
	}
}
