package asset

import (
	"fmt"
	"sync/atomic"
)

// Without these, a small archive of large, plain files could take any memory and any time.
const (
	maxMemory = 1 << 30  // of the assets that a Library has loaded, whether it or OpenGL holds them
	maxCopies = 1 << 30  // of the normal maps that Glossy copies; past it, maps stay apart
	maxWork   = 16 << 30 // of the files that it reads and the pictures that it computes
)

// budget counts bytes against a limit.
type budget struct {
	what  string
	limit int64
	used  atomic.Int64
}

// check fails once the limit is reached.
func (b *budget) check() error {
	if b.used.Load() >= b.limit {
		return fmt.Errorf("%s have reached the limit of %d GiB", b.what, b.limit>>30)
	}
	return nil
}

func (b *budget) spend(bytes int) { b.used.Add(int64(bytes)) }

// ReadFile returns the whole of a game file. If there is none the error matches fs.ErrNotExist.
func (l *Library) ReadFile(name string) ([]byte, error) {
	if err := l.work.check(); err != nil {
		return nil, err
	}
	data, err := l.Path.ReadFile(name)
	l.work.spend(len(data))
	return data, err
}

// readWithinBudget reads a file whose contents are going to be kept.
func (l *Library) readWithinBudget(name string) ([]byte, error) {
	if err := l.memory.check(); err != nil {
		return nil, err
	}
	return l.ReadFile(name)
}
