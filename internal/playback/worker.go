package playback

import (
	"errors"
	"slices"
)

type request struct {
	frame int
	exact bool // go back for the captures that the frame shows
}

var errStopped = errors.New("the loop was closed")

// buildFunc fills f with frame n.
type buildFunc func(f *Frame, n int) error

// worker is a loop's other goroutine, which answers its requests.
type worker struct {
	build    buildFunc
	loop     *Loop
	frame    *Frame // the one being filled
	captures *captures
}

func (l *Loop) serve(build buildFunc) {
	defer close(l.stopped)
	w := worker{build: build, loop: l, captures: &l.captures}
	for w.take() {
		select {
		case <-l.stop:
			return
		case r := <-l.requests:
			err := w.answer(r)
			if errors.Is(err, errStopped) {
				return
			}
			w.frame.extra, w.frame.err = false, err
			w.send()
		}
	}
}

// take waits for a frame to fill. It fails if the loop is closed first.
func (w *worker) take() bool {
	select {
	case w.frame = <-w.loop.free:
		w.frame.reset = false
		return true
	case <-w.loop.stop:
		return false
	}
}

func (w *worker) send() {
	select {
	case w.loop.ready <- w.frame:
	case <-w.loop.stop:
	}
}

// answer fills w.frame with the frame asked for, after sending the earlier
// ones that it depends on.
func (w *worker) answer(r request) error {
	if err := w.build(w.frame, r.frame); err != nil {
		return err
	}
	if !r.exact {
		w.captures.assume(r.frame - 1)
	}
	if w.captures.stale(w.frame.list.ReadsEarlier, r.frame-1) {
		if err := w.catchUp(r.frame); err != nil {
			return err
		}
	}
	w.captures.drawn(r.frame, w.frame.list.Captures)
	return nil
}

// catchUp sends the frames whose captures frame n shows, and builds n again.
func (w *worker) catchUp(n int) error {
	reads := slices.Clone(w.frame.list.ReadsEarlier)
	earlier, reset, err := w.captures.plan(n, reads, func(k int) (imageUse, error) {
		select {
		case <-w.loop.stop:
			return imageUse{}, errStopped
		default:
		}
		err := w.build(w.frame, k)
		return useOf(&w.frame.list), err
	})
	if err != nil {
		return err
	}
	for _, k := range append(earlier, n) {
		if err := w.build(w.frame, k); err != nil {
			return err
		}
		if w.frame.reset, reset = reset, false; w.frame.reset {
			*w.captures = newCaptures()
		}
		if k == n {
			break
		}
		w.frame.extra = true
		w.captures.drawn(k, w.frame.list.Captures)
		if w.send(); !w.take() {
			return errStopped
		}
	}
	w.captures.restored(reads, n-1)
	return nil
}
