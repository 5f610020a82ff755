#include "go_asm.h"
#include "textflag.h"
#include "fast_amd64.h"

// func planesSSE(planes []geom.Plane, vertices []Vertex, indexes []uint32) (done int)
TEXT ·planesSSE(SB), NOSPLIT, $0-80
	MOVQ planes_base+0(FP), R11
	MOVQ planes_len+8(FP), CX
	MOVQ vertices_base+24(FP), DI
	MOVQ vertices_len+32(FP), DX
	MOVQ indexes_base+48(FP), SI
	SPLAT($0x80000000, X12)
	XORL BX, BX
	JMP  next

triangle:
	VERTEX(0, R8)
	VERTEX(4, R9)
	VERTEX(8, R10)
	MOVUPS  (R8), X1
	MOVUPS  (R9), X4
	MOVUPS  (R10), X5
	SUBPS   X1, X4
	SUBPS   X1, X5
	NORMAL
	MULPS   X0, X1
	PSHUFD  $0x55, X1, X2
	PSHUFD  $0xaa, X1, X3
	ADDSS   X2, X1
	ADDSS   X3, X1
	XORPS   X12, X1
	MOVUPS  X0, (R11)
	MOVSS   X1, 12(R11)
	ADDQ    $16, R11
	ADDQ    $12, SI
	INCQ    BX

next:
	CMPQ BX, CX
	JLT  triangle

done:
	MOVQ BX, done+72(FP)
	RET

// func awaySSE(list []int32, marks []uint8, planes []geom.Plane, p geom.Vec3, table *[16]lanes) (n int)
TEXT ·awaySSE(SB), NOSPLIT, $0-104
	MOVQ list_base+0(FP), DI
	MOVQ marks_base+24(FP), R8
	MOVQ planes_base+48(FP), SI
	MOVQ planes_len+56(FP), CX
	MOVQ table+88(FP), R9
	SPLAT(p_X+72(FP), X4)
	SPLAT(p_Y+76(FP), X5)
	SPLAT(p_Z+80(FP), X6)
	SPLAT($4, X11)
	XORPS X12, X12
	PXOR  X13, X13 // the number of the first of the four
	XORL  BX, BX
	JMP   next

four:
	MOVUPS   (SI), X0
	MOVUPS   16(SI), X1
	MOVUPS   32(SI), X2
	MOVUPS   48(SI), X3
	TRANSPOSE(X0, X1, X2, X3)
	MULPS    X4, X0
	MULPS    X5, X1
	MULPS    X6, X2
	ADDPS    X1, X0
	ADDPS    X2, X0
	ADDPS    X3, X0
	CMPPS    X12, X0, $1
	MOVMSKPS X0, AX
	IMUL3Q   $lanes__size, AX, AX
	MOVOU    lanes_numbers(R9)(AX*1), X0
	MOVL     lanes_marks(R9)(AX*1), DX
	PADDL    X13, X0
	MOVOU    X0, (DI)(BX*4)
	MOVL     DX, (R8)
	ADDL     lanes_count(R9)(AX*1), BX
	PADDL    X11, X13
	ADDQ     $64, SI
	ADDQ     $4, R8

next:
	SUBQ $4, CX
	JGE  four
	MOVQ BX, n+96(FP)
	RET

// ACROSS reads the mark of the triangle across edge k of the triangle whose first edge is AX.
#define ACROSS(k, to) MOVL (4*k)(R8)(AX*4), to; INCL to; CMPQ to, R10; JAE done; MOVBLZX (R9)(to*1), to

// KEEP stores the edge in AX, and moves past it unless the mark is 1.
#define KEEP(mark) MOVL AX, (DI)(BX*4); XORL $1, mark; ADDL mark, BX

// func bordersAsm(list, triangles, neighbors []int32, marks []uint8) (n, done int)
TEXT ·bordersAsm(SB), NOSPLIT, $0-112
	MOVQ list_base+0(FP), DI
	MOVQ triangles_base+24(FP), SI
	MOVQ neighbors_base+48(FP), R8
	MOVQ neighbors_len+56(FP), R11
	MOVQ marks_base+72(FP), R9
	MOVQ marks_len+80(FP), R10
	SUBQ $3, R11
	XORL BX, BX
	XORL CX, CX
	JMP  next

triangle:
	MOVL (SI)(CX*4), AX
	LEAQ (AX)(AX*2), AX
	CMPQ AX, R11
	JGT  done
	ACROSS(0, DX)
	ACROSS(1, R12)
	ACROSS(2, R13)
	KEEP(DX)
	INCL AX
	KEEP(R12)
	INCL AX
	KEEP(R13)
	INCQ CX

next:
	CMPQ CX, triangles_len+32(FP)
	JLT  triangle

done:
	MOVQ BX, n+96(FP)
	MOVQ CX, done+104(FP)
	RET
