package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/renderworld"
)

// beginPass starts a pass, which the calls that follow belong to.
func (b *Builder) beginPass(target draw.Target, viewport, toClear draw.Rect) {
	l := b.list
	if n := len(l.Passes) - 1; n >= 0 && l.Passes[n].Calls.Len == 0 && l.Passes[n].Capture == "" &&
		(l.Passes[n].Clear.Empty() || l.Passes[n].Target == draw.Mask) {
		l.Passes = l.Passes[:n] // it came to nothing
	}
	l.Passes = append(l.Passes, draw.Pass{Target: target, Viewport: viewport, Clear: toClear, Calls: draw.Since(l.Calls, len(l.Calls))})
}

// emit adds a call to the current pass, unless it would draw nothing.
func (b *Builder) emit(c *draw.Call) {
	if c.Geometry.Indexes.Len == 0 || c.Scissor.Empty() {
		return
	}
	l := b.list
	l.Calls = append(l.Calls, *c)
	l.Passes[len(l.Passes)-1].Calls.Len++
	for _, t := range draw.In(l.Textures, c.Textures) {
		if t.Capture != "" && !slices.Contains(l.Captures, t.Capture) {
			l.ReadsEarlier = addName(l.ReadsEarlier, t.Capture)
		}
	}
}

// capture copies part of the picture to an image, and ends the current pass.
func (b *Builder) capture(image string, from draw.Rect) {
	if image == "" || from.Empty() {
		return
	}
	l := b.list
	b.beginPass(draw.Picture, from, draw.Rect{})
	l.Passes[len(l.Passes)-1].Capture = image
	l.Captures = addName(l.Captures, image)
}

func addName(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// listed returns a geometry's vertices with the list's indexes from first on.
func listed(g draw.Geometry, l *draw.List, first int) draw.Geometry {
	g.ListIndexes, g.Indexes = true, draw.Since(l.Indexes, first)
	return g
}

// stream copies triangles into the list.
func (b *Builder) stream(vertices []mesh.Vertex, indexes []uint32) draw.Geometry {
	l := b.list
	base, first := len(l.Vertices), len(l.Indexes)
	l.Vertices, l.Indexes = append(l.Vertices, vertices...), append(l.Indexes, indexes...)
	return listed(draw.Geometry{Base: int32(base)}, l, first)
}

// crop returns the part of the picture that views now draw into.
func (b *Builder) crop() draw.Rect { return b.crops[len(b.crops)-1] }

func (b *Builder) pushCrop(c renderworld.Crop) {
	size := viewport(b.crop(), 0, 0, c.Width, c.Height)
	side := func(n, most int32) int32 {
		if c.PowerOfTwo {
			n = draw.CaptureSize(draw.Rect{X1: n + 1}).X1 / 2
		}
		for n > most {
			n /= 2
		}
		return max(n, 1)
	}
	b.crops = append(b.crops, draw.Rect{X1: side(size.Width(), b.crops[0].X1), Y1: side(size.Height(), b.crops[0].Y1)})
}

func (b *Builder) popCrop() { b.crops = b.crops[:max(len(b.crops)-1, 1)] }

// viewport converts a rectangle of the virtual screen to pixels of a crop.
func viewport(crop draw.Rect, x, y, width, height int32) draw.Rect {
	const farthest = 1 << 14 // the least size of viewport that drivers take
	pixel := func(at int64, size int32, of, round float32) int32 {
		return int32(min(max(float32(float32(at)*(float32(size)/of))+round, -farthest), farthest))
	}
	w, h := crop.X1, crop.Y1
	return draw.Rect{
		X0: pixel(int64(x), w, renderworld.ScreenWidth, 0),
		X1: pixel(int64(x)+int64(width), w, renderworld.ScreenWidth, 0.5),
		Y0: h - pixel(int64(y)+int64(height), h, renderworld.ScreenHeight, 0.5),
		Y1: h - pixel(int64(y), h, renderworld.ScreenHeight, 0.5),
	}
}
