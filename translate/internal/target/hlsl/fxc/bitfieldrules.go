package fxc

import "github.com/shadergen/shadergen/translate/internal/ir"

// bitfieldRules are those of FXC's rules for making bfi, ubfe and ibfe that are wrong. Drivers find the same instructions.
var bitfieldRules = []faultyRule{
	// All that go by a known_…bitmask take for a mask what is only partly known. One makes 0 of (-128<<n & x) << 24,
	// and another drops the top bit of y from x&0x80000000 | y<<2.
	{"(a & n) << m : if( known_bfi_bitmask(a,n,m) ) -> bfi(bfi_bitwidth(a,n,m), m, n, 0i)", has(shiftsLeft)},
	{"(a & n) << m : if( known_bfi_bitmask(n,a,m) ) -> bfi(bfi_bitwidth(n,a,m), m, a, 0i)", has(shiftsLeft)},
	{"(a << m) & n : if( known_bfi_bitmask_postshift(n,a,m) ) -> bfi(bfi_bitwidth_postshift(n,a,m), m, a, 0i)", has(shiftsLeft)},
	{"((a << m) & n) | i : if( known_bfi_bitmask_postshift_ignore(n,a,m,i) ) -> bfi(bfi_bitwidth_postshift_ignore(n,a,m,i), m, a, 0i)", has(shiftsLeft, joins)},
	{"(a & n) | i << m : if( known_bfi_bitmask_ignore(a,n,i,m) ) -> bfi(bfi_bitwidth_ignore(a,n,i,m), m, n | i, 0i)", has(shiftsLeft, joins)},
	{"(a | (b << n)) : if(known_bfi_bitwidth_impmask(a, b, n)) -> bfi(get_bfi_bitwidth_impmask(a, b, n), n, b, a)", has(shiftsLeft, joins)},
	{"(a & n) | r : if( known_bfi_bitmask_noshift(n,a,r) && and_is_zero(n,r) ) -> bfi(bfi_bitwidth_noshift(n,a,r), 0i, a, r)", has(joins)},
	{"(n & a) | r : if( known_bfi_bitmask_noshift(n,a,r) && and_is_zero(n,r) ) -> bfi(bfi_bitwidth_noshift(n,a,r), 0i, a, r)", has(joins)},
	{"a | r : if( known_bfi_bitmask_noshift_impmask(a,r) && and_is_zero(a,r) ) -> bfi(bfi_bitwidth_noshift_impmask(a,r), 0i, a, r)", has(joins)},
	{"r | (a & n) : if( known_bfi_bitmask_noshift(n,a,r) && and_is_zero(n,r) ) -> bfi(bfi_bitwidth_noshift(n,a,r), 0i, a, r)", has(joins)},
	{"r | (n & a) : if( known_bfi_bitmask_noshift(n,a,r) && and_is_zero(n,r) ) -> bfi(bfi_bitwidth_noshift(n,a,r), 0i, a, r)", has(joins)},
	{"r | a : if( known_bfi_bitmask_noshift_impmask(a,r) && and_is_zero(a,r) ) -> bfi(bfi_bitwidth_noshift_impmask(a,r), 0i, a, r)", has(joins)},
	{"(a & n) >> m : if( known_ubfe_bitmask(a,n,m) ) -> ubfe(ubfe_bitwidth(a,n,m), m, n)", has(shiftsRight)},
	{"(a & n) >> m : if( known_ubfe_bitmask(n,a,m) ) -> ubfe(bitwidth(n,a,m), m, a)", has(shiftsRight)},
	{"(a >> m) & n : if( high_bit_clear(a & n) && known_ubfe_bitmask_nomaskshift(a,n,m) ) -> ubfe(ubfe_bitwidth_nomaskshift(a,n,m), m, n)", has(shiftsRight)},
	{"(a >> m) & n : if( known_ubfe_bitmask_nomaskshift(a,n,m) ) -> ubfe(ubfe_bitwidth_nomaskshift(a,n,m), m, n)", has(shiftsRight)},
	{"(int)(a & n) >> m : if( high_bit_clear(a & n) && known_ubfe_bitmask(a,n,m) ) -> ubfe(bitwidth(a,n,m), m, n)", has(shiftsSigned)},
	{"(int)(a & n) >> m : if( high_bit_clear(a & n) && known_ubfe_bitmask(n,a,m) ) -> ubfe(ubfe_bitwidth(n,a,m), m, a)", has(shiftsSigned)},

	// These take k&2 != 0 ? k|-2 : k to extend a sign, though k may have higher bits.
	{"movc(b & iv_pow2, b | -iv_pow2, b) -> ibfe(get_first_bit(iv_pow2), 0, b)", has(joins)},
	{"movc(b & iv_pow2, (b & m) | -iv_pow2, b) -> ibfe(get_first_bit(iv_pow2), 0, (b&m))", has(joins)},

	// It makes 0 of the sign of a short number, such as int16(x) >> 16.
	{"ibfe(w, o, a) >> s : if( o + s < 32 && w >= s ) -> ibfe(w - s, o + s, a)", has(shiftsSigned)},

	// It keeps the width of a field that is shifted, and so takes in the bits above it.
	{"ubfe(w, o, a) >> s -> ubfe(w, o + s, a)", has(shiftsUnsigned)},

	// These join two shifts into a field that reaches past the word, as in int8(x >> 25).
	{"ibfe(w, o, a >> s) : if( o + s < 32 ) -> ibfe(w, o + s, a)", has(shiftsSigned)},
	{"ibfe(w, o, (a >> s) & m) : if( o + s < 32 ) -> ibfe(w, o + s, a & (m << s))", has(shiftsSigned)},
}

func joins(in *ir.Instr) bool { return in.Op == ir.OpOr && in.Type.IsInteger() }

func shiftsLeft(in *ir.Instr) bool {
	return in.Op == ir.OpShl || in.Op == ir.OpMul && in.Type.IsInteger()
}

func shiftsSigned(in *ir.Instr) bool { return in.Op == ir.OpShr && in.Type.Scalar() == ir.Int }

// shiftsUnsigned counts a division too, which FXC may turn into a shift.
func shiftsUnsigned(in *ir.Instr) bool {
	return (in.Op == ir.OpShr || in.Op == ir.OpDiv) && in.Type.Scalar() == ir.Uint && in.Args[0].Op != ir.OpLength
}

func shiftsRight(in *ir.Instr) bool { return shiftsSigned(in) || shiftsUnsigned(in) }
