#include "go_asm.h"
#include "textflag.h"
#include "fast_amd64.h"

// COLUMN scales a column of the joint at AX by a lane of the weight in X1.
#define COLUMN(k, to) PSHUFD $(0x55*k), X1, to; MOVUPS (16*k)(R11)(AX*1), X4; MULPS X4, to

// func placeSSE(dst, own []Vertex, ends []uint32, weights []Weight, joints Skeleton) (lo, hi [4]float32)
TEXT ·placeSSE(SB), NOSPLIT, $0-152
	MOVQ dst_base+0(FP), DI
	MOVQ own_base+24(FP), SI
	MOVQ ends_base+48(FP), R8
	MOVQ ends_len+56(FP), CX
	MOVQ weights_base+72(FP), R9
	MOVQ joints_base+96(FP), R11
	SPLAT($0x7f7fffff, X10) // as geom.NoBounds
	SPLAT($0xff7fffff, X11)
	XORPS X12, X12
	XORL  BX, BX
	JMP   next

weight:
	MOVUPS (R9), X1
	MOVL   Weight_Joint(R9), AX
	SHLQ   $6, AX
	COLUMN(0, X2)
	COLUMN(1, X3)
	ADDPS  X3, X2
	COLUMN(2, X3)
	ADDPS  X3, X2
	COLUMN(3, X3)
	ADDPS  X3, X2
	ADDPS  X2, X0
	ADDQ   $Weight__size, R9
	INCL   BX

more:
	CMPL BX, (R8)
	JB   weight

	// Both are read first, since dst may be own.
	MOVQ   Vertex_ST(SI), AX
	MOVL   Vertex_Color(SI), DX
	MOVUPS X0, (DI)
	MOVQ   AX, Vertex_ST(DI)
	MOVUPS X12, Vertex_Normal(DI)
	MOVUPS X12, (Vertex_Normal+16)(DI)
	MOVSS  X12, (Vertex_Normal+32)(DI)
	MOVL   DX, Vertex_Color(DI)

	// In this order of operands, a NaN leaves the bounds as they were.
	MOVAPS X0, X1
	MINPS  X10, X0
	MAXPS  X11, X1
	MOVAPS X0, X10
	MOVAPS X1, X11
	ADDQ   $Vertex__size, DI
	ADDQ   $Vertex__size, SI
	ADDQ   $4, R8

next:
	XORPS  X0, X0
	DECQ   CX
	JGE    more
	MOVUPS X10, lo+120(FP)
	MOVUPS X11, hi+136(FP)
	RET
