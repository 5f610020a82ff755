package demofile

import (
	"io"
	"io/fs"
	"time"
)

// A payload larger than expansionGrace is taken for a compression bomb if it is
// also more than expansionLimit times the size of the file that holds it.
const (
	expansionLimit = 1000
	expansionGrace = 256 << 20
)

// A BlockKind says what a [Block] holds.
type BlockKind uint8

// A keyframe is commands that rebuild the state at its place, in one or more
// blocks. Whoever has read all that came before passes over it.
const (
	Commands      BlockKind = iota
	KeyframeStart           // the first block of a keyframe
	KeyframeMore            // a later one
)

// A Block is a piece of the payload. A command may span blocks.
type Block struct {
	Kind BlockKind
	// Data is never empty, and is valid until the reader is next used.
	Data []byte
	// Offset is that of Data in a classic payload, or of its chunk in a native file.
	Offset int64
	// Padding is the number of bytes at the end of Data that may be no part of
	// the payload, since Huffman coding leaves its length open. The payload ends
	// at the first command boundary among them.
	Padding int
	// AfterGap is set on a KeyframeStart that does not follow on from the block
	// read before it, because of damage or [Reader.Resume].
	AfterGap bool
}

// A Mark is a place at which reading can resume. The zero Mark is the start.
type Mark struct {
	// Frame and Time say how much of a native demo comes before the mark.
	Frame int
	Time  time.Duration

	position
	tree  *huffmanTree
	chunk int64
}

// A Reader reads the payload of a demo in blocks, in memory that does not grow
// with its length.
type Reader struct {
	header   Header
	native   *nativeReader // nil for a classic file
	produced int64
	blocks   interface {
		next() (Block, error)
		consumed() int64
		mark() Mark
		resume(Mark)
	}
}

// NewReader opens the demo in the first size bytes of r. A file with no magic
// is taken for an uncompressed payload if it starts like one.
func NewReader(r io.ReaderAt, size int64) (*Reader, error) {
	file := io.NewSectionReader(r, 0, size)
	start := make([]byte, min(max(size, 0), sniffSize))
	if err := readFull(file, start, 0); err != nil {
		return nil, err
	}
	header, body, err := sniff(start)
	if err != nil {
		return nil, err
	}
	if header.Compression != Zstd {
		return &Reader{header: header, blocks: newClassicReader(file, body, header.Compression)}, nil
	}
	native, header, err := newNativeReader(file)
	if err != nil {
		return nil, err
	}
	return &Reader{header: header, native: native, blocks: native}, nil
}

// Header returns what the start of the file says. In a classic file the
// commands have the last word on the dialect: Doom3 here may be Doom3V1.
func (r *Reader) Header() Header { return r.header }

// Next returns the next block, or [io.EOF] at the proper end of the file.
//
// After [ErrCorrupt] in a native file it may be called again. It then goes on
// with the next keyframe, or with the next block if the damage held none.
func (r *Reader) Next() (Block, error) {
	b, err := r.blocks.next()
	if r.produced += int64(len(b.Data)); r.produced > max(expansionGrace, expansionLimit*r.blocks.consumed()) {
		return Block{}, fault(ErrUnsupported, b.Offset, "the data expands past the limit of %d times its size", expansionLimit)
	}
	return b, err
}

// Missed reports whether the faults met so far in a native file have cost any
// of the payload that it holds. A missing or damaged index has not.
func (r *Reader) Missed() bool { return r.native != nil && r.native.missed }

// Mark returns the place of the last block read. In a native file, reading can
// resume only at the mark of a KeyframeStart.
func (r *Reader) Mark() Mark { return r.blocks.mark() }

// Resume makes the block at a mark of this file the next to be read.
func (r *Reader) Resume(m Mark) {
	r.produced = 0
	r.blocks.resume(m)
}

// Keyframes returns the marks of a native file's keyframes, in order. It reads
// the index, or scans the file if that is missing.
func (r *Reader) Keyframes() ([]Mark, error) {
	if r.native == nil {
		return nil, nil
	}
	index, err := r.native.index()
	return index.keyframes, err
}

// Assets returns the files packed in a native demo, or nil if there are none.
func (r *Reader) Assets() (fs.FS, error) {
	if r.native == nil {
		return nil, nil
	}
	return r.native.assets()
}
