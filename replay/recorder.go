package replay

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"sync/atomic"
	"time"

	"github.com/rdemo/rdemo/demofile"
	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/guard"
	"github.com/rdemo/rdemo/internal/inventory"
	"github.com/rdemo/rdemo/internal/stream"
	"github.com/rdemo/rdemo/internal/wire"
	"github.com/rdemo/rdemo/renderworld"
	"github.com/rdemo/rdemo/soundworld"
)

// What a crash loses is the frames in the queue, and what the file's writer
// holds back, which is half a second by the demo's clock or by the wall's.
const (
	queuedFrames  = 8
	flushInterval = time.Second / 2
)

// RecordOptions say what a [Recorder] writes. The zero value gives a native demo.
type RecordOptions struct {
	// Compression is [demofile.Zstd] by default, and any other gives a classic
	// demo. Sounds that are playing when a classic one starts begin again.
	Compression demofile.Compression
	// Dialect is the engine that a classic demo is for, by default [demofile.Dhewm3].
	Dialect demofile.Dialect
	// Writer names the program, and Notes are free text. Only a native demo
	// keeps them.
	Writer, Notes string
	// Repeatable makes the same calls always give the same bytes. The file is
	// then flushed only by the demo's clock, so a game that hangs and is killed
	// loses its last half second.
	Repeatable bool
	// Assets is a game folder. If it is set, the files in it that the demo uses
	// are packed into the demo, which must be native, when it is closed.
	Assets fs.FS
}

// A Recorder writes what is done to two worlds as a demo. Calls on the worlds
// only copy their arguments to a queue; a goroutine compresses and writes. If
// that falls several frames behind, the end of a frame waits for it.
//
// Use a Recorder on the goroutine that uses its worlds.
type Recorder struct {
	port
	worlds   *stream.Worlds
	splice   *stream.Splice
	codec    wire.Codec
	frame    []byte // the commands of the frame under way
	reported bool   // the failure has been returned from the end of a frame
	closed   bool

	full, empty chan []byte
	done        chan struct{}
	failure     atomic.Pointer[error]

	// These belong to the goroutine until done is closed.
	writer *stream.Writer
	assets fs.FS
	needs  *inventory.Inventory
}

// port lets this module's game tell a classic demo which samples its sounds have
// reached. Call it before the first frame ends. What it is given runs on the
// recorder's goroutine, with a copy of the world.
type port = wire.Port[func(stream.Playing)]

// NewRecorder starts a demo on w with all that the worlds hold, and records
// every call on them from then on. It may be called at any moment, also within
// a frame. The sound world may be nil. A world takes one recorder at a time.
//
// It fails if the render world is nil, if a world is being recorded already, if
// a classic demo is to hold assets, or if [demofile.NewWriter] refuses the
// options. Failures to write come later, from [Recorder.Err].
func NewRecorder(w io.Writer, render *renderworld.World, sound *soundworld.World, opts RecordOptions) (*Recorder, error) {
	r, err := attach(w, render, sound, opts)
	if err == nil {
		go r.run(opts.Repeatable)
	}
	return r, err
}

func attach(w io.Writer, render *renderworld.World, sound *soundworld.World, opts RecordOptions) (*Recorder, error) {
	switch {
	case render == nil:
		return nil, errors.New("a recorder needs a render world")
	case opts.Assets != nil && cmp.Or(opts.Compression, demofile.Zstd) != demofile.Zstd:
		return nil, errors.New("only a native demo can hold assets")
	}
	writer, err := stream.NewWriter(w, demofile.Header{
		Compression: opts.Compression, Dialect: opts.Dialect, Writer: cmp.Or(opts.Writer, "rdemo"), Notes: opts.Notes,
	})
	if err != nil {
		return nil, err
	}
	r := &Recorder{
		worlds: stream.NewWorlds(render, sound), writer: writer, assets: opts.Assets, needs: inventory.New(),
		full: make(chan []byte, queuedFrames+1), empty: make(chan []byte, queuedFrames+1), done: make(chan struct{}),
	}
	r.port = wire.NewPort(func(playing stream.Playing) { writer.Playing = playing })
	r.splice = stream.NewSplice(r.worlds, r.queue)
	if err := r.splice.Join(); err != nil {
		return nil, err
	}
	if !r.worlds.Observe(r.splice.Write) {
		return nil, errors.New("the world is being recorded already")
	}
	for range queuedFrames {
		r.empty <- nil
	}
	return r, nil
}

// queue is the caller's share of the work.
func (r *Recorder) queue(cmd wire.Command) (err error) {
	r.frame, err = r.codec.Append(r.frame, cmd)
	if _, ends := cmd.(*wire.FrameEnd); !ends || err != nil {
		return err
	}
	r.full <- r.frame
	r.frame = (<-r.empty)[:0]
	if !r.reported {
		err = r.Err()
		r.reported = err != nil
	}
	return err
}

// Err returns the error that has stopped the recording, such as a full disk, or
// nil. The frames that were written before it can be played. The worlds go on
// working.
func (r *Recorder) Err() error {
	if err := r.failure.Load(); err != nil {
		return *err
	}
	return nil
}

// Close detaches from the worlds, completes the demo and returns [Recorder.Err].
// That includes a failure to pack the assets, after which the demo is whole
// without them. It leaves the underlying writer open.
func (r *Recorder) Close() error {
	if !r.closed {
		r.closed = true
		r.worlds.Observe(nil)
		r.full <- r.frame
		close(r.full)
		<-r.done
	}
	return r.Err()
}

func (r *Recorder) run(repeatable bool) {
	defer close(r.done)
	if err := r.write(repeatable); err != nil {
		r.failure.Store(&err)
	}
	for frame := range r.full {
		r.empty <- frame
	}
}

func (r *Recorder) write(repeatable bool) (err error) {
	defer guard.Recover(&err)
	var codec wire.Codec
	table, put := stream.NewTable(), r.put
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	if repeatable {
		ticker.Stop()
	}
	for err == nil {
		select {
		case frame, open := <-r.full:
			if !open {
				return r.finish()
			}
			func() {
				defer func() { r.empty <- frame }() // even on a panic, or the game would hang
				err = table.Each(&codec, frame, put)
			}()
		case <-ticker.C:
			if r.writer.Frames() > 0 {
				err = r.writer.Flush()
			}
		}
	}
	return err
}

func (r *Recorder) put(cmd wire.Command) error {
	if r.assets != nil {
		r.needs.Add(cmd)
	}
	return r.writer.Write(cmd)
}

// finish completes the demo even if its assets cannot be packed.
func (r *Recorder) finish() error {
	err := r.writer.Write(stream.Finished{})
	if err == nil && r.assets != nil {
		err = r.pack()
	}
	return cmp.Or(err, r.writer.Close())
}

// pack leaves out what the folder lacks, which a player may find elsewhere.
func (r *Recorder) pack() (err error) {
	lib, isOpen := r.assets.(*asset.Library) // as this module's own game passes
	if !isOpen {
		if lib, err = asset.Open(asset.Options{Packed: r.assets, Warn: func(string) {}}); err != nil {
			return err
		}
		defer lib.Close() //nolint:errcheck // it was only read
	}
	set, err := r.needs.Collect(lib)
	if err != nil {
		return err
	}
	return r.writer.Pack(set, set.Files)
}
