package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/spf13/cobra"
)

// Stdio is the file name that stands for standard input or output.
const Stdio = "-"

// unfinished holds the temporary files that an interrupt must remove.
var unfinished sync.Map

// Output is a file that appears under its name only once it is whole. It is
// written beside that name and renamed by Commit. Standard output, devices and
// named pipes are written directly. Writes are not buffered.
type Output struct {
	name      string // as the user gave it
	target    string // name, with symbolic links followed
	overwrite bool
	w         io.Writer
	file      *os.File // nil for standard output, and once closed
	temporary string   // "" when writing directly, and once renamed
}

// Create starts an output; the name "-" is the command's stdout. Unless
// overwrite is set, it refuses a file that exists. Defer Discard, and call
// Commit on success.
func Create(cmd *cobra.Command, name string, overwrite bool) (*Output, error) {
	if name == Stdio {
		return &Output{name: name, w: cmd.OutOrStdout()}, nil
	}
	o := &Output{name: name, target: name, overwrite: overwrite}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		err = o.openTemporary(0o666)
	case info.IsDir():
		err = errors.New("it is a folder")
	case !info.Mode().IsRegular():
		o.file, err = os.OpenFile(name, os.O_WRONLY, 0)
	case !overwrite:
		return nil, ExistsError(name)
	default:
		if o.target, err = filepath.EvalSymlinks(name); err == nil {
			err = o.openTemporary(info.Mode().Perm())
		}
	}
	if err != nil {
		return nil, WriteError(name, err)
	}
	o.w = o.file
	return o, nil
}

func (o *Output) openTemporary(mode fs.FileMode) (err error) {
	// The name does not grow from the target's, which may be as long as names can be.
	name := filepath.Join(filepath.Dir(o.target), ".rdemo-"+rand.Text()[:12]+".part")
	if o.file, err = os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode); err != nil {
		return err
	}
	o.temporary = name
	unfinished.Store(name, nil)
	return nil
}

// Write implements io.Writer. Its errors name the output.
func (o *Output) Write(p []byte) (int, error) {
	n, err := o.w.Write(p)
	return n, WriteError(o.name, err)
}

// Seek implements io.Seeker. It fails on standard output and on pipes.
func (o *Output) Seek(offset int64, whence int) (int64, error) {
	if o.file == nil {
		return 0, WriteError("standard output", syscall.ESPIPE)
	}
	n, err := o.file.Seek(offset, whence)
	return n, WriteError(o.name, err)
}

// Path returns where the bytes are until Commit, so that another program can
// write them, or "" if the output is written directly.
func (o *Output) Path() string { return o.temporary }

// Commit gives the file its name.
func (o *Output) Commit() error {
	defer o.Discard()
	if o.file == nil {
		return nil
	}
	err := o.file.Close()
	o.file = nil
	if err != nil || o.temporary == "" {
		return WriteError(o.name, err)
	}
	if _, err := os.Stat(o.target); err == nil && !o.overwrite {
		return ExistsError(o.name)
	}
	return WriteError(o.name, os.Rename(o.temporary, o.target))
}

// Discard removes what was written. After Commit it does nothing.
func (o *Output) Discard() {
	if o.file != nil {
		_ = o.file.Close() // its contents are being thrown away
		o.file = nil
	}
	if o.temporary != "" {
		_ = os.Remove(o.temporary) // already gone if Commit renamed it
		unfinished.Delete(o.temporary)
		o.temporary = ""
	}
}

func discardUnfinished() {
	for name := range unfinished.Range {
		_ = os.Remove(name.(string)) // the process is ending
	}
}

// WriteFile creates an output, has write fill it, and commits it.
func WriteFile(cmd *cobra.Command, name string, overwrite bool, write func(io.Writer) error) error {
	out, err := Create(cmd, name, overwrite)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := write(out); err != nil {
		return err
	}
	return out.Commit()
}

// WriteInFolder is WriteFile, after making the file's folder if it is missing.
func WriteInFolder(cmd *cobra.Command, name string, overwrite bool, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return WriteError(name, err)
	}
	return WriteFile(cmd, name, overwrite, write)
}

// SamePath reports whether two names are one path, however it is spelled. Neither need exist.
func SamePath(a, b string) bool {
	a, errA := filepath.Abs(a)
	b, errB := filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}

// ExistsError is the refusal to overwrite the named file.
func ExistsError(name string) error {
	return fmt.Errorf("%s already exists; pass --force to overwrite it", name)
}

type writeError struct {
	name  string
	cause error
}

// WriteError words a failure to write the named output for the user, without
// the names of system calls and temporary files. It returns nil for nil.
func WriteError(name string, err error) error {
	if _, worded := errors.AsType[*writeError](err); worded || err == nil {
		return err
	}
	return &writeError{name, err}
}

func (e *writeError) Unwrap() error { return e.cause }

func (e *writeError) Error() string {
	reason := e.cause.Error()
	errno, isErrno := errors.AsType[syscall.Errno](e.cause)
	switch {
	case errors.Is(e.cause, syscall.EPIPE):
		reason = "the pipe was closed"
	case errors.Is(e.cause, syscall.ENOSPC):
		reason = "the disk is full (no space left on device)"
	case errors.Is(e.cause, fs.ErrNotExist):
		reason = "its folder does not exist"
	case isErrno:
		reason = errno.Error()
	}
	return "cannot write " + e.name + ": " + reason
}
