// Package ir is the compiler's intermediate representation: typed SSA values
// in structured control flow, with memory in named variables.
//
// # Values
//
// An [Instr] is both an operation and the value that it yields. A value may be
// used only after its definition, in the same [Block] or one nested in it, as
// in C. What must outlive its block goes through a [Var], so there are no phis.
// Constants, parameters and references belong to no block.
//
// Scalars are bool, 32-bit integers and floats. Go's 8- and 16-bit integers are
// kept sign- or zero-extended in 32 bits; a 64-bit integer is a vector of two
// words, low first; a complex number is a vector of two floats.
//
// # Memory
//
// There are no pointers. A load or store names a Var and a path of member
// indices. Two different Vars never overlap, except that a host may bind one
// buffer twice. A function reaches its caller's variable only through a [Ref]
// parameter, and no call passes one variable twice, so copying in and out is exact.
//
// # Meaning
//
// Operations mean what they do in Go: integers wrap, a long shift gives 0 or
// the sign, an out-of-range load gives some value and an out-of-range store is
// dropped. [Instr.Exact] and [Instr.Safe] record where a target's own
// instruction already gives that result; passes guard the rest.
//
// # Control
//
// If, Loop, Scope and Switch hold blocks. A block falls off its end unless its
// last instruction is a jump; a loop's body then repeats. Break leaves any
// enclosing Loop or Scope, and Continue repeats any enclosing Loop. Invocations
// that diverge within a construct reconverge after it, so no pass moves code
// from after a loop into it.
//
// # Text form
//
// [Module.String] writes it, and [Parse] reads it back, without positions.
//
//	stage compute 64 1 1                      // the default is compute 1 1 1
//	phase appends-proven                      // the milestones of its Phase, if any
//	type @Pair {a i32, b f32x3}
//	storage $out []@Pair writable             // with Go's layout, unless layout= gives another
//	input $id u32 builtin=local_index
//	func twice(%x i32, &$calls u32) i32 {     // a value parameter and a reference
//	  %0 i32 = add! %x, %x                    // "!" marks Exact
//	  return %0
//	}
//	func Main() {
//	  var $n u32
//	  %i u32 = load $id                       // a value's name is its Name, unless it is a number
//	  loop %0 {
//	    %1 i32 = call twice 21, &$n
//	    %2 f32 = fn.sqrt 2f
//	    store $out[%i?][0] %1                 // "?" marks an index that is not Safe
//	    break %0
//	  }
//	}
//
// Constants are true, 1, 1u, 1.5f, 1.5d, 1i64, 1u8, f32(0x7f800000), f32x2{1f, 2f} and, for zero, @Pair{}.
// Names that would clash get a suffix, as in $n.1.
//
// # Writing a pass
//
// [Module.Rewrite] rebuilds a function through a folding [Builder]. What a pass knows of
// each instruction goes in a [Side], or in its Note, as maps would take most of the time.
package ir
