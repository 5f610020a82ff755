package viewer

import (
	"image"
	"image/color"
	"strconv"

	"github.com/rdemo/rdemo/soundworld"
)

var buttonLabels = [partCount]string{loopButton: "Loop", soundButton: "Mute", helpButton: "Help"}

func (p *panels) paintBar() {
	c, v := &p.barCanvas, &p.view
	p.panel(c, p.bar.Dx(), p.bar.Dy(), backdrop)
	p.paintTrack()
	if v.hover > timeBar {
		c.Rounded(p.parts[v.hover], p.px(5), faint)
	}
	p.paintPlayButton()
	p.paintButton(speedButton, v.state.speed.String(), v.state.speed != 0)
	p.paintButton(loopButton, buttonLabels[loopButton], v.state.loop)
	p.paintButton(soundButton, buttonLabels[soundButton], v.state.muted)
	p.paintButton(helpButton, buttonLabels[helpButton], v.help)
	p.paintCounters()
}

func (p *panels) paintTrack() {
	c, v, track := &p.barCanvas, &p.view, p.track
	radius := p.px(5.5)
	if v.hover == timeBar {
		track, radius = track.Inset(-p.px(1)), p.px(7)
	}
	x := p.track.Max.X
	if v.current != v.last {
		x = p.track.Min.X + int(float64(p.track.Dx())*float64(v.current.time-v.first.time)/float64(max(v.end-v.first.time, 1)))
	}
	c.Rounded(track, track.Dy(), faint)
	c.Rounded(image.Rect(track.Min.X, track.Min.Y, x, track.Max.Y), track.Dy(), accent)
	y := (track.Min.Y + track.Max.Y) / 2
	c.Rounded(image.Rect(x-radius, y-radius, x+radius, y+radius), radius, bright)
}

// paintPlayButton shows what a click would do.
func (p *panels) paintPlayButton() {
	c, box := &p.barCanvas, p.parts[playButton]
	mid := box.Min.Add(box.Max).Div(2)
	w, h := p.px(5), p.px(6)
	if p.view.state.paused {
		c.Triangle(mid.Add(image.Pt(1-w, -h)), mid.Add(image.Pt(w+2, 0)), mid.Add(image.Pt(1-w, h)), bright)
		return
	}
	c.Rounded(image.Rect(-w, -h, -p.px(1.4), h).Add(mid), p.px(1), bright)
	c.Rounded(image.Rect(p.px(1.4), -h, w, h).Add(mid), p.px(1), bright)
}

func (p *panels) paintButton(which part, label string, on bool) {
	box := p.parts[which]
	p.barCanvas.Text(p.font, box.Min.X+(box.Dx()-p.font.Width(label))/2, p.baseline(), label, either(on, accent, dim))
}

// baseline is the top of the bar's line of text.
func (p *panels) baseline() int {
	box := p.parts[playButton]
	return box.Min.Y + (box.Dy()-p.font.Height())/2
}

// paintCounters writes the time and the frame, with their totals if there is room.
func (p *panels) paintCounters() {
	v, x, gap := &p.view, p.parts[playButton].Max.X+p.px(6), p.px(18)
	needed := gap + p.font.Width("Frame  /  / ") + 2*p.font.Width(string(p.clock(v.end))) + 2*p.font.Width(string(p.number(v.last.frame)))
	roomy := x+needed <= p.parts[speedButton].Min.X
	write := func(text string, ink color.NRGBA) { x = p.barCanvas.Text(p.font, x, p.baseline(), text, ink) }

	write(string(p.clock(v.current.time)), bright)
	if roomy {
		write(" / ", dim)
		write(string(p.clock(v.end)), dim)
		x += gap
		write("Frame ", dim)
	} else {
		write("  #", dim)
	}
	write(string(p.number(v.current.frame)), bright)
	if roomy {
		write(" / ", dim)
		write(string(p.number(v.last.frame)), dim)
	}
}

// The methods below return text in memory that the next of them reuses.

func (p *panels) number(n int) []byte {
	p.text = strconv.AppendInt(p.text[:0], int64(n), 10)
	return p.text
}

// clock writes a time in samples as M:SS.hh.
func (p *panels) clock(samples int64) []byte {
	n := samples * 100 / soundworld.SampleRate
	digit := func(d int64) byte { return '0' + byte(d%10) }
	p.text = append(p.number(int(n/6000)), ':', digit(n/1000%6), digit(n/100), '.', digit(n/10), digit(n))
	return p.text
}

func (p *panels) describe(m mark) []byte {
	p.text = strconv.AppendInt(append(p.clock(m.time), "   Frame "...), int64(m.frame), 10)
	return p.text
}
