package viewer

import (
	"image"
	"image/color"
	"math"

	"github.com/rdemo/rdemo/internal/overlay"
	"github.com/rdemo/rdemo/internal/playback"
)

var (
	backdrop = color.NRGBA{14, 16, 20, 228}
	bright   = color.NRGBA{240, 242, 245, 255}
	dim      = color.NRGBA{160, 167, 178, 255}
	faint    = color.NRGBA{255, 255, 255, 48}
	accent   = color.NRGBA{255, 166, 48, 255}
	good     = color.NRGBA{96, 208, 140, 255}
	bad      = color.NRGBA{255, 104, 92, 255}
)

// part is something that can be clicked.
type part int

const (
	nothing part = iota
	timeBar
	playButton
	speedButton
	loopButton
	soundButton
	helpButton
	partCount
)

// mark is a frame, with its start in samples.
type mark struct {
	frame int
	time  int64
}

// view is all that the panels show but the graph, which changes only with the picture.
type view struct {
	window image.Point
	help   bool
	notice string

	bar                  bool // the rest is zero without it
	state                state
	current, first, last mark
	end                  int64
	hover                part
	pointed              mark // under the mouse, on the time bar
	mouseX               int
}

// panels lays out and paints the overlay.
type panels struct {
	view view // as last painted

	window      image.Point
	scale       float64
	font, small *overlay.Font
	bar         image.Rectangle            // in the window
	track       image.Rectangle            // in the bar
	parts       [partCount]image.Rectangle // in the bar

	barCanvas, tipCanvas, graphCanvas, noticeCanvas, helpCanvas overlay.Canvas

	overlays []playback.Overlay
	text     []byte
}

// px converts a length from the design, which is for a window of 640x480.
func (p *panels) px(length float64) int { return max(1, int(math.Round(length*p.scale))) }

// arrange fits the panels to a window. They grow with it, but at half its rate.
func (p *panels) arrange(window image.Point) {
	if window == p.window && p.font != nil {
		return
	}
	p.window = window
	p.scale = 0.5 + 0.5*min(float64(window.X)/640, float64(window.Y)/480)
	p.font, p.small = overlay.NewFont(p.px(13)), overlay.NewFont(p.px(11))
	p.helpCanvas.Reset(0, 0)

	margin, pad, top, height := p.px(10), p.px(14), p.px(25), p.px(54)
	width := max(window.X-2*margin, 2*pad+1)
	p.bar = image.Rect(0, 0, width, height).Add(image.Pt(margin, window.Y-margin-height))
	p.track = image.Rect(pad, p.px(12), width-pad, p.px(12)+p.px(4))
	p.parts[timeBar] = image.Rect(0, 0, width, top)
	button := func(left, width int) image.Rectangle { return image.Rect(left, top, left+width, height-p.px(6)) }
	p.parts[playButton] = button(p.px(6), p.px(28))
	right := width - p.px(6)
	for part := helpButton; part > playButton; part-- {
		size := p.font.Width(either(part == speedButton, slowest.String(), buttonLabels[part])) + p.px(16)
		p.parts[part] = button(right-size, size)
		right -= size
	}
}

// targetAt returns what a click at a point of the window would hit.
func (p *panels) targetAt(point image.Point) part {
	for i, box := range p.parts {
		if point.Sub(p.bar.Min).In(box) {
			return part(i)
		}
	}
	return nothing
}

// shareAt returns how far along the time bar a column of the window is, from 0 to 1.
func (p *panels) shareAt(x int) float64 {
	return min(max(float64(x-p.bar.Min.X-p.track.Min.X)/float64(p.track.Dx()), 0), 1)
}

// paint returns the images to show, which are good until the next call.
func (p *panels) paint(v view, costs *costs) []playback.Overlay {
	p.view, p.overlays = v, p.overlays[:0]
	margin := p.px(10)
	if v.bar {
		p.paintBar()
		p.show(&p.barCanvas, p.bar.Min)
		if costs.count > 0 {
			p.paintGraph(costs)
			p.show(&p.graphCanvas, image.Pt(v.window.X-margin-p.graphCanvas.Image.Rect.Dx(), margin))
		}
	}
	if v.hover == timeBar {
		size := p.paintLabel(&p.tipCanvas, p.small, string(p.describe(v.pointed)))
		x := max(min(v.mouseX-size.X/2, p.bar.Max.X-size.X), p.bar.Min.X)
		p.show(&p.tipCanvas, image.Pt(x, p.bar.Min.Y-size.Y-p.px(4)))
	}
	if v.help {
		if p.helpCanvas.Image.Rect.Empty() {
			p.paintHelp()
		}
		room := image.Pt(v.window.X, p.bar.Min.Y).Sub(p.helpCanvas.Image.Rect.Max)
		p.show(&p.helpCanvas, image.Pt(max(room.X/2, 0), max(room.Y*2/3, 0)))
	}
	if v.notice != "" {
		p.paintLabel(&p.noticeCanvas, p.font, v.notice)
		p.show(&p.noticeCanvas, image.Pt(margin, margin))
	}
	return p.overlays
}

func (p *panels) show(c *overlay.Canvas, at image.Point) {
	p.overlays = append(p.overlays, playback.Overlay{Image: &c.Image, At: at})
}

// panel starts a canvas as an empty panel.
func (p *panels) panel(c *overlay.Canvas, width, height int, ink color.NRGBA) {
	c.Reset(width, height)
	c.Rounded(c.Image.Rect, p.px(8), ink)
}

// paintLabel makes a panel of one line, and returns its size.
func (p *panels) paintLabel(c *overlay.Canvas, font *overlay.Font, text string) image.Point {
	x, y := p.px(10), p.px(6)
	p.panel(c, min(font.Width(text)+2*x, p.bar.Dx()), font.Height()+2*y, backdrop)
	c.Text(font, x, y, text, bright)
	return c.Image.Rect.Max
}
