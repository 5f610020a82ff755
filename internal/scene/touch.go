package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// lightScale is the engine's r_lightScale, by which lights are brighter than their colour.
const lightScale = 2

// findLitSurfaces finds, for each light that is on, the surfaces in sight that it may reach.
func (v *view) findLitSurfaces() {
	b := v.builder
	v.touched = v.touched[:0]
	for i := range v.lights {
		l := &v.lights[i]
		l.registers = b.evaluate(l.look.Material, v.time, &l.def.Parms, &v.globals, l.def.Emitter)
		if !l.isOn() {
			continue
		}
		if l.rect = v.rectOf(&l.hull, &v.scratch); l.rect.Intersect(l.window).Empty() {
			continue
		}
		first := len(v.touched)
		for _, e := range b.entitiesIn(l.light) {
			if at := v.entityAt[e.handle]; at != 0 && v.shades(e) {
				v.touch(l, &v.entities[at-1])
			}
		}
		if l.touches = draw.Since(v.touched, first); l.touches.Len > 0 || l.look.Light == material.FogLight {
			b.catalog.want(l.look)
			b.catalog.want(l.falloff)
			b.list.Stats.Lights++
		}
		if len(v.touched) > maxTouches {
			b.overrun = true
			return
		}
	}
}

func (v *view) touch(l *viewLight, e *viewEntity) {
	sides := l.sidesIn(&e.frame)
	for i := e.surfaces.First; i < e.surfaces.First+e.surfaces.Len; i++ {
		s := &v.surfaces[i]
		if s.shape == nil || !s.look.ReceivesLight || s.look.Spectrum != l.look.Spectrum ||
			l.look.Light >= material.BlendLight && s.look.Coverage == material.Translucent {
			continue
		}
		if reached, _ := reach(s.shape.bounds, &sides); reached {
			v.touched = append(v.touched, i)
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

// sideMargin is how far inside a light's volume a point must be to count as in it.
const sideMargin = 0.1

// sidesIn returns the sides of the light's volume in an entity's space, moved in by the margin.
func (l *light) sidesIn(f *geom.Frame) (sides [6]geom.Plane) {
	for i, p := range l.sides {
		sides[i] = f.PlaneToLocal(p)
		sides[i].D -= sideMargin
	}
	return sides
}

// reach reports whether some of a box may be inside the sides, and which of them cut it.
func reach(box geom.Bounds, sides *[6]geom.Plane) (reached bool, cutting uint8) {
	for i, p := range sides {
		lo, hi := box.Span(p)
		if !(hi >= 0) {
			return false, 0
		}
		if lo < 0 {
			cutting |= 1 << i
		}
	}
	return true, cutting
}

// triangleFilter tells which triangles of a shape are wholly outside one side of a light's volume.
type triangleFilter struct {
	beyond []uint8 // by vertex, the sides that it is outside
}

func (f *triangleFilter) set(s *shape, sides *[6]geom.Plane, cutting uint8) {
	f.beyond = zeroed(f.beyond, len(s.vertices))
	for k, p := range sides {
		if cutting&(1<<k) == 0 {
			continue
		}
		for i := range f.beyond {
			f.beyond[i] |= isNegative(p.At(s.vertices[i].Pos)) << k
		}
	}
}

// isNegative returns 1 or 0. It has no branch, since the outcome is as good as random.
func isNegative(x float32) uint8 {
	if x < 0 {
		return 1
	}
	return 0
}

func (f *triangleFilter) excludes(t []uint32) bool {
	return f.beyond[t[0]]&f.beyond[t[1]]&f.beyond[t[2]] != 0
}

// litTriangles returns the triangles of a surface that are a light's to draw.
func (v *view) litTriangles(s *surface, l *light) draw.Geometry {
	b, e := v.builder, &v.entities[s.entity]
	sides := l.sidesIn(&e.frame)
	_, cutting := reach(s.shape.bounds, &sides)
	everySide := l.look.Light != material.OrdinaryLight || litFromBehind(s, e)
	if cutting == 0 && everySide {
		return s.litGeometry
	}
	b.triangles.set(s.shape, &sides, cutting)
	list, position := b.list, e.frame.ToLocal(l.position)
	g, first := s.litGeometry, len(list.Indexes)
	for i, plane := range b.planesOf(s.shape) {
		if t := s.shape.indexes[3*i : 3*i+3]; (everySide || plane.At(position) >= 0) && !b.triangles.excludes(t) {
			list.Indexes = append(list.Indexes, t...)
		}
	}
	g.ListIndexes, g.Indexes = true, draw.Since(list.Indexes, first)
	return g
}

// litFromBehind reports whether triangles that face away from an ordinary light get it all the same.
func litFromBehind(s *surface, e *viewEntity) bool {
	return s.look.NoShadows || s.look.NoSelfShadow || e.def.NoShadow || e.def.NoSelfShadow
}
