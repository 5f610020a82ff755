package soundworld

import "slices"

// An EventKind says what an [Event] is.
type EventKind int32

// The kinds of event, with the fields that each uses besides Time and Channel.
const (
	EventStart   EventKind = iota + 1 // Shader, Diversity, and Parms: the emitter's, with the call's flags added
	EventModify                       // Parms
	EventStop                         // nothing more
	EventFade                         // Volume, Seconds
	EventRestore                      // Shader, Diversity, Slot, Sample, Fade, and Parms, which include the shader's
)

// An Event is an entry of an emitter's log. EventRestore stands for a sound
// that was already playing when an engine began to record; its Time is when it
// started. Such events come first in a log.
type Event struct {
	Kind EventKind
	// Time is on the world's clock, in samples. It is negative for what
	// happened before the demo's first frame, and moves back when the game's
	// clock jumps ahead.
	Time int64
	// Channel is the game's own number for a sound. To start on 0 disturbs no
	// other sound; the other events take 0 to mean all.
	Channel   int32
	Shader    string
	Diversity float32 // from 0 to 1; picks one of the shader's samples
	Parms     Parms

	Volume  float32 // the dB to fade to
	Seconds float32 // how long that takes

	Slot   int32  // 0 to 7
	Sample string // the file playing first; empty if the demo does not say
	Fade   Fade
}

// A Fade moves a sound's volume from one offset in dB to another, between two
// times in samples.
type Fade struct {
	Start, End int64
	From, To   float32
}

const maxLog = 64

func (e *Event) plays() bool { return e.Kind == EventStart || e.Kind == EventRestore }

func (e *Event) reaches(sound *Event) bool { return e.Channel == 0 || e.Channel == sound.Channel }

// ends reports whether e surely cuts off an earlier sound. Starting the same
// shader again may not, if it plays only once.
func (e *Event) ends(sound *Event) bool {
	return e.Kind == EventStop && e.reaches(sound) ||
		e.Kind == EventStart && e.Channel != 0 && e.Channel == sound.Channel && e.Shader != sound.Shader
}

// mayPlay reports whether log[i] is a sound that nothing later has cut off.
func mayPlay(log []Event, i int) bool {
	if !log[i].plays() {
		return false
	}
	for j := i + 1; j < len(log); j++ {
		if log[j].ends(&log[i]) {
			return false
		}
	}
	return true
}

// add appends to the log, making room if need be.
func (e *Emitter) add(event Event) {
	if len(e.Log) == maxLog {
		i := leastNeeded(e.Log)
		e.Log = slices.Delete(e.Log, i, i+1)
	}
	e.Log = append(e.Log, event)
}

// leastNeeded picks an event to forget. The oldest may be a loop that plays for
// the whole demo, so age alone decides only when nothing else does.
func leastNeeded(log []Event) int {
	for i := range log {
		if spent(log, i) || repeats(log[:i], &log[i]) && repeats(log[i+1:], &log[i]) {
			return i
		}
	}
	return 0
}

// repeats reports whether the log has an event like e. Of many footsteps, the
// first and the last are the ones that a mixer could miss.
func repeats(log []Event, e *Event) bool {
	for i := range log {
		if o := &log[i]; o.Kind == e.Kind && o.Channel == e.Channel && o.Shader == e.Shader {
			return true
		}
	}
	return false
}

// spent reports whether log[i] is a sound that was cut off, or a change with no
// earlier sound to act on.
func spent(log []Event, i int) bool {
	if log[i].plays() {
		return !mayPlay(log, i)
	}
	for j := range i {
		if log[j].plays() && log[i].reaches(&log[j]) {
			return false
		}
	}
	return true
}

// shift moves the event along the clock.
func (e *Event) shift(by int64) {
	move := func(t *int64) { *t = min(max(*t+by, -maxAge), maxAge) }
	move(&e.Time)
	if e.Kind == EventRestore {
		move(&e.Fade.Start)
		move(&e.Fade.End)
	}
}
