//go:build gc

#include "go_asm.h"
#include "textflag.h"

// A frame pointer points to the caller's, and the return address follows that.
TEXT ·returnAddresses(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ pcs+0(FP), DI
	MOVQ BP, SI
	XORQ CX, CX

next:
	TESTQ SI, SI
	JZ    done
	MOVQ  8(SI), AX
	MOVQ  AX, (DI)(CX*8)
	MOVQ  (SI), SI
	INCQ  CX
	CMPQ  CX, $const_maxDepth
	JLT   next

done:
	MOVQ CX, ret+8(FP)
	RET
