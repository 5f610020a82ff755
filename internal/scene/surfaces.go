package scene

import (
	"cmp"
	"slices"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/scene/deform"
)

// surface is a shape that a view draws.
type surface struct {
	shape    *shape // nil for the particles that another surface gives off
	look     *look
	clusters draw.Span // of view.clusters
	entity   int32     // index in view.entities

	// Lights see neither a deform nor the colour of a reference material, so they have their own.
	geometry, litGeometry   draw.Geometry
	registers, litRegisters []float32
}

// gatherSurfaces lists the surfaces in sight and puts them in drawing order: by their sort value,
// then from the entity that portal flow met last.
func (v *view) gatherSurfaces() {
	b := v.builder
	v.surfaces, v.order, v.clusters = v.surfaces[:0], v.order[:0], v.clusters[:0]
	for i := len(v.entities) - 1; i >= 0 && !b.full(); i-- {
		e, first := &v.entities[i], len(v.surfaces)
		if e.rect.Empty() {
			continue
		}
		var sight [5]slab
		for k, p := range v.frustumOf(e.rect) {
			sight[k] = slabOf(e.frame.PlaneToLocal(p))
		}
		shapes := b.shapesOf(e.entity, v)
		for k := range shapes {
			s, whole := &shapes[k], boxOf(shapes[k].bounds)
			if s.look.Drawn && len(s.indexes) > 0 && !whole.behindAny(sight[:]) {
				v.addSurface(s, int32(i), sight[:])
			}
		}
		e.surfaces = draw.Since(v.surfaces, first)
		b.list.Stats.Entities++
	}
	for i := range v.surfaces {
		v.order = append(v.order, int32(i))
		b.catalog.want(v.surfaces[i].look)
	}
	slices.SortFunc(v.order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(v.surfaces[i].look.Sort, v.surfaces[j].look.Sort), cmp.Compare(i, j))
	})
}

func (v *view) addSurface(from *shape, index int32, sight []slab) {
	b, e := v.builder, &v.entities[index]
	s := v.newSurface(from.look, b.geometryOf(from), index)
	s.shape = from
	if first := len(v.clusters); from.look.ReceivesLight {
		for k := range from.clusters {
			if c := &from.clusters[k]; (!e.rigid || !c.turnsAwayFrom(e.eye)) && !c.behindAny(sight) {
				v.clusters = append(v.clusters, c)
			}
		}
		s.clusters = draw.Since(v.clusters, first)
	}
	switch d := &from.look.Deform; d.Kind {
	case material.NoDeform:
	case material.DeformParticle, material.DeformParticle2:
		v.addSurfaceParticles(from, index)
	default:
		viewer := deform.Viewer{Eye: e.eye, Left: e.frame.Axis.In(v.axis.Left), Up: e.frame.Axis.In(v.axis.Up)}
		if v.mirrored {
			viewer.Left = viewer.Left.Neg()
		}
		if r := &b.deformed; r.Apply(d, s.registers, &viewer, from.vertices, from.indexes) {
			if from.look.ReceivesLight {
				mesh.Smooth(r.Vertices, r.Indexes)
			}
			s.geometry = b.stream(r.Vertices, r.Indexes)
		}
	}
	v.surfaces = append(v.surfaces, s)
}

func (v *view) newSurface(l *look, g draw.Geometry, index int32) surface {
	e := v.entities[index].entity
	evaluate := func(m *material.Material, parms *[12]float32) []float32 {
		return v.builder.evaluate(m, v.timeOf(e), parms, &v.globals, e.def.Emitter)
	}
	s := surface{look: l, entity: index, geometry: g, litGeometry: g, litRegisters: evaluate(l.Material, &e.def.Parms)}
	s.registers = s.litRegisters
	if e.reference != nil && len(e.reference.Stages) > 0 && l.Constant == nil {
		parms, r := e.def.Parms, evaluate(e.reference, &e.def.Parms)
		for i, register := range e.reference.Stages[0].Color[:3] {
			parms[i] = r[register]
		}
		s.registers = evaluate(l.Material, &parms)
	}
	return s
}

// addSurfaceParticles adds a surface for each stage of the particles that a shape gives off.
func (v *view) addSurfaceParticles(from *shape, index int32) {
	b, d := v.builder, &from.look.Deform
	emitter, stages := b.emitter(v.entities[index].entity, v), b.catalog.lib.Particle(d.Particle).Stages
	b.sources.Set(from.vertices, from.indexes)
	for i := range stages {
		first := len(b.list.Vertices)
		if d.Kind == material.DeformParticle {
			b.list.Vertices = emitter.ByArea(b.list.Vertices, &stages[i], &b.sources)
		} else {
			b.list.Vertices = emitter.PerTriangle(b.list.Vertices, &stages[i], &b.sources)
		}
		if quads := b.quadsSince(first, b.catalog.look(stages[i].Material), from.bounds); len(quads.indexes) > 0 {
			v.surfaces = append(v.surfaces, v.newSurface(quads.look, quads.geometry, index))
		}
	}
}

// splitPostProcess divides the drawing order at the first surface that is drawn after the fog.
func (v *view) splitPostProcess() (early, late []int32) {
	n := len(v.order)
	for n > 0 && v.surfaces[v.order[n-1]].look.Sort >= material.SortPostProcess {
		n--
	}
	return v.order[:n], v.order[n:]
}

// callFor starts a call that draws a surface's front faces.
func (v *view) callFor(s *surface, g draw.Geometry) draw.Call {
	e := &v.entities[s.entity]
	return draw.Call{
		State:   draw.State{Src: material.One, Dst: material.Zero, Show: v.front, HalfDepth: e.halfDepth},
		Scissor: e.rect, Geometry: g, Transform: e.transform,
	}
}
