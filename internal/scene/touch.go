package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// touch says that a light may reach a surface.
type touch struct {
	light    *viewLight
	surface  int32
	clusters draw.Span // of view.reached; empty if the surface has none
}

// switchOnLights finds the lights that are on and in sight, and asks for their images.
func (v *view) switchOnLights() {
	b := v.builder
	for i := range v.lights {
		l := &v.lights[i]
		if l.registers = b.evaluate(l.look.Material, v.time, &l.def.Parms, &v.globals, l.def.Emitter); !l.isOn() {
			continue
		}
		l.rect = v.rectOf(&l.hull, &v.scratch)
		if l.on = !l.rect.Intersect(l.window).Empty(); l.on {
			b.catalog.want(l.look)
			b.catalog.want(l.falloff)
		}
	}
}

// isOn reports whether any stage of the light shows.
func (l *viewLight) isOn() bool {
	if l.look.Light >= material.BlendLight {
		return len(l.look.Stages) > 0
	}
	for i := range l.look.Stages {
		s, r := &l.look.Stages[i], l.registers
		if r[s.Condition] != 0 && max(r[s.Color[0]], r[s.Color[1]], r[s.Color[2]]) >= 0.001 {
			return true
		}
	}
	return false
}

// findTouches finds, for each light that is on, the surfaces in sight that it may reach.
func (v *view) findTouches() {
	b := v.builder
	v.lamps, v.touches, v.reached = v.lamps[:0], v.touches[:0], v.reached[:0]
	for i := range v.lights {
		l := &v.lights[i]
		if b.overrun = b.overrun || len(v.lamps)+len(v.touches)+len(v.reached) > maxTouches; !l.on || b.overrun {
			continue
		}
		if l.look.Light < material.BlendLight {
			v.addLamps(l)
		}
		if !l.contained {
			l.rect = v.leakRect(l.light, l.rect)
		}
		first := len(v.touches)
		l.receivers = geom.NoBounds()
		for _, e := range b.entitiesIn(l.light) {
			if at := v.entityAt[e.handle]; at != 0 && v.shades(e) {
				v.touchEntity(l, &v.entities[at-1])
			}
		}
		if l.touches = draw.Since(v.touches, first); l.touches.Len > 0 {
			b.list.Stats.Lights++
		}
	}
}

func (v *view) touchEntity(l *viewLight, e *viewEntity) {
	r, receivers := l.reachIn(&e.frame), geom.NoBounds()
	for i := e.surfaces.First; i < e.surfaces.First+e.surfaces.Len; i++ {
		s := &v.surfaces[i]
		if s.shape == nil || !s.look.ReceivesLight || s.look.Spectrum != l.look.Spectrum ||
			l.look.Light >= material.BlendLight && s.look.Coverage == material.Translucent {
			continue
		}
		if whole := boxOf(s.shape.bounds); r.misses(&whole) {
			continue
		}
		first, bounds := len(v.reached), s.shape.bounds
		if s.shape.clusters != nil {
			bounds = geom.NoBounds()
			oneSided := l.look.Light == material.OrdinaryLight && !litFromBehind(s, e)
			for k, c := range draw.In(v.clusters, s.clusters) {
				if (!oneSided || !c.turnsAwayFrom(r.source)) && !r.misses(&c.box) {
					v.reached, bounds = append(v.reached, int32(k)), bounds.Union(c.bounds())
				}
			}
			if len(v.reached) == first {
				continue
			}
		}
		v.touches = append(v.touches, touch{l, i, draw.Since(v.reached, first)})
		if s.look.Coverage != material.Translucent {
			receivers = receivers.Union(bounds)
		}
	}
	if !receivers.Empty() {
		for _, p := range receivers.Corners() {
			l.receivers.Add(e.frame.ToWorld(p))
		}
	}
}

// entitiesIn returns the entities that share an area with a light and reach into its volume.
// The result is good until the next call.
func (b *Builder) entitiesIn(l *light) []*entity {
	b.searches++
	b.found = b.found[:0]
	for _, a := range l.areas {
		for _, e := range b.stage.areas[a].entities {
			if e.metBy != b.searches && e.box.Touches(l.box) && !outside(e.bounds, &e.frame, l.sides[:]) {
				b.found = append(b.found, e)
			}
			e.metBy = b.searches
		}
	}
	return b.found
}

// litFromBehind reports whether triangles that face away from an ordinary light get it all the same.
func litFromBehind(s *surface, e *viewEntity) bool {
	return s.look.NoShadows || s.look.NoSelfShadow || e.def.NoShadow || e.def.NoSelfShadow
}

// litTriangles returns just the triangles of a surface that the engine would give to a light.
func (v *view) litTriangles(s *surface, l *viewLight) draw.Geometry {
	b, e := v.builder, &v.entities[s.entity]
	r := l.reachIn(&e.frame)
	everySide := l.look.Light != material.OrdinaryLight || litFromBehind(s, e)
	if cut := b.triangles.set(s.shape, &r); !cut && everySide {
		return s.litGeometry
	}
	var planes []geom.Plane
	if !everySide {
		planes = b.planesOf(s.shape)
	}
	list, first, indexes := b.list, len(b.list.Indexes), s.shape.indexes
	for i := range len(indexes) / 3 {
		if t := indexes[3*i:][:3]; (everySide || planes[i].At(r.source) >= 0) && !b.triangles.excludes(t) {
			list.Indexes = append(list.Indexes, t[0], t[1], t[2])
		}
	}
	return listed(s.litGeometry, list, first)
}
