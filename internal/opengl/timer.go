//go:build cgo

package opengl

import (
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// framesInFlight is how far the CPU may run ahead of the GPU, as it is in a
// swap chain. With no limit a headless run would queue the whole demo, and its
// frame times would say nothing about the GPU.
const framesInFlight = 3

// Timer measures how long the GPU works on each frame. It reads a query only
// after that frame's fence has passed, so reading never stalls.
type Timer struct {
	elapsed, ends [framesInFlight]uint32 // queries
	hasClock      bool                   // macOS has no timestamps
	lastEnd       uint64
	fences        [framesInFlight]uintptr
	begun, read   int
	result        uint64 // here because what C writes to must be on the heap
}

// NewTimer starts the first frame's interval. The GPU should be idle.
func NewTimer() *Timer {
	var bits int32
	gl.GetQueryiv(gl.TIMESTAMP, gl.QUERY_COUNTER_BITS, &bits)
	t := &Timer{hasClock: bits > 0}
	gl.GenQueries(framesInFlight, &t.elapsed[0])
	gl.GenQueries(framesInFlight, &t.ends[0])
	if t.hasClock {
		gl.QueryCounter(t.ends[0], gl.TIMESTAMP)
		t.lastEnd = t.value(t.ends[0])
	}
	return t
}

// Begin starts a frame. The Timer must not be Full.
func (t *Timer) Begin() { gl.BeginQuery(gl.TIME_ELAPSED, t.elapsed[t.begun%framesInFlight]) }

// End ends the frame and sends it on its way.
func (t *Timer) End() {
	gl.EndQuery(gl.TIME_ELAPSED)
	if t.hasClock {
		gl.QueryCounter(t.ends[t.begun%framesInFlight], gl.TIMESTAMP)
	}
	t.fences[t.begun%framesInFlight] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	t.begun++
}

// InFlight returns the number of frames whose times have not been taken.
func (t *Timer) InFlight() int { return t.begun - t.read }

// Full reports whether Take must be called before the next Begin.
func (t *Timer) Full() bool { return t.InFlight() == framesInFlight }

// Take waits until the oldest frame in flight is drawn. It returns how long the
// GPU worked on it, and how long after the frame before it was done, or 0 if
// the driver cannot tell.
func (t *Timer) Take() (busy, interval time.Duration) {
	slot := t.read % framesInFlight
	t.read++
	for status := uint32(gl.TIMEOUT_EXPIRED); status == gl.TIMEOUT_EXPIRED; {
		status = gl.ClientWaitSync(t.fences[slot], 0, uint64(time.Second))
	}
	gl.DeleteSync(t.fences[slot])
	busy = time.Duration(t.value(t.elapsed[slot]))
	if t.hasClock {
		end := t.value(t.ends[slot])
		interval, t.lastEnd = max(0, time.Duration(end-t.lastEnd)), end
		// For a frame with no draw, llvmpipe can give the time since the machine started.
		busy = min(busy, interval)
	}
	return busy, interval
}

func (t *Timer) value(query uint32) uint64 {
	gl.GetQueryObjectui64v(query, gl.QUERY_RESULT, &t.result)
	return t.result
}

// Close frees the queries.
func (t *Timer) Close() {
	for t.InFlight() > 0 {
		t.Take()
	}
	gl.DeleteQueries(framesInFlight, &t.elapsed[0])
	gl.DeleteQueries(framesInFlight, &t.ends[0])
}

// Finish waits until the GPU is idle.
func Finish() { gl.Finish() }
