package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/renderworld"
)

// view is one picture of the world: one that the demo asks for, or a mirror's.
type view struct {
	setting
	builder *Builder

	entities []viewEntity
	lights   []viewLight
	surfaces []surface
	order    []int32    // of the surfaces, for drawing
	clusters []*cluster // those in sight, surface by surface
	lamps    []lamp
	touches  []touch
	reached  []int32 // for each touch, indexes among its surface's clusters in sight

	// By handle, one more than the index in entities or lights, or 0.
	entityAt, lightAt []int32
	connected         []bool // by area
	pending           []int
	scratch           polygon
}

// setting is what a view is made from.
type setting struct {
	camera
	id      int32
	time    int32
	globals [8]float32
	start   geom.Vec3 // where portal flow starts

	depth int    // 0 but for a subview
	from  *shape // the surface that shows a subview
	xray  bool
	// clip is a mirror's plane, behind which alpha-tested surfaces are cut away.
	clip geom.Plane
}

func (b *Builder) drawMainView(def *renderworld.View) {
	s := setting{id: def.ID, time: def.Time, globals: [8]float32(def.Parms[:8]), start: geom.V(def.Origin)}
	s.camera = camera{
		origin: geom.V(def.Origin), axis: geom.A(def.Axis), tanX: tanOfHalf(def.FovX), tanY: tanOfHalf(def.FovY),
		near: nearPlane, viewport: viewport(b.crop(), def.X, def.Y, def.Width, def.Height),
	}
	if def.CramZNear {
		s.near = crampedNearPlane
	}
	s.scissor = s.viewport.Intersect(b.crops[0])
	b.stamp++
	b.time, b.planes = def.Time, b.planes[:0]
	b.drawView(&s)
}

// drawView draws a view: its subviews first, then each of its passes.
func (b *Builder) drawView(s *setting) {
	if s.scissor.Empty() || !(s.tanX > 0 && s.tanY > 0) || b.full() {
		return
	}
	if s.depth == len(b.views) {
		b.views = append(b.views, &view{builder: b})
	}
	v := b.views[s.depth]
	v.setting = *s
	v.derive()

	v.findVisible()
	v.gatherSurfaces()
	if len(v.surfaces) == 0 {
		return
	}
	v.switchOnLights()
	b.catalog.load()
	v.findTouches()
	v.drawSubviews()

	b.beginPass(draw.Picture, v.viewport, v.scissor)
	v.drawDepth()
	v.drawLights()
	early, late := v.splitPostProcess()
	v.drawStages(early)
	v.drawFog()
	if len(late) > 0 {
		v.capture(texture.CurrentRender)
		v.drawStages(late)
	}
	b.painted = true
	b.list.Stats.Views++
}

// capture copies the view so far to an image, and carries on.
func (v *view) capture(image string) {
	b := v.builder
	b.capture(image, v.viewport.Intersect(b.crops[0]))
	b.beginPass(draw.Picture, v.viewport, draw.Rect{})
}

// timeOf returns the clock of an entity's materials and particles. Any other time group than the
// view's follows the game, which does not run during playback.
func (v *view) timeOf(e *entity) int32 {
	if e.def.TimeGroup != 0 {
		return 0
	}
	return v.time
}

// evaluate returns a material's registers, which last for the frame.
func (b *Builder) evaluate(m *material.Material, time int32, parms *[12]float32, globals *[8]float32, emitter int32) []float32 {
	if m.Constant != nil {
		return m.Constant
	}
	in := material.Inputs{Time: float32(time) * 0.001, Parms: *parms, Globals: *globals}
	if m.UsesSound && emitter != 0 && b.options.Loudness != nil {
		in.Sound = b.options.Loudness(emitter)
	}
	if n := m.NumRegisters(); cap(b.registers)-len(b.registers) < n {
		b.registers = make([]float32, 0, min(2*cap(b.registers), 1<<22)+n)
	}
	used := len(b.registers)
	r := m.Eval(b.registers[used:], &in)
	b.registers = b.registers[:used+len(r)]
	return r
}
