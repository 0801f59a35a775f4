package hlsl

import (
	"slices"

	"github.com/shadergen/shadergen/translate/internal/ir"
)

// A faultyRule is a step of FXC's optimizer that a shader turns off with
// "#pragma ruledisable". The names are those in d3dcompiler_47.dll, and FXC
// passes over one that it does not know, so only a test can tell that each is right.
type faultyRule struct {
	name    string
	invites func(*ir.Instr) bool
}

var faultyRules = []faultyRule{
	// These turn !(x < y) into x >= y, which is wrong for a NaN. The "safe" ones take a cbuffer to hold none.
	{"NOT BLT => BGE", ordersFloats},
	{"NOT BGE => BLT", ordersFloats},
	{"NOT BLT => BGE (safe)", ordersFloats},
	{"NOT BGE => BLT (safe)", ordersFloats},

	// It confuses signed and unsigned ranges, and so makes x <= 94u of int(x) <= 2 || x <= 94u.
	{"use flow control and logical conditions to tighten ranges", comparesIntegers},

	// It takes for a mask what is only partly known, and so makes 0 of (-128 << n & x) << 24.
	{"(a & n) << m : if( known_bfi_bitmask(a,n,m) ) -> bfi(bfi_bitwidth(a,n,m), m, n, 0i)", shiftsLeft},

	// It makes 0 of the sign of a short number, such as int16(x) >> 16.
	{"ibfe(w, o, a) >> s : if( o + s < 32 && w >= s ) -> ibfe(w - s, o + s, a)", shiftsSigned},

	// It keeps the width of a field that is shifted, and so takes in the bits above it.
	{"ubfe(w, o, a) >> s -> ubfe(w, o + s, a)", shiftsUnsigned},

	// It makes a < b of -a < -b, for ints. It finds negations in products and differences too.
	{"binary expression with negative symmetry reduction", ordersTwoInts},

	// This one is right, but lets all() join its lanes wrongly, as pass.PairedCompares says.
	{"bine(b,0) -> b", comparesLaneWithItself},

	// This one is right too, but would undo pass.TableLoads and pass.WrappedCompares.
	{"replace bitwise double-complement with move", complementsTwice},

	// It takes a counter for a bad index in passes that never run, and tries to unroll the loop (X3531).
	// What is left to check is kept in range by pass.DeadFaults.
	{"Conservative correctness checking", indexesVariable},

	// With it, an element that both arms of a branch give the same value is set in only one.
	{"Try to match temp array loads to their original store", storesToArray},

	// After it, a variable that a loop may clear is taken to keep its first value, and an array gives invalid bytecode (X8000).
	{"movc(bool,x,0) -> and(bool,x)", isLoop},

	// It can fail on two exits of a loop that come to test the same ("unread predicate").
	{"if(x){...} if(x){...} -> if(x) {... ...}", isLoop},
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

func shiftsLeft(in *ir.Instr) bool {
	return in.Op == ir.OpShl || in.Op == ir.OpMul && in.Type.IsInteger()
}

func shiftsSigned(in *ir.Instr) bool { return in.Op == ir.OpShr && in.Type.Scalar() == ir.Int }

// shiftsUnsigned counts a division too, which FXC may turn into a shift.
func shiftsUnsigned(in *ir.Instr) bool {
	return (in.Op == ir.OpShr || in.Op == ir.OpDiv) && in.Type.Scalar() == ir.Uint && in.Args[0].Op != ir.OpLength
}

func complementsTwice(in *ir.Instr) bool { return in.Op == ir.OpNot && in.Args[0].Op == ir.OpNot }

func indexesVariable(in *ir.Instr) bool {
	return !ir.AllConst(in.Path()) && !in.Var.Raw
}

func storesToArray(in *ir.Instr) bool {
	return in.Op == ir.OpStore && in.Var.IsPrivate() && in.Var.Type.HoldsArray()
}

func isLoop(in *ir.Instr) bool { return in.Op == ir.OpLoop }

// disabledRules returns the pragmas for the rules that m invites.
func disabledRules(m *ir.Module) (lines []string) {
	for _, rule := range faultyRules {
		for in := range m.All() {
			if rule.invites(in) {
				lines = append(lines, `#pragma ruledisable "`+rule.name+`"`)
				break
			}
		}
	}
	if lines == nil {
		return nil
	}
	return slices.Concat([]string{"#ifndef __HLSL_VERSION // turn off what FXC gets wrong", "#pragma warning(disable : 3564)"}, lines, []string{"#endif"})
}
