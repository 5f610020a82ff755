package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/game"
)

// keyHelp is shown by --help and in the window.
var keyHelp = [][2]string{
	{"W A S D", "move; Shift runs"},
	{"Mouse, arrows", "look; a click takes the mouse"},
	{"Space, C", "jump; when flying, up and down"},
	{"F", "fly, or walk again"},
	{"E", "open or close a door"},
	{"L", "switch a lamp on or off"},
	{"R", "start or stop recording"},
	{"P", "take a one-frame demo"},
	{"K", "add a keyframe to a camera path"},
	{"F5, F9", "save, load"},
	{"F1", "show or hide these keys"},
	{"F11", "full screen"},
	{"Esc", "give back the mouse, then quit"},
}

func helpText() string {
	var lines []string
	for _, row := range keyHelp {
		lines = append(lines, fmt.Sprintf("  %-15s%s", row[0], row[1]))
	}
	return strings.Join(lines, "\n")
}

// Degrees for each pixel of the mouse, and for each frame of an arrow key.
const (
	mouseTurn = 0.12
	arrowTurn = 4
)

// controls gathers input between two frames.
type controls struct {
	pending game.Input
	tapped  []display.Key // so that a press shorter than a frame still counts
	looking bool          // the mouse is captured
}

func (l *live) handle(events []display.Event) error {
	for _, e := range events {
		switch {
		case e.Kind == display.MouseMove && l.looking:
			l.pending.Yaw -= float32(e.DX) * mouseTurn
			l.pending.Pitch += float32(e.DY) * mouseTurn
		case e.Kind == display.ButtonDown:
			l.look(true)
		case e.Kind == display.FocusLost:
			l.look(false)
		case e.Kind == display.KeyDown && e.Control && e.Key == 'C':
			l.quit = true
		case e.Kind == display.KeyDown && !e.Repeat:
			if err := l.press(e.Key); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *live) look(on bool) {
	if l.looking != on {
		l.looking = on
		l.window.CaptureCursor(on)
	}
}

func (l *live) press(key display.Key) error {
	switch key {
	case 'F':
		if l.pending.Fly = !l.pending.Fly; l.game.Flying() != l.pending.Fly {
			l.say("flying")
		} else {
			l.say("walking")
		}
	case 'E':
		l.pending.Use = true
	case 'L':
		l.game.SetLamp(!l.game.Lamp())
	case 'R':
		if l.take != nil {
			return l.stopRecording()
		}
		l.startRecording()
	case 'P':
		l.complain(l.takeSnapshot())
	case 'K':
		l.addKeyframe()
	case display.KeyF5:
		l.quickSave()
	case display.KeyF9:
		return l.quickLoad()
	case display.KeyF1:
		l.toggleHelp()
	case display.KeyF11:
		l.window.ToggleFullScreen()
	case display.KeyEscape:
		l.quit = !l.looking
		l.look(false)
	default:
		l.tapped = append(l.tapped, key)
	}
	return nil
}

// input returns what the player has done since the last frame. Doing anything takes the camera
// from a path or a tour that a saved game was on.
func (l *live) input() game.Input {
	down := func(key display.Key) float32 {
		if slices.Contains(l.tapped, key) || l.window.Held(key) {
			return 1
		}
		return 0
	}
	in := l.pending
	in.Forward, in.Left, in.Up = down('W')-down('S'), down('A')-down('D'), down(display.KeySpace)-down('C')
	in.Yaw += arrowTurn * (down(display.KeyLeft) - down(display.KeyRight))
	in.Pitch += arrowTurn * (down(display.KeyDownArrow) - down(display.KeyUpArrow))
	if in != (game.Input{}) {
		l.game.TakeOver()
	}
	in.Run = down(display.KeyLeftShift)+down(display.KeyRightShift) > 0
	l.pending, l.tapped = game.Input{}, l.tapped[:0]
	return in
}
