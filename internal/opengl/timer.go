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
	queries     [framesInFlight]uint32
	fences      [framesInFlight]uintptr
	begun, read int
	result      uint64 // here because what C writes to must be on the heap
}

// NewTimer returns a Timer with no frame in flight.
func NewTimer() *Timer {
	t := new(Timer)
	gl.GenQueries(framesInFlight, &t.queries[0])
	return t
}

// Begin starts a frame. The Timer must not be Full.
func (t *Timer) Begin() { gl.BeginQuery(gl.TIME_ELAPSED, t.queries[t.begun%framesInFlight]) }

// End ends the frame and sends it on its way.
func (t *Timer) End() {
	gl.EndQuery(gl.TIME_ELAPSED)
	t.fences[t.begun%framesInFlight] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	gl.Flush()
	t.begun++
}

// InFlight returns the number of frames whose times have not been taken.
func (t *Timer) InFlight() int { return t.begun - t.read }

// Full reports whether Take must be called before the next Begin.
func (t *Timer) Full() bool { return t.InFlight() == framesInFlight }

// Take waits until the oldest frame in flight is drawn, and returns its time.
func (t *Timer) Take() time.Duration {
	slot := t.read % framesInFlight
	t.read++
	for status := uint32(gl.TIMEOUT_EXPIRED); status == gl.TIMEOUT_EXPIRED; {
		status = gl.ClientWaitSync(t.fences[slot], 0, uint64(time.Second))
	}
	gl.DeleteSync(t.fences[slot])
	gl.GetQueryObjectui64v(t.queries[slot], gl.QUERY_RESULT, &t.result)
	return time.Duration(t.result)
}

// Close frees the queries.
func (t *Timer) Close() {
	for t.InFlight() > 0 {
		t.Take()
	}
	gl.DeleteQueries(framesInFlight, &t.queries[0])
}
