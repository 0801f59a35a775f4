//go:build !portable

#include "textflag.h"

TEXT ·mix(SB), NOSPLIT, $0-12
	MOVL  x+0(FP), AX
	IMULL $3, AX
	ADDL  y+4(FP), AX
	ROLL  $1, AX
	MOVL  AX, ret+8(FP)
	RET
