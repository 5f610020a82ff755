package main

import (
	"cmp"
	"context"
	"time"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/game"
	"github.com/rdemo/rdemo/internal/mixer"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/speaker"
)

const (
	frameTime = time.Second / game.FrameRate
	// maxCatchUp is the most frames that are played for one picture. On a machine slower than
	// that, the game slows down.
	maxCatchUp = 6
)

// live is a session in a window. The window draws the very worlds that are recorded.
type live struct {
	*session
	screen *playback.Screen
	window display.Window
	loop   *playback.Loop
	moment playback.Moment
	shown  int // pictures drawn by loop

	mixer   *mixer.Mixer
	speaker *speaker.Speaker // nil if there is no sound

	take   *take // nil unless recording
	frames int64 // played in this session
	fresh  bool  // the game's present frame has not been shown
	quit   bool

	controls
	sessionFiles
	status
}

// play runs the game in a window until that is closed, and completes its files however it ends.
func (s *session) play(ctx context.Context, screen *playback.Screen) (err error) {
	l := &live{session: s, screen: screen, window: screen.Window(), status: newStatus()}
	if l.speaker, err = speaker.Open(); err != nil {
		cli.Notef(s.cmd, "playing without sound: %v", err)
	} else {
		defer l.speaker.Close() //nolint:errcheck // the sound is over either way
	}
	l.watch()
	defer func() { l.loop.Close() }()
	if s.flags.output != "" {
		if l.take, err = s.beginTake(s.flags.output); err != nil {
			return err
		}
	}
	err = cmp.Or(l.run(ctx), l.stopRecording())
	// A save made now goes on with the frame after the last one recorded.
	l.advance()
	return cmp.Or(err, l.awaitSave(), s.finish())
}

// watch starts to show and sound a game that is new to the window.
func (l *live) watch() {
	if l.loop != nil {
		l.loop.Close()
	}
	l.loop, l.shown, l.fresh = playback.NewLoop(l, l.lib, l.screen), 0, true
	l.mixer = mixer.New(l.lib)
}

// Frame gives the loop the game's latest frame.
func (l *live) Frame(int) (playback.Moment, error) { return l.moment, nil }

func (l *live) run(ctx context.Context) error {
	for next := time.Now(); !l.over() && ctx.Err() == nil; {
		if err := l.handle(l.events(time.Until(next))); err != nil {
			return err
		}
		if late := time.Since(next); late > maxCatchUp*frameTime {
			next = next.Add(late - (maxCatchUp-1)*frameTime)
		}
		played := false
		for now := time.Now(); !next.After(now) && !l.over(); next = next.Add(frameTime) {
			if err := l.step(); err != nil {
				return err
			}
			played = true
		}
		if played {
			if err := l.show(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *live) events(wait time.Duration) []display.Event {
	if wait > 0 {
		return l.window.Wait(wait)
	}
	return l.window.Poll()
}

func (l *live) over() bool {
	return l.quit || l.window.CloseRequested() || l.flags.seconds > 0 && l.frames >= l.flags.frameLimit()
}

func (l *live) advance() {
	if !l.fresh {
		l.game.Advance(l.input())
		l.fresh = true
	}
}

// step plays one frame.
func (l *live) step() (err error) {
	l.advance()
	l.moment.Render, l.moment.Sound = l.game.Worlds()
	if l.moment.Frame, err = l.game.Present(); err != nil {
		return err
	}
	l.frames, l.fresh = l.frames+1, false
	if l.speaker != nil {
		pcm, err := l.mixer.Mix(l.moment.Sound, l.moment.Render, l.moment.Frame)
		if err != nil {
			return err
		}
		l.speaker.Queue(pcm)
	}
	if l.take != nil {
		l.take.frames++
	}
	return nil
}

func (l *live) show() error {
	if _, err := l.loop.Show(l.shown); err != nil {
		return err
	}
	l.shown++
	l.pollSave()
	return l.screen.Present(l.overlays(l.take, l.window.Size())...)
}

// startRecording begins a take with the next frame. A failure leaves the game running.
func (l *live) startRecording() {
	var err error
	if l.take, err = l.beginTake(""); err == nil {
		l.tell("recording " + l.take.name)
	}
	l.complain(err)
}

func (l *live) stopRecording() (err error) {
	t := l.take
	if t == nil {
		return nil
	}
	if t.frames == 0 { // a demo needs a frame
		err = l.step()
	}
	l.take = nil
	l.say("wrote " + t.name)
	return cmp.Or(err, l.endTake(t))
}

// tell shows a line both in the window and on the terminal.
func (l *live) tell(text string) {
	cli.Notef(l.cmd, "%s", text)
	l.say(text)
}

// complain tells of a failure, if there is one, that the game can go on after.
func (l *live) complain(err error) {
	if err != nil {
		l.tell(err.Error())
	}
}
