package soundworld

// A gameClock is the game's time as last heard, and when that was.
type gameClock struct {
	known bool
	ms    int32
	at    int64
}

func msSamples(ms int64) int64 { return ms * SampleRate / 1000 }

// followGame advances every sound when the game skips more than half a second,
// as it does to get past a cinematic.
func (w *World) followGame(ms int32) {
	last := w.game
	w.game = gameClock{true, ms, w.Now()}
	elapsed := w.game.at - last.at
	skipped := msSamples(int64(ms)-int64(last.ms)) - elapsed
	if last.known && elapsed != 0 && skipped > SampleRate/2 {
		w.skipped += skipped
	}
}

// current moves an emitter's log back by the time skipped since it was last
// looked at. A skip itself then costs nothing, however many events there are.
func (w *World) current(e *Emitter) *Emitter {
	if behind := w.skipped - e.skipped; behind != 0 {
		for i := range e.Log {
			e.Log[i].shift(-behind)
		}
		e.skipped = w.skipped
		w.revise(e)
	}
	return e
}
