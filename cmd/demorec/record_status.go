package main

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/rdemo/rdemo/internal/game"
	"github.com/rdemo/rdemo/internal/overlay"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/safetext"
)

const (
	messageTime = 3 * time.Second
	padding     = 8
)

var (
	panelInk  = color.NRGBA{0, 0, 0, 170}
	textInk   = color.NRGBA{255, 255, 255, 255}
	keyInk    = color.NRGBA{255, 200, 90, 255}
	recordInk = color.NRGBA{255, 32, 32, 255}
)

// status is what the window shows over the picture. None of it reaches a demo.
type status struct {
	font                *overlay.Font
	mark, message, help overlay.Canvas
	markSecond          int64     // that mark shows
	messageEnd          time.Time // when message goes
	helping             bool
	list                []playback.Overlay
}

func newStatus() status {
	s := status{font: overlay.NewFont(15), markSecond: -1}
	s.say("F1 shows the keys")
	return s
}

// panel clears a canvas to a rounded box with room for some lines of text.
func (s *status) panel(c *overlay.Canvas, width, lines int) {
	c.Reset(width+2*padding, lines*s.font.Height()+padding)
	c.Rounded(c.Image.Rect, padding/2, panelInk)
}

// say shows a line for a moment.
func (s *status) say(text string) {
	const longest = 200
	text = safetext.Line(text[:min(len(text), longest)])
	s.panel(&s.message, s.font.Width(text), 1)
	s.message.Text(s.font, padding, padding/2, text, textInk)
	s.messageEnd = time.Now().Add(messageTime)
}

func (s *status) toggleHelp() {
	var keys, words int
	for _, row := range keyHelp {
		keys, words = max(keys, s.font.Width(row[0])+2*padding), max(words, s.font.Width(row[1]))
	}
	s.panel(&s.help, keys+words, len(keyHelp))
	for i, row := range keyHelp {
		y := padding/2 + i*s.font.Height()
		s.help.Text(s.font, padding, y, row[0], keyInk)
		s.help.Text(s.font, padding+keys, y, row[1], textInk)
	}
	s.helping = !s.helping
}

func (s *status) drawMark(second int64) {
	text, dot := fmt.Sprintf("REC %d:%02d", second/60, second%60), s.font.Height()*2/3
	s.panel(&s.mark, dot+padding+s.font.Width(text), 1)
	top := (s.mark.Image.Rect.Dy() - dot) / 2
	s.mark.Rounded(image.Rect(padding, top, padding+dot, top+dot), dot, recordInk)
	s.mark.Text(s.font, 2*padding+dot, padding/2, text, textInk)
	s.markSecond = second
}

// overlays returns what to show in a window of some size, during a take or with nil outside one.
func (s *status) overlays(t *take, window image.Point) []playback.Overlay {
	s.list = s.list[:0]
	if t != nil {
		if second := t.frames / game.FrameRate; second != s.markSecond {
			s.drawMark(second)
		}
		s.list = append(s.list, playback.Overlay{Image: &s.mark.Image, At: image.Pt(padding, padding)})
	}
	if s.helping {
		s.list = append(s.list, playback.Overlay{Image: &s.help.Image, At: window.Sub(s.help.Image.Rect.Max).Div(2)})
	}
	if time.Now().Before(s.messageEnd) {
		s.list = append(s.list, playback.Overlay{Image: &s.message.Image, At: image.Pt(padding, window.Y-padding-s.message.Image.Rect.Dy())})
	}
	return s.list
}
