package demofile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"time"
)

// maxText limits the writer's name and the notes of a header.
const maxText = 1 << 20

// A Writer stores a payload. Once a method has failed, all return that error.
type Writer struct {
	out    output
	header Header
	native *nativeWriter // nil for a classic file
	format interface {
		write([]byte)
		flush()
		close()
	}
}

// An output counts what it writes, and stops at the first error.
type output struct {
	w    io.Writer
	size int64
	err  error
}

func (o *output) write(p []byte) {
	if o.size += int64(len(p)); o.err == nil && len(p) > 0 {
		_, o.err = o.w.Write(p)
	}
}

func (o *output) fail(err error) { o.err = cmp.Or(o.err, err) }

// NewWriter starts a demo on w.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	h.Compression, h.Dialect, h.Version = cmp.Or(h.Compression, Zstd), cmp.Or(h.Dialect, Dhewm3), 0
	_, hasMagic := engineOf[h.Dialect]
	dw := &Writer{out: output{w: w}, header: h}
	switch {
	case !hasMagic && h.Dialect != Legacy && (h.Dialect != BFG || h.Compression != Zstd):
		return nil, fmt.Errorf("cannot write the dialect %q", h.Dialect)
	case len(h.Writer)+len(h.Notes) > maxText:
		return nil, fmt.Errorf("the notes are past the limit of %d MiB", maxText>>20)
	case h.Compression == Zstd:
		var err error
		if dw.native, err = newNativeWriter(&dw.out, h); err != nil {
			return nil, err
		}
		dw.format, dw.header.Version = dw.native, nativeVersion
	case !slices.Contains(classicIDs, h.Compression):
		return nil, fmt.Errorf("unknown compression %q", h.Compression)
	case h.Dialect == Legacy && h.Compression != None:
		return nil, errors.New("the legacy dialect has no magic, and so cannot be compressed")
	default:
		dw.format = newClassicWriter(&dw.out, h)
	}
	return dw, nil
}

// Header returns the header that the writer was given, with its defaults.
func (w *Writer) Header() Header { return w.header }

// Write adds to the payload.
func (w *Writer) Write(p []byte) (int, error) {
	if w.out.err != nil {
		return 0, w.out.err
	}
	w.format.write(p)
	return len(p), w.out.err
}

// EndFrame notes that the payload has reached the end of a frame that lasts
// for d. It reports whether [Writer.Keyframe] should come next, which is never
// so in a classic file.
func (w *Writer) EndFrame(d time.Duration) (keyframeDue bool, err error) {
	keyframeDue = w.native != nil && w.native.endFrame(d)
	return keyframeDue, w.out.err
}

// Keyframe stores commands that rebuild the state between two frames.
func (w *Writer) Keyframe(commands []byte) error {
	if w.native == nil || len(commands) == 0 {
		return errors.New("a keyframe must have commands, and be in a native demo")
	}
	w.native.keyframe(commands)
	return w.out.err
}

// Pack embeds the named files in a native demo, in place of any packed before.
func (w *Writer) Pack(files fs.FS, names []string) error {
	if w.native == nil {
		return errors.New("only a native demo can hold assets")
	}
	pack, err := zipFiles(files, names)
	if err == nil {
		w.native.pack = pack
	}
	return cmp.Or(w.out.err, err)
}

// Flush writes out what is held back: all of it in a native demo, and all that
// its compression allows in a classic one.
func (w *Writer) Flush() error {
	w.format.flush()
	return w.out.err
}

// Close completes the demo. It leaves the underlying writer open.
func (w *Writer) Close() error {
	w.format.close()
	err := w.out.err
	w.out.fail(fs.ErrClosed)
	return err
}
