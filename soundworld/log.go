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
	// happened before the demo's first frame.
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

// ends reports whether e cuts off an earlier sound.
func (e *Event) ends(sound *Event) bool {
	return e.Kind == EventStop && e.reaches(sound) ||
		e.Kind == EventStart && e.Channel != 0 && e.Channel == sound.Channel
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
// the whole demo, so age alone decides only when nothing else does. No choice
// brings a sound back: what cuts one off stays as long as that sound does.
func leastNeeded(log []Event) int {
	for i := range log {
		if spent(log, i) {
			return i
		}
	}
	// From here on every sound may be playing. One that the game keeps starting
	// is a footstep rather than a loop, and a change made again supersedes itself.
	for i := range log {
		for j := i + 1; j < len(log); j++ {
			if a, b := &log[i], &log[j]; a.Kind == b.Kind && a.Channel == b.Channel && a.Shader == b.Shader {
				return i
			}
		}
	}
	return 0
}

// spent reports whether log[i] is a sound that was cut off, or a change with no
// earlier sound to act on.
func spent(log []Event, i int) bool {
	if log[i].plays() {
		return !mayPlay(log, i)
	}
	for j := range i {
		if log[j].plays() && log[i].reaches(&log[j]) && log[i].Kind != EventStop {
			return false
		}
	}
	// A sound that a stop reaches is spent itself, and comes first.
	return true
}

// shift moves the event along the clock.
func (e *Event) shift(by int64) {
	e.Time += by
	if e.Kind == EventRestore {
		e.Fade.Start += by
		e.Fade.End += by
	}
}
