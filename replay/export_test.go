package replay

// Attach makes a recorder without its goroutine.
var Attach = attach

// Discard stands in for the goroutine, and drops the frame that is waiting.
func (r *Recorder) Discard() { r.empty <- <-r.full }

// Idle reports whether the goroutine has written every frame.
func (r *Recorder) Idle() bool { return len(r.empty) == queuedFrames }
