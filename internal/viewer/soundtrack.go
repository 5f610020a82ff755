package viewer

import (
	"sync"

	"github.com/rdemo/rdemo/internal/guard"
	"github.com/rdemo/rdemo/internal/mixer"
	"github.com/rdemo/rdemo/internal/playback"
)

// framesAhead is how far ahead the sound is mixed, so that loading a long
// sample or a map leaves no gap.
const framesAhead = 64

// soundtrack mixes the frames that are about to be heard, from a source of its own.
type soundtrack struct {
	source playback.Source
	mixer  *mixer.Mixer
	last   int // the last frame to mix

	mu     sync.Mutex
	moved  sync.Cond
	wanted int
	closed bool
	pieces [framesAhead]piece // by frame, modulo their number
}

type piece struct {
	frame int // plus 1, so that the zero value holds none
	pcm   []int16
}

func (p *piece) holds(frame int) bool { return p.frame == frame+1 }

func (p *piece) set(frame int, pcm []int16) { p.frame, p.pcm = frame+1, append(p.pcm[:0], pcm...) }

func newSoundtrack(source playback.Source, m *mixer.Mixer, first, last int) *soundtrack {
	s := &soundtrack{source: source, mixer: m, wanted: first, last: last}
	s.moved.L = &s.mu
	return s
}

// take makes dst a copy of a frame's sound if that is ready, and has mixing go on from that frame.
func (s *soundtrack) take(dst *piece, frame int) (ready bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if frame != s.wanted {
		s.wanted = frame
		s.moved.Signal()
	}
	if p := &s.pieces[frame%framesAhead]; p.holds(frame) && !dst.holds(frame) {
		dst.set(frame, p.pcm)
	}
	return dst.holds(frame)
}

// run mixes until close is called or the source fails.
func (s *soundtrack) run() (err error) {
	defer guard.Recover(&err)
	for {
		frame, ok := s.next()
		if !ok {
			return nil
		}
		m, err := s.source.Frame(frame)
		if err != nil {
			return err
		}
		pcm, err := s.mixer.Mix(m.Sound, m.Render, m.Frame)
		if err != nil {
			return err
		}
		s.mu.Lock()
		s.pieces[frame%framesAhead].set(frame, pcm)
		s.mu.Unlock()
	}
}

// next waits until there is a frame to mix.
func (s *soundtrack) next() (frame int, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for ; !s.closed; s.moved.Wait() {
		for n := s.wanted; n < s.wanted+framesAhead && n <= s.last; n++ {
			if !s.pieces[n%framesAhead].holds(n) {
				return n, true
			}
		}
	}
	return 0, false
}

func (s *soundtrack) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.moved.Signal()
}
