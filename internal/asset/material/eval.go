package material

import "github.com/rdemo/rdemo/internal/asset/table"

// Reg is an index into a material's registers, the slice that Eval fills. The zero Reg holds 0.
type Reg uint16

// Inputs is all that expressions can read.
type Inputs struct {
	Time    float32 // seconds
	Parms   [12]float32
	Globals [8]float32
	Sound   float32
}

type opcode uint8

const (
	opTime opcode = iota
	opSound
	opParm   // a is the index
	opGlobal // a is the index
	opTable
	opAdd
	opSub
	opMul
	opDiv
	opMod
	opGreater
	opGreaterEqual
	opLess
	opLessEqual
	opEqual
	opNotEqual
	opAnd
	opOr
)

type op struct {
	table     *table.Table
	a, b, dst Reg
	code      opcode
}

// NumRegisters returns the length of what Eval gives.
func (m *Material) NumRegisters() int { return len(m.registers) }

// Eval computes the registers into the memory of dst and returns them. It allocates only if dst
// has no capacity for NumRegisters. Callers can skip it when Constant is set.
func (m *Material) Eval(dst []float32, in *Inputs) []float32 {
	dst = append(dst[:0], m.registers...)
	for i := range m.ops {
		switch o := &m.ops[i]; o.code {
		case opTime:
			dst[o.dst] = in.Time
		case opSound:
			dst[o.dst] = in.Sound
		case opParm:
			dst[o.dst] = in.Parms[o.a]
		case opGlobal:
			dst[o.dst] = in.Globals[o.a]
		default:
			dst[o.dst] = o.apply(dst[o.a], dst[o.b])
		}
	}
	return dst
}

func (o *op) apply(a, b float32) float32 {
	var truth bool
	switch o.code {
	case opTable:
		return o.table.At(a)
	case opAdd:
		return a + b
	case opSub:
		return a - b
	case opMul:
		return a * b
	case opDiv:
		return a / b
	case opMod:
		if divisor := whole(b); divisor != 0 {
			return float32(whole(a) % divisor)
		}
		return 0
	case opGreater:
		truth = a > b
	case opGreaterEqual:
		truth = a >= b
	case opLess:
		truth = a < b
	case opLessEqual:
		truth = a <= b
	case opEqual:
		truth = a == b
	case opNotEqual:
		truth = a != b
	case opAnd:
		truth = a != 0 && b != 0
	case opOr:
		truth = a != 0 || b != 0
	}
	if truth {
		return 1
	}
	return 0
}

// whole truncates. What is out of range gives the same on every processor, which Go leaves open.
func whole(x float32) int32 {
	if x > -(1<<31) && x < 1<<31 {
		return int32(x)
	}
	return -1 << 31
}
