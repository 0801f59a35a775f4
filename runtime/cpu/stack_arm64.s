//go:build gc

#include "go_asm.h"
#include "textflag.h"

// A frame pointer points to the caller's, and the return address follows that.
TEXT ·returnAddresses(SB), NOSPLIT|NOFRAME, $0-16
	MOVD pcs+0(FP), R0
	MOVD R29, R1
	MOVD $0, R2

next:
	CBZ  R1, done
	MOVD 8(R1), R3
	MOVD R3, (R0)(R2<<3)
	MOVD (R1), R1
	ADD  $1, R2
	CMP  $const_maxDepth, R2
	BLT  next

done:
	MOVD R2, ret+8(FP)
	RET
