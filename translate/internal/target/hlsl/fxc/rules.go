package fxc

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
	"github.com/shadergen/shadergen/translate/internal/ir/intrinsic"
)

// A faultyRule is a step of FXC's optimizer that a shader turns off with
// "#pragma ruledisable". The names are those in d3dcompiler_47.dll, and FXC
// passes over one that it does not know, so only a test can tell that each is right.
type faultyRule struct {
	name    string
	applies trigger
}

// A trigger reports whether a rule may come to apply in a module, once FXC has inlined it.
type trigger func(*ir.Module) bool

// has is the trigger of a module in which each test holds for some instruction.
func has(tests ...func(*ir.Instr) bool) trigger {
	return func(m *ir.Module) bool {
	next:
		for _, test := range tests {
			for in := range m.All() {
				if test(in) {
					continue next
				}
			}
			return false
		}
		return true
	}
}

var faultyRules = []faultyRule{
	// These turn !(x < y) into x >= y, which is wrong for a NaN. The "safe" ones take a cbuffer to hold none.
	{"NOT BLT => BGE", has(ordersFloats)},
	{"NOT BGE => BLT", has(ordersFloats)},
	{"NOT BLT => BGE (safe)", has(ordersFloats)},
	{"NOT BGE => BLT (safe)", has(ordersFloats)},

	// It confuses signed and unsigned ranges, and so makes x <= 94u of int(x) <= 2 || x <= 94u.
	{"use flow control and logical conditions to tighten ranges", has(comparesIntegers)},

	// These take the range of a signed minimum for an unsigned one, and so make true of uint(min(n - 1, 252)) < uint(n).
	{"bult int_range", has(ordersSignedExtremum)},
	{"buge int_range", has(ordersSignedExtremum)},

	// It takes a dividend whose top bit is set for negative. HighDividends handles constant divisors.
	{"udiv int_range", has(dividesByVariable)},

	// These crash or lose an operand when both sides of the OR are the same.
	{"(A & B) | (A & C) => (A & (B | C))", has(isAnd, isOr)},
	{"(B & A) | (A & C) => (A & (B | C))", has(isAnd, isOr)},
	{"(a & b) | (a & c) -> and(a, b | c)", has(isAnd, isOr)},

	// It makes a < b of -a < -b, for ints. It finds negations in products and differences too.
	{"binary expression with negative symmetry reduction", has(ordersTwoInts)},

	// This one is right, but lets all() join its lanes wrongly, as PairedCompares says.
	{"bine(b,0) -> b", has(comparesLaneWithItself)},

	// This one is right too, but would undo TableLoads and WrappedCompares.
	{"replace bitwise double-complement with move", has(complementsTwice)},

	// It takes a counter for a bad index in iterations that never run, and tries to unroll the loop (X3531).
	// What is left to check is kept in range by DeadFaults.
	{"Conservative correctness checking", has(indexesVariable)},

	// With it, an element that both arms of a branch give the same value is set in only one.
	{"Try to match temp array loads to their original store", has(storesToArray)},

	// After it, a variable that a loop may clear is taken to keep its first value, and an array gives invalid bytecode (X8000).
	{"movc(bool,x,0) -> and(bool,x)", has(isLoop)},

	// It can fail on two exits of a loop that come to test the same ("unread predicate").
	{"if(x){...} if(x){...} -> if(x) {... ...}", has(isLoop)},
}

func ordersFloats(in *ir.Instr) bool { return in.Op.IsOrdering() && in.Args[0].Type.IsFloat() }

func comparesIntegers(in *ir.Instr) bool { return in.Op.IsComparison() && in.Args[0].Type.IsInteger() }

func comparesLaneWithItself(in *ir.Instr) bool {
	if !in.Op.IsComparison() || in.Type.IsScalar() {
		return false
	}
	x, y := in.Args[0], in.Args[1]
	built := func(v *ir.Instr) bool { return v.Op == ir.OpConstruct || v.Op == ir.OpSplat || v.Op == ir.OpSwizzle }
	return built(x) && built(y) && slices.ContainsFunc(x.Args, func(part *ir.Instr) bool { return !part.IsConst() && slices.Contains(y.Args, part) })
}

func ordersTwoInts(in *ir.Instr) bool {
	return in.Op.IsOrdering() && in.Args[0].Type.Scalar() == ir.Int && !in.Args[1].IsConst()
}

func ordersSignedExtremum(in *ir.Instr) bool {
	return in.Op.IsOrdering() && in.Args[0].Type.Scalar() == ir.Uint && slices.ContainsFunc(in.Args, func(x *ir.Instr) bool {
		return x.Op == ir.OpBitcast && (x.Args[0].Intrinsic == intrinsic.SMin || x.Args[0].Intrinsic == intrinsic.SMax)
	})
}

func dividesByVariable(in *ir.Instr) bool {
	return in.Op == ir.OpDiv && in.Type.Scalar() == ir.Uint && !in.Args[1].IsConst()
}

func complementsTwice(in *ir.Instr) bool { return in.Op == ir.OpNot && in.Args[0].Op == ir.OpNot }

func indexesVariable(in *ir.Instr) bool {
	return !ir.AllConst(in.Path()) && !in.Var.Raw
}

func storesToArray(in *ir.Instr) bool {
	return in.Op == ir.OpStore && in.Var.IsPrivate() && in.Var.Type.HoldsArray()
}

func isAnd(in *ir.Instr) bool { return in.Op == ir.OpAnd }

func isOr(in *ir.Instr) bool { return in.Op == ir.OpOr }

func isLoop(in *ir.Instr) bool { return in.Op == ir.OpLoop }

// disabledRules returns the pragmas for the rules that may apply to m.
func disabledRules(m *ir.Module) (lines []string) {
	for _, rule := range slices.Concat(faultyRules, bitfieldRules) {
		if rule.applies(m) {
			lines = append(lines, `#pragma ruledisable "`+rule.name+`"`)
		}
	}
	if lines == nil {
		return nil
	}
	return slices.Concat([]string{"#ifndef __HLSL_VERSION // turn off what FXC gets wrong", "#pragma warning(disable : 3564)"}, lines, []string{"#endif"})
}
