#include "go_asm.h"
#include "textflag.h"
#include "fast_amd64.h"

#define ONE $0x3f800000
#define TINY $0x0da24260 // 1e-30, as in geom.Vec3.Unit

// PACK lays the vectors in X0, X1 and X2 end to end: four floats in X0, four in X1 and one in X2.
#define PACK \
	MOVAPS X1, X3; SHUFPS $0xa0, X0, X3; SHUFPS $0x24, X3, X0; \
	SHUFPS $0x49, X2, X1; MOVHLPS X2, X2

// ADD adds the packed frame to a vertex's.
#define ADD(v) \
	MOVUPS Vertex_Normal(v), X3; MOVUPS (Vertex_Normal+16)(v), X4; MOVSS (Vertex_Normal+32)(v), X5; \
	ADDPS X0, X3; ADDPS X1, X4; ADDSS X2, X5; \
	MOVUPS X3, Vertex_Normal(v); MOVUPS X4, (Vertex_Normal+16)(v); MOVSS X5, (Vertex_Normal+32)(v)

// func addFramesSSE(vertices []Vertex, indexes []uint32) (done int)
TEXT ·addFramesSSE(SB), NOSPLIT, $0-56
	MOVQ vertices_base+0(FP), DI
	MOVQ vertices_len+8(FP), DX
	MOVQ indexes_base+24(FP), SI
	MOVQ indexes_len+32(FP), CX
	SPLAT(ONE, X14)
	SPLAT(TINY, X13)
	SPLAT($0x80000000, X12)
	XORPS X11, X11

triangle:
	CMPQ CX, $3
	JLT  done
	VERTEX(0, R8)
	VERTEX(4, R9)
	VERTEX(8, R10)

	// X4 and X5 are the two edges, each with its change in s; X6 and X7 are their changes in t.
	MOVUPS (R8), X3
	MOVUPS (R9), X4
	MOVUPS (R10), X5
	SUBPS  X3, X4
	SUBPS  X3, X5
	MOVSS  (Vertex_ST+4)(R9), X6
	MOVSS  (Vertex_ST+4)(R10), X7
	SUBSS  (Vertex_ST+4)(R8), X6
	SUBSS  (Vertex_ST+4)(R8), X7
	PSHUFD $0, X6, X6
	PSHUFD $0, X7, X7
	PSHUFD $0xff, X4, X8
	PSHUFD $0xff, X5, X9

	NORMAL

	// X1 and X2 are the tangents. The last lane of X1 is the area in texture space.
	MOVAPS X4, X1
	MULPS  X7, X1
	MULPS  X5, X6
	SUBPS  X6, X1
	MOVAPS X5, X2
	MULPS  X8, X2
	MULPS  X4, X9
	SUBPS  X9, X2
	PSHUFD $0xff, X1, X3
	CMPPS  X11, X3, $1
	ANDPS  X12, X3
	XORPS  X3, X1
	XORPS  X3, X2

	// The three lengths are found side by side.
	MOVAPS   X0, X3
	MOVAPS   X0, X4
	UNPCKLPS X1, X3
	UNPCKHPS X1, X4
	MOVAPS   X3, X5
	SHUFPS   $0x04, X2, X3
	SHUFPS   $0x5e, X2, X5
	SHUFPS   $0xa4, X2, X4
	MULPS    X3, X3
	MULPS    X5, X5
	MULPS    X4, X4
	ADDPS    X5, X3
	ADDPS    X4, X3
	SQRTPS   X3, X3
	ADDPS    X13, X3
	MOVAPS   X14, X6
	DIVPS    X3, X6

	PACK
	PSHUFD $0x40, X6, X3
	PSHUFD $0xa5, X6, X4
	MOVHLPS X6, X6
	MULPS  X3, X0
	MULPS  X4, X1
	MULSS  X6, X2
	ADD(R8)
	ADD(R9)
	ADD(R10)

	ADDQ $12, SI
	SUBQ $3, CX
	JMP  triangle

done:
	MOVQ indexes_len+32(FP), AX
	SUBQ CX, AX
	MOVQ AX, done+48(FP)
	RET

// From here on a register holds one float of each of four vertices, so a vector is three of them.

// DOT sets X9 to a dot product. It uses X10.
#define DOT(x, y, z, u, v, w) \
	MOVAPS x, X9; MULPS u, X9; MOVAPS y, X10; MULPS v, X10; ADDPS X10, X9; MOVAPS z, X10; MULPS w, X10; ADDPS X10, X9

// UNIT scales a vector to length 1.
#define UNIT(x, y, z) \
	DOT(x, y, z, x, y, z); SQRTPS X9, X9; ADDPS X13, X9; MOVAPS X14, X10; DIVPS X9, X10; MULPS X10, x; MULPS X10, y; MULPS X10, z

// SQUARE takes from a vector its part along the normal in X0 to X2, and makes it unit.
#define LESS(n, from) MOVAPS n, X10; MULPS X9, X10; SUBPS X10, from
#define SQUARE(x, y, z) DOT(x, y, z, X0, X1, X2); LESS(X0, x); LESS(X1, y); LESS(X2, z); UNIT(x, y, z)

// FRAME is float k of the frame of vertex i.
#define FRAME(i, k) (i*Vertex__size+Vertex_Normal+4*k)(DI)
#define LOAD(k, a, b, c, d) \
	MOVUPS FRAME(0, k), a; MOVUPS FRAME(1, k), b; MOVUPS FRAME(2, k), c; MOVUPS FRAME(3, k), d; TRANSPOSE(a, b, c, d)
#define STORE(k, a, b, c, d) \
	TRANSPOSE(a, b, c, d); MOVUPS a, FRAME(0, k); MOVUPS b, FRAME(1, k); MOVUPS c, FRAME(2, k); MOVUPS d, FRAME(3, k)
#define STORE_LAST(i) PSHUFD $i, X8, X9; MOVSS X9, FRAME(i, 8)

// func unitFramesSSE(vertices []Vertex)
TEXT ·unitFramesSSE(SB), NOSPLIT, $0-24
	MOVQ vertices_base+0(FP), DI
	MOVQ vertices_len+8(FP), CX
	SPLAT(ONE, X14)
	SPLAT(TINY, X13)
	JMP  next

four:
	LOAD(0, X0, X1, X2, X3)
	LOAD(4, X4, X5, X6, X7)
	MOVSS      FRAME(0, 8), X8
	MOVSS      FRAME(1, 8), X9
	MOVSS      FRAME(2, 8), X10
	MOVSS      FRAME(3, 8), X11
	PUNPCKLLQ  X9, X8
	PUNPCKLLQ  X11, X10
	PUNPCKLQDQ X10, X8
	UNIT(X0, X1, X2)
	SQUARE(X3, X4, X5)
	SQUARE(X6, X7, X8)
	STORE(0, X0, X1, X2, X3)
	STORE(4, X4, X5, X6, X7)
	STORE_LAST(0)
	STORE_LAST(1)
	STORE_LAST(2)
	STORE_LAST(3)
	ADDQ       $(4*Vertex__size), DI

next:
	SUBQ $4, CX
	JGE  four
	RET
