// Package viewer plays a demo in a window in real time, with sound and controls.
//
// One clock, the transport, sets the pace. The picture follows it on the calling
// goroutine and skips what it has no time to draw. The sound follows it from a
// second reading of the demo, so slow drawing never holds it up.
package viewer

import (
	"image"
	"sync"
	"time"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/mixer"
	"github.com/rdemo/rdemo/internal/playback"
)

// Options say what to play and how to begin.
type Options struct {
	// Picture and Sound are two independent readings of one demo.
	Picture, Sound playback.Source
	Library        *asset.Library
	// Frames and Length are those of the whole demo, First and Last the frames to play.
	Frames      int
	Length      time.Duration
	First, Last int

	// Name is shown in the window's title.
	Name                string
	Paused, Loop, Muted bool
	// Stay keeps the window open at the end even if no control has been used.
	Stay bool

	// Speaker takes stereo samples at the pace of real time. If it is nil no sound is mixed.
	Speaker func(pcm []int16)
	// Screenshot saves a frame's picture and returns the file's name.
	Screenshot func(frame int, picture image.Image) (string, error)
}

// tail is how long the window stays after the last frame, for the device to finish.
const tail = 100 * time.Millisecond

type viewer struct {
	controls
	options Options
	screen  *playback.Screen
	loop    *playback.Loop
	titled  title
}

// Play runs until the user quits, or until the demo ends with nobody having used a control.
func Play(screen *playback.Screen, o Options) error {
	line, err := newTimeline(o.Picture, o.Frames, o.Length)
	if err != nil {
		return err
	}
	v := &viewer{controls: newControls(line, o, time.Now()), options: o, screen: screen}
	v.loop = playback.NewLoop(o.Picture, o.Library, screen)
	defer v.loop.Close()
	if o.Speaker != nil {
		defer v.startSound()()
	}
	for window := screen.Window(); !window.CloseRequested(); {
		if err := v.respond(window.Wait(v.idle(time.Now()))); err != nil || v.quit {
			return err
		}
		if !v.stay && v.shown == o.Last && v.transport.at(time.Now()).ended {
			time.Sleep(tail)
			break
		}
	}
	return nil
}

// startSound starts the goroutines that mix and send the sound, and returns what stops them.
func (v *viewer) startSound() (stop func()) {
	o := &v.options
	track := newSoundtrack(o.Sound, mixer.New(o.Library), o.First, o.Last)
	done := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		if err := track.run(); err != nil {
			o.Library.Warn("playing on without sound: " + err.Error())
		}
	})
	running.Go(func() {
		t := tape{transport: v.transport, track: track}
		ticker := time.NewTicker(tapeTick)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				if pcm := t.advance(time.Now()); len(pcm) > 0 {
					o.Speaker(pcm)
				}
			}
		}
	})
	return func() {
		close(done)
		track.close()
		running.Wait()
	}
}

// idle returns how long nothing will change, unless there is input.
func (v *viewer) idle(now time.Time) time.Duration {
	s := v.transport.at(now)
	if v.stale || s.held && !v.dragging || v.transport.frame(s.position) != v.shown {
		return 0
	}
	wait := time.Second
	if s.running() {
		wait = min(wait, durationOf(v.transport.line.start(v.shown+1)-s.position, s.speed))
	}
	for _, change := range [...]time.Time{v.activeUntil, v.noticeUntil} {
		if change.After(now) {
			wait = min(wait, change.Sub(now))
		}
	}
	return wait
}

// respond handles input and then brings the window up to date.
func (v *viewer) respond(events []display.Event) error {
	for _, event := range events {
		if v.handle(event, time.Now()); v.quit {
			return nil
		}
		if !v.wantScreenshot {
			continue
		}
		// It is of the picture that the user saw, or of the one that an earlier key asked for.
		if v.transport.at(time.Now()).held {
			if err := v.update(); err != nil {
				return err
			}
		}
		v.wantScreenshot = false
		v.screenshot()
	}
	return v.update()
}

// update brings the window up to date.
func (v *viewer) update() error {
	window := v.screen.Window()
	if v.wantFullScreen {
		v.wantFullScreen = false
		window.ToggleFullScreen()
	}
	s := v.transport.at(time.Now())
	if n := v.transport.frame(s.position); n != v.shown {
		if err := v.draw(n, s.running()); err != nil {
			return err
		}
	}
	if view := v.view(s, window.Size(), time.Now()); v.stale || view != v.panels.view {
		v.stale = false
		if err := v.screen.Present(v.panels.paint(view, &v.costs)...); err != nil {
			return err
		}
	}
	if s.held && !v.dragging {
		v.transport.change(time.Now(), func(s *state) { s.held = false })
	}
	if t := titleOf(v.options.Name, s, v.shown); t != v.titled {
		v.titled = t
		window.SetTitle(t.String())
	}
	return nil
}

func (v *viewer) draw(n int, running bool) error {
	began := time.Now()
	if running {
		v.loop.RequestLate(n)
	} else {
		v.loop.Request(n)
	}
	f, err := v.loop.Wait()
	if err != nil {
		return err
	}
	if err := v.loop.Draw(f); err != nil {
		return err
	}
	v.screen.Finish()
	// What a seek or the first load takes says nothing about the frame.
	if v.shown >= 0 && n > v.shown && (running || n == v.shown+1) {
		v.costs.add(time.Since(began), n-v.shown-1)
	}
	v.shown, v.stale = n, true
	return nil
}

func (v *viewer) screenshot() {
	picture, err := v.screen.Picture()
	var name string
	if err == nil {
		name, err = v.options.Screenshot(v.shown, picture)
	}
	if err != nil {
		v.notify(err.Error(), time.Now())
		return
	}
	v.notify("Saved "+name, time.Now())
}
