// Package playback is the one frame loop behind the benchmark, the player,
// capture, check and the live window. While one frame is drawn, the next is
// decoded and turned into a draw list on another goroutine.
package playback

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/framelist"
)

// Frame is a frame that is ready to be drawn. It is good until the next Wait.
type Frame struct {
	Index          int
	Time, Duration time.Duration // on the demo's clock
	Stats          draw.Stats

	// What the frame took to decode and to build.
	Decode, FrontEnd time.Duration

	loading time.Duration // spent on assets, besides those two
	list    draw.List
	reset   bool // put the captured images back as they began, before drawing
	extra   bool // not asked for: drawn only for what it captures
	err     error
}

// Loop draws a Source's frames on a Screen. Its methods belong to the
// goroutine that opened the Screen. The Source is used only between a Request
// and its Wait, from another goroutine.
type Loop struct {
	screen   *Screen
	requests chan request
	ready    chan *Frame
	free     chan *Frame
	stop     chan struct{}
	stopped  chan struct{}
	held     *Frame   // the last that Wait returned
	captures captures // like the source, the worker's between Request and Wait
	closed   bool
}

// NewLoop starts a loop. Close it before the source and the screen.
func NewLoop(source Source, library *asset.Library, screen *Screen) *Loop {
	return newLoop(newFrontEnd(source, library, screen.Size()).build, screen)
}

func newLoop(build buildFunc, screen *Screen) *Loop {
	l := &Loop{
		screen:   screen,
		requests: make(chan request, 1),
		ready:    make(chan *Frame, 1),
		free:     make(chan *Frame, 2),
		stop:     make(chan struct{}),
		stopped:  make(chan struct{}),
		held:     new(Frame),
	}
	l.free <- new(Frame)
	l.restart()
	go l.serve(build)
	return l
}

// Request starts to make frame n ready. Frames between the last one and n are
// decoded but not drawn, unless n shows what they captured.
func (l *Loop) Request(n int) { l.requests <- request{frame: n, exact: l.screen.draws()} }

// RequestLate is Request for a caller that drops frames to keep time: if frame
// n shows an earlier capture, it shows whichever was drawn last.
func (l *Loop) RequestLate(n int) { l.requests <- request{frame: n} }

// Wait returns the frame last requested, or io.EOF if the source ends before
// it. Draw the frame before the next Wait, since later ones may depend on it.
func (l *Loop) Wait() (*Frame, error) { return l.wait(context.Background()) }

func (l *Loop) wait(ctx context.Context) (*Frame, error) {
	for {
		l.free <- l.held
		l.held = <-l.ready
		if !l.held.extra {
			return l.held, l.held.err
		}
		if err := cmp.Or(l.Draw(l.held), ctx.Err()); err != nil {
			return nil, err
		}
	}
}

// Draw draws a frame to the screen's offscreen picture.
func (l *Loop) Draw(f *Frame) error {
	if f.reset {
		l.screen.resetCaptures()
	}
	return l.screen.draw(&f.list)
}

// restart forgets every capture. No request may be outstanding.
func (l *Loop) restart() {
	l.captures = newCaptures()
	l.screen.resetCaptures()
}

// Show makes frame n ready and draws it.
func (l *Loop) Show(n int) (*Frame, error) {
	l.Request(n)
	f, err := l.Wait()
	if err != nil {
		return nil, err
	}
	return f, l.Draw(f)
}

// each hands the listed frames to use, in order, each while the next is being
// made ready by way of request. It stops at the end of the source. An error
// closes the loop, since a request may be outstanding.
func (l *Loop) each(ctx context.Context, frames framelist.List, request func(int), use func(*Frame) error) (err error) {
	defer func() {
		if err != nil {
			l.Close()
		}
	}()
	n, more := frames.Next(0)
	if more {
		request(n)
	}
	for more {
		f, err := l.wait(ctx)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if n, more = frames.Next(n + 1); more {
			request(n)
		}
		if err := cmp.Or(use(f), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// Close waits until the source is no longer in use.
func (l *Loop) Close() {
	if !l.closed {
		l.closed = true
		close(l.stop)
		<-l.stopped
	}
}
