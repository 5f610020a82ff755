package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/asset/skin"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/renderworld"
)

// The parameters that shape the models made for each view.
const (
	parmSkinScale    = 8
	parmSpriteWidth  = 8
	parmSpriteHeight = 9
	parmBeamEnd      = 8
	parmBeamWidth    = 11
)

// entity is a world's entity with its assets and its place.
type entity struct {
	handle renderworld.Handle
	def    *renderworld.Entity
	order  uint64             // the update that the rest was derived from
	source *renderworld.Model // the demo's own model, if it shows one

	form      *form
	custom    *material.Material
	skin      *skin.Skin
	reference *material.Material
	frame     geom.Frame
	rigid     bool        // its axes neither scale nor mirror it
	bounds    geom.Bounds // in its own space
	box       geom.Bounds // in the world
	areas     []int
	isArea    bool

	shapes   []shape
	shapedAt uint64 // the stamp of the view that a changing model's shapes were made for
	metBy    uint64 // the last search of a light's areas that came upon it
}

func (s *stage) placeEntity(e *entity, f *form, c *catalog) {
	def := e.def
	e.form, e.custom, e.skin, e.reference = f, nil, nil, nil
	if def.Material != "" {
		e.custom = c.lib.Material(def.Material)
	}
	if def.Skin != "" {
		e.skin = c.lib.Skin(def.Skin)
	}
	if def.ReferenceMaterial != "" {
		e.reference = c.lib.Material(def.ReferenceMaterial)
	}
	e.frame = geom.Frame{Origin: geom.V(def.Origin), Axis: geom.A(def.Axis)}
	e.rigid = isRigid(&e.frame.Axis)
	e.bounds, e.box = e.localBounds(), geom.NoBounds()
	e.areas, e.shapes, e.shapedAt = e.areas[:0], e.shapes[:0], 0

	var own int
	if own, e.isArea = s.areaOf[f.Model]; e.bounds.Empty() {
		return
	}
	corners := e.bounds.Corners()
	for i, p := range corners {
		corners[i] = e.frame.ToWorld(p)
		e.box.Add(corners[i])
	}
	if e.isArea {
		e.areas = append(e.areas, own)
	} else {
		e.areas = s.level.AreasTouching(e.areas, corners[:])
	}
	if f.Kind != model.Static {
		return
	}
	for i := range f.pieces {
		surface, p := &f.Surfaces[i], &f.pieces[i]
		if l := e.dress(surface.Material, c); l != nil {
			e.shapes = append(e.shapes, shape{
				look: l, piece: p, vertices: surface.Vertices, indexes: surface.Indexes, neighbors: surface.Neighbors,
				bounds: surface.Bounds, planes: p.planes, clusters: p.clusters, geometry: p.mesh.Whole(),
			})
		}
	}
}

func isRigid(a *geom.Axis) bool {
	const slack = 1e-3
	return a.Forward.Cross(a.Left).Sub(a.Up).Len() < slack && a.Left.Cross(a.Up).Sub(a.Forward).Len() < slack && geom.Abs(a.Up.Len()-1) < slack
}

func (e *entity) localBounds() geom.Bounds {
	parms := &e.def.Parms
	switch e.form.Kind {
	case model.Skinned:
		if b := (geom.Bounds{Min: geom.V(e.def.Bounds[0]), Max: geom.V(e.def.Bounds[1])}); !b.Empty() && b.Min != b.Max {
			return b
		}
		// A program that gives no bounds gets room for any likely pose.
		return e.form.bounds.Grow(e.form.bounds.Size().Len() / 2)
	case model.Sprite:
		return geom.Bounds{}.Grow(max(parms[parmSpriteWidth], parms[parmSpriteHeight]) / 2)
	case model.Beam:
		var b geom.Bounds
		b.Add(e.beamEnd())
		return b.Grow(max(geom.Abs(parms[parmBeamWidth])/2, 1))
	}
	return e.form.bounds
}

func (e *entity) beamEnd() geom.Vec3 {
	return e.frame.ToLocal(geom.V([3]float32(e.def.Parms[parmBeamEnd:])))
}

// dress returns what a surface is drawn with on this entity, or nil if it is left out.
func (e *entity) dress(m *material.Material, c *catalog) *look {
	switch {
	case !m.Drawn:
	case e.custom != nil && m.Deform.Kind != material.NoDeform:
		return nil
	case e.custom != nil:
		m = e.custom
	case e.skin != nil:
		m = c.lib.Remap(e.skin, m)
	}
	return c.look(m)
}

// outside reports whether a box in a frame's space is wholly behind one of some world planes.
func outside(box geom.Bounds, f *geom.Frame, planes []geom.Plane) bool {
	for _, p := range planes {
		if _, hi := box.Span(f.PlaneToLocal(p)); hi < 0 {
			return true
		}
	}
	return false
}
