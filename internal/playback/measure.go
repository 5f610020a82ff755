package playback

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"slices"
	"time"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/framelist"
)

// Load goes through the listed frames without drawing them, so that every
// asset is loaded and uploaded and every shader compiled. It calls progress
// with the number of frames done, and returns that number. After an error the
// loop can only be closed.
//
// A NullScreen needs no such pass, and may not be given one.
func (l *Loop) Load(ctx context.Context, frames framelist.List, progress func(done int)) (count int, err error) {
	err = l.each(ctx, frames, l.RequestLate, func(f *Frame) error {
		count++
		progress(count)
		if err := l.screen.backEnd.Prepare(&f.list); err != nil {
			return err
		}
		return l.screen.checkQuit()
	})
	l.screen.backEnd.Prepared()
	return count, err
}

// Measure draws the listed frames as fast as it can; count is their number, if
// that is known. The clock stops when the GPU has finished. With a NullScreen,
// where nothing overlaps, it also stops while assets load.
//
// If ctx is cancelled or the window closed, Measure returns the frames so far
// with context.Canceled. After an error the loop can only be closed.
func (l *Loop) Measure(ctx context.Context, frames framelist.List, count int, progress func(done int)) (bench.Run, error) {
	if err := l.rewind(frames); err != nil {
		return bench.Run{}, err
	}
	m := measurer{loop: l, frames: make([]bench.Frame, 0, count)}
	debug.FreeOSMemory() // what loading left, rather than during the run
	if l.screen.draws() {
		l.screen.Finish()
	}
	start := time.Now()
	if l.screen.draws() {
		m.timer = l.screen.backEnd.newTimer()
		defer m.timer.Close()
	}
	m.lastEnd = start
	err := l.each(ctx, frames, l.RequestLate, func(f *Frame) error {
		if err := m.draw(f); err != nil {
			return err
		}
		progress(len(m.frames))
		return l.screen.checkQuit()
	})
	for m.timer != nil && m.timer.InFlight() > 0 {
		m.takeGPUTimes()
	}
	return bench.Run{Elapsed: time.Since(start) - m.loading, Frames: m.frames}, err
}

// rewind takes the source to the frame before the first one listed, so that a
// run is not charged for getting there.
func (l *Loop) rewind(frames framelist.List) error {
	defer l.restart()
	first, _ := frames.Next(0)
	if first == 0 {
		return nil
	}
	l.RequestLate(first - 1)
	if _, err := l.Wait(); !errors.Is(err, io.EOF) {
		return err
	}
	return nil
}

// measurer holds the state of one run.
type measurer struct {
	loop    *Loop
	timer   timer // nil when nothing is drawn
	frames  []bench.Frame
	lastEnd time.Time
	loading time.Duration // left off the clock
}

func (m *measurer) draw(f *Frame) error {
	var submit time.Duration
	if m.timer != nil {
		if m.timer.Full() {
			m.takeGPUTimes()
		}
		start := time.Now()
		m.timer.Begin()
		err := m.loop.Draw(f)
		submit = time.Since(start)
		if err == nil {
			err = m.loop.screen.Present()
		}
		if m.timer.End(); err != nil {
			m.timer = nil
			return err
		}
	} else {
		m.lastEnd = m.lastEnd.Add(f.loading)
		m.loading += f.loading
	}
	now := time.Now()
	m.frames = append(m.frames, bench.Frame{
		Index: f.Index, Wall: max(now.Sub(m.lastEnd), 0), Decode: f.Decode, FrontEnd: f.FrontEnd, Submit: submit,
		Draws: f.Stats.Draws, Triangles: f.Stats.Triangles, Lights: f.Stats.Lights,
	})
	m.lastEnd = now
	return nil
}

// takeGPUTimes completes the oldest frame in flight. The CPU feels a slow frame
// of the GPU's only some frames later, so the GPU's own clock, where it has
// one, gives the wall time.
func (m *measurer) takeGPUTimes() {
	frame := &m.frames[len(m.frames)-m.timer.InFlight()]
	busy, interval := m.timer.Take()
	if frame.GPU = busy; interval > 0 {
		frame.Wall = interval
	}
}

// checkQuit returns context.Canceled once the user closes the window or presses Escape.
func (s *Screen) checkQuit() error {
	if s.window == nil {
		return nil
	}
	escape := func(e display.Event) bool { return e.Kind == display.KeyDown && e.Key == display.KeyEscape }
	if slices.ContainsFunc(s.window.Poll(), escape) || s.window.CloseRequested() {
		return context.Canceled
	}
	return nil
}

// WaitsForDisplay reports whether the driver forces vsync on the window, which
// shows in how long it takes to swap with nothing drawn. A software driver is
// that slow without waiting for anything.
func (s *Screen) WaitsForDisplay() bool {
	const swaps, fastestDisplay = 15, time.Second / 400
	if s.window == nil || s.Driver().Software() {
		return false
	}
	var times [swaps]time.Duration
	for i := range times {
		start := time.Now()
		s.window.Swap()
		times[i] = time.Since(start)
	}
	slices.Sort(times[:])
	return times[swaps/2] > fastestDisplay
}
