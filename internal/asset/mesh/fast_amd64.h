// A vertex's position is followed by its s and t, and its normal by both tangents and the colour.
// So four floats can be loaded from any of its vectors, and the nine of its frame lie together.

#define SPLAT(bits, to) MOVL bits, AX; MOVD AX, to; PSHUFD $0, to, to

// VERTEX turns the index at an offset from SI into the address of one of the DX vertices at DI.
#define VERTEX(offset, to) MOVL offset(SI), to; CMPQ to, DX; JAE done; IMUL3Q $Vertex__size, to, to; ADDQ DI, to

// NORMAL sets X0 to the cross product of X5 and X4. It uses X3.
#define NORMAL \
	PSHUFD $0xc9, X4, X0; PSHUFD $0xc9, X5, X3; MULPS X5, X0; MULPS X4, X3; SUBPS X3, X0; PSHUFD $0xc9, X0, X0

// TRANSPOSE exchanges the rows and columns of four registers. It uses X9 and X10.
#define TRANSPOSE(a, b, c, d) \
	MOVAPS a, X9; PUNPCKLLQ b, a; PUNPCKHLQ b, X9; MOVAPS c, X10; PUNPCKLLQ d, X10; PUNPCKHLQ d, c; \
	MOVAPS a, b; PUNPCKLQDQ X10, a; PUNPCKHQDQ X10, b; MOVAPS X9, d; PUNPCKLQDQ c, X9; PUNPCKHQDQ c, d; MOVAPS X9, c
