package demofile

import "math/bits"

// A huffmanTree is the adaptive code of the FGK algorithm. Nodes are stored by
// falling rank, so weights never rise with the index, and siblings are
// neighbours: the one of bit 1, then the one of bit 0.
type huffmanTree struct {
	weight [huffmanNodes]uint64
	// down is the index of an inner node's child of bit 0, or huffmanLeaf plus
	// a leaf's symbol.
	down   [huffmanNodes]uint16
	parent [huffmanNodes]uint16
	leaf   [huffmanEscape + 1]uint16 // by symbol; 0 until it has been seen
}

const (
	huffmanNodes  = 1024 // more than the 514 in use, so that a mask bounds an index
	huffmanMask   = huffmanNodes - 1
	huffmanRoot   = 1 // node 0 stands guard, with a weight that no other has
	huffmanLeaf   = huffmanNodes
	huffmanEscape = 256
)

func newHuffmanTree() *huffmanTree {
	t := new(huffmanTree)
	t.weight[0] = 1 << 63
	t.place(huffmanRoot, huffmanLeaf+huffmanEscape)
	return t
}

// place puts a leaf or a subtree at node n.
func (t *huffmanTree) place(n, down uint16) {
	if t.down[n] = down; down >= huffmanLeaf {
		t.leaf[down-huffmanLeaf] = n
	} else {
		t.parent[down], t.parent[down-1] = n, n
	}
}

// add splits the escape leaf to make one for a new byte.
func (t *huffmanTree) add(b byte) {
	n := t.leaf[huffmanEscape]
	t.place(n, n+2)
	t.place(n+1, huffmanLeaf+uint16(b))
	t.place(n+2, huffmanLeaf+huffmanEscape)
}

// count updates the path from a byte's leaf to the root.
func (t *huffmanTree) count(b byte) {
	for n := t.leaf[b]; n != 0; n = t.parent[n] {
		leader := n
		for t.weight[leader-1] == t.weight[n] {
			leader--
		}
		if leader != n && leader != t.parent[n] {
			mine, theirs := t.down[n], t.down[leader]
			t.place(n, theirs)
			t.place(leader, mine)
			n = leader
		}
		t.weight[n]++
	}
}

func (*huffmanTree) need() int { return 1 << 15 }

func (t *huffmanTree) decode(out []byte, in *bitSpan) ([]byte, int, string) {
	out = out[:0]
	// No code is anywhere near as long as the slack.
	out, ok := t.decodeUntil(out, in, in.end-8*slack)
	for ok && in.last && !in.atPadding() && in.pos < in.end {
		before := in.pos
		if out, ok = t.decodeUntil(out, in, in.pos+1); in.pos > in.end {
			in.pos, in.starved = before, true
			return out[:len(out)-1], 0, ""
		}
	}
	if in.starved = in.last; !ok {
		return out[:len(out)-1], 0, "a Huffman escape brings a byte that was seen before"
	}
	// The filling may be valid codes, and real codes may look like filling.
	certain, rest := len(out), *in
	for rest.last && rest.pos < rest.end {
		if out, ok = t.decodeUntil(out, &rest, rest.pos+1); !ok || rest.pos > rest.end {
			out = out[:len(out)-1]
			break
		}
	}
	return out, len(out) - certain, ""
}

// decodeUntil appends the bytes whose codes start before the bit stop. It
// reports false if the last of them is invalid.
func (t *huffmanTree) decodeUntil(out []byte, in *bitSpan, stop int) ([]byte, bool) {
	data, pos := in.data, in.pos
	for pos < stop {
		// Nodes seldom trade places, so weights are raised on the way down, and
		// put back if a tie shows that the full update is needed.
		n, tie := uint(huffmanRoot), false
		t.weight[n]++
		down := uint(t.down[n])
		for down < huffmanLeaf {
			n = (down - uint(data[pos>>3]>>(pos&7)&1)) & huffmanMask
			pos++
			weight := t.weight[n]
			if t.weight[(n-1)&huffmanMask] == weight {
				tie = true
			}
			t.weight[n] = weight + 1
			down = uint(t.down[n])
		}
		b, escaped := byte(down), down == huffmanLeaf+huffmanEscape
		if tie || escaped {
			for ; n != 0; n = uint(t.parent[n]) {
				t.weight[n]--
			}
			if escaped {
				b, pos = bits.Reverse8(byte(peek(data, pos))), pos+8
				if t.leaf[b] != 0 {
					in.pos = pos
					return append(out, b), false
				}
				t.add(b)
			}
			t.count(b)
		}
		out = append(out, b)
	}
	in.pos = pos
	return out, true
}

func (t *huffmanTree) write(w *bitWriter, p []byte) {
	for _, b := range p {
		if n := t.leaf[b]; n != 0 {
			t.putPath(w, n)
		} else {
			t.putPath(w, t.leaf[huffmanEscape])
			w.put(uint32(bits.Reverse8(b)), 8)
			t.add(b)
		}
		t.count(b)
	}
}

// putPath writes the way from the root to n. Children of bit 1 have even indexes.
func (t *huffmanTree) putPath(w *bitWriter, n uint16) {
	var code uint32
	var length uint
	for ; n != huffmanRoot && length < 32; n = t.parent[n] {
		code, length = code<<1|uint32(^n&1), length+1
	}
	if n != huffmanRoot {
		t.putPath(w, n)
	}
	w.put(code, length)
}

func (*huffmanTree) finish(*bitWriter) {}
