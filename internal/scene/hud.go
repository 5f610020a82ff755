package scene

import (
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/renderworld"
)

// hudTransform maps the virtual screen to clip space.
var hudTransform = draw.Mat4{
	{2.0 / renderworld.ScreenWidth, 0, 0, -1},
	{0, -2.0 / renderworld.ScreenHeight, 0, 1},
	{0, 0, -2, -1},
	{0, 0, 0, 1},
}

// drawHUD draws a 2D overlay over the whole crop, its surfaces in the order given.
func (b *Builder) drawHUD(h *renderworld.HUD) {
	if len(h.Surfaces) == 0 || h.Surfaces[0].NumVertices == 0 {
		return
	}
	l, c := b.list, &b.catalog
	for i := range h.Surfaces {
		if s := &h.Surfaces[i]; s.NumIndexes > 0 {
			c.want(c.look(c.lib.Material(s.Material)))
		}
	}
	c.load()

	firstVertex, firstIndex := int32(len(l.Vertices)), int32(len(l.Indexes))
	for i := range h.Vertices {
		l.Vertices = append(l.Vertices, vertexOf(&h.Vertices[i]))
	}
	for _, index := range h.Indexes {
		l.Indexes = append(l.Indexes, uint32(index))
	}
	b.beginPass(draw.Picture, b.crop(), draw.Rect{})
	call := draw.Call{Scissor: b.crop(), Transform: l.AddTransform(&hudTransform)}
	for i := range h.Surfaces {
		s := &h.Surfaces[i]
		if s.NumIndexes == 0 || b.full() {
			continue
		}
		var parms [12]float32
		copy(parms[:], s.Color[:])
		look := c.look(c.lib.Material(s.Material))
		call.Geometry = draw.Geometry{
			Base: firstVertex + s.FirstVertex, ListIndexes: true, Indexes: draw.Span{First: firstIndex + s.FirstIndex, Len: s.NumIndexes},
		}
		canvas{builder: b, look: look, registers: b.evaluate(look.Material, b.time, &parms, &[8]float32{}, 0)}.draw(call)
	}
	b.painted = true
}
