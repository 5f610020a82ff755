package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/game"
	"github.com/rdemo/rdemo/internal/wire"
	"github.com/rdemo/rdemo/replay"
)

// A take is one demo being recorded. It is written under its own name from the start, so that a
// crash leaves all but the last moment of it.
type take struct {
	name     string
	w        io.Writer
	file     *os.File // nil for standard output
	recorder *replay.Recorder
	frames   int64
}

// Write names the take in its errors.
func (t *take) Write(p []byte) (int, error) {
	n, err := t.w.Write(p)
	return n, cli.WriteError(t.name, err)
}

// beginTake starts to record the game: to the named file, or to the next free demoNNN.demo.
func (s *session) beginTake(name string) (t *take, err error) {
	t = &take{name: name, w: s.cmd.OutOrStdout()}
	switch name {
	case cli.Stdio:
	case "":
		t.file, err = createNumbered("demo", ".demo")
	default:
		t.file, err = createInPlace(name, s.flags.force)
	}
	if err != nil {
		return nil, err
	}
	if t.file != nil {
		t.name, t.w = t.file.Name(), t.file
	}
	h := s.header
	options := replay.RecordOptions{
		Compression: h.Compression, Dialect: h.Dialect, Writer: h.Writer, Notes: h.Notes, Repeatable: true,
	}
	if s.flags.pack {
		options.Assets = s.lib
	}
	render, sound := s.game.Worlds()
	if t.recorder, err = replay.NewRecorder(t, render, sound, options); err != nil {
		return nil, cmp.Or(err, t.closeFile())
	}
	wire.Inside(t.recorder)(playingIn(s.lib))
	return t, nil
}

func (t *take) closeFile() error {
	if t.file == nil {
		return nil
	}
	return cli.WriteError(t.name, t.file.Close())
}

// endTake completes the demo, and says what it holds.
func (s *session) endTake(t *take) error {
	if err := cmp.Or(t.recorder.Close(), t.closeFile()); err != nil {
		return err
	}
	results, err := cli.Results(s.cmd, s.flags.output, s.flags.save)
	if err == nil {
		fmt.Fprintf(results, "%s: %s, %.1f seconds\n", t.name, cli.Plural(int(t.frames), "frame"), float64(t.frames)/game.FrameRate)
	}
	return err
}

func createInPlace(name string, overwrite bool) (*os.File, error) {
	mode := os.O_EXCL
	if info, err := os.Stat(name); overwrite || err == nil && !info.Mode().IsRegular() {
		mode = os.O_TRUNC
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, cli.ExistsError(name)
	}
	return f, cli.WriteError(name, err)
}

// createNumbered creates the first file such as demo000.demo that does not exist.
func createNumbered(prefix, extension string) (*os.File, error) {
	for n := 0; ; n++ {
		name := fmt.Sprintf("%s%03d%s", prefix, n, extension)
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return f, cli.WriteError(name, err)
		}
	}
}

// sameFile reports whether two names, which may be empty or not exist yet, mean one file.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return first.Mode().IsRegular() && os.SameFile(first, second)
	}
	return cli.SamePath(a, b)
}
