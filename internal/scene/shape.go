package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/scene/particles"
)

// shape is one surface of an entity, as it is now.
type shape struct {
	look      *look
	vertices  []mesh.Vertex
	indexes   []uint32
	neighbors []int32 // nil for a shape that cannot cast a shadow
	bounds    geom.Bounds
	clusters  []cluster // nil unless it is static and large

	piece    *piece // nil for a shape that is made for the view
	geometry draw.Geometry

	// A skinned shape gets its tangents, planes and pairs only when they are needed, since
	// many are out of sight or cast no shadow.
	skinned *mesh.Mesh
	derived bool
	planes  []geom.Plane
	pairs   draw.Geometry
}

// shapesOf returns an entity's surfaces. Changing ones are made once for a view and its subviews.
func (b *Builder) shapesOf(e *entity, v *view) []shape {
	if e.form.Kind == model.Static || e.shapedAt == b.stamp {
		return e.shapes
	}
	e.shapes, e.shapedAt = e.shapes[:0], b.stamp
	switch e.form.Kind {
	case model.Skinned:
		b.pose(e)
	case model.Sprite:
		b.addSprite(e)
	case model.Beam:
		b.addBeam(e, v)
	case model.Particles:
		emitter, stages := b.emitter(e, v), e.form.Particles.Stages
		for i := range stages {
			if l := e.dress(stages[i].Material, &b.catalog); l != nil && l.Drawn {
				first := len(b.list.Vertices)
				b.list.Vertices = emitter.Stage(b.list.Vertices, &stages[i])
				e.shapes = append(e.shapes, b.quadsSince(first, l, e.bounds))
			}
		}
	}
	return e.shapes
}

func (b *Builder) pose(e *entity) {
	if len(e.def.Joints) != len(e.form.Joints) {
		return
	}
	b.skeleton = b.skeleton[:0].Append(e.def.Parms[parmSkinScale], e.def.Joints...)
	for i := range e.form.Surfaces {
		s := &e.form.Surfaces[i]
		l := e.dress(s.Material, &b.catalog)
		if l == nil || !l.Drawn && !l.CastsShadow || b.full() {
			continue
		}
		list, piece := b.list, &e.form.pieces[i]
		first := len(list.Vertices)
		list.Vertices = slices.Grow(list.Vertices, len(s.Vertices))[:first+len(s.Vertices)]
		vertices, g := list.Vertices[first:], piece.mesh.Whole()
		g.Base = int32(first)
		e.shapes = append(e.shapes, shape{
			look: l, piece: piece, vertices: vertices, indexes: s.Indexes, neighbors: s.Neighbors, geometry: g, skinned: &s.Mesh,
			bounds: s.Rig.Pose(vertices, s.Vertices, b.skeleton),
		})
	}
}

// geometryOf returns what draws a shape.
func (b *Builder) geometryOf(s *shape) draw.Geometry {
	if s.skinned != nil && !s.derived && s.look.needsFrame {
		// The list's vertices may have moved since the pose.
		s.vertices, s.derived = b.list.Vertices[s.geometry.Base:][:len(s.vertices)], true
		s.skinned.DerivePosed(s.vertices)
	}
	return s.geometry
}

// planesOf returns the planes of a shape's triangles.
func (b *Builder) planesOf(s *shape) []geom.Plane {
	if s.planes == nil {
		first := len(b.planes)
		b.planes = mesh.AppendPlanes(b.planes, s.vertices, s.indexes)
		s.planes = b.planes[first:]
	}
	return s.planes
}

func (b *Builder) emitter(e *entity, v *view) particles.Emitter {
	a := &e.frame.Axis
	return particles.Emitter{
		Time: v.timeOf(e), Parms: &e.def.Parms, Budget: &b.particleBudget, Up: a.In(geom.Vec3{Z: 1}),
		View: geom.Axis{Forward: a.In(v.axis.Forward), Left: a.In(v.axis.Left), Up: a.In(v.axis.Up)},
	}
}

// quadsSince makes a shape of the particles that end the list's vertices.
func (b *Builder) quadsSince(first int, l *look, bounds geom.Bounds) shape {
	list := b.list
	firstIndex := len(list.Indexes)
	list.Indexes = particles.Indexes(list.Indexes, (len(list.Vertices)-first)/4)
	return shape{
		look: l, vertices: list.Vertices[first:], indexes: list.Indexes[firstIndex:], bounds: bounds,
		geometry: listed(draw.Geometry{Base: int32(first)}, list, firstIndex),
	}
}

func (b *Builder) addSprite(e *entity) {
	w, h := e.def.Parms[parmSpriteWidth]/2, e.def.Parms[parmSpriteHeight]/2
	var corners [4]mesh.Vertex
	for i, st := range [4][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		corners[i] = mesh.Vertex{
			Pos: geom.Vec3{Y: w * (1 - 2*st[0]), Z: h * (1 - 2*st[1])}, ST: st,
			Normal: geom.Vec3{X: 1}, Tangent: geom.Vec3{Y: 1}, Bitangent: geom.Vec3{Z: 1},
		}
	}
	b.addQuad(e, &corners, [6]uint32{0, 1, 3, 1, 2, 3})
}

func (b *Builder) addBeam(e *entity, v *view) {
	end := e.beamEnd()
	side := end.Cross(end.Scale(0.5).Sub(e.frame.ToLocal(v.origin))).Unit()
	if width := e.def.Parms[parmBeamWidth]; width != 0 {
		side = side.Scale(width / 2)
	}
	corners := [4]mesh.Vertex{
		{Pos: side}, {Pos: side.Neg(), ST: [2]float32{0, 1}},
		{Pos: end.Add(side), ST: [2]float32{1, 0}}, {Pos: end.Sub(side), ST: [2]float32{1, 1}},
	}
	b.addQuad(e, &corners, [6]uint32{0, 2, 1, 2, 3, 1})
}

// addQuad gives an entity a shape in its own colour.
func (b *Builder) addQuad(e *entity, corners *[4]mesh.Vertex, indexes [6]uint32) {
	l := e.dress(b.catalog.lib.Material(asset.DefaultMaterial), &b.catalog)
	if l == nil {
		return
	}
	for i := range corners {
		for k, c := range e.def.Parms[:4] {
			if geom.Abs(c) < 1<<23 {
				corners[i].Color[k] = uint8(int32(255 * c)) // wraps, as in the engine
			}
		}
	}
	g := b.stream(corners[:], indexes[:])
	vertices := b.list.Vertices[g.Base:]
	e.shapes = append(e.shapes, shape{
		look: l, vertices: vertices, indexes: draw.In(b.list.Indexes, g.Indexes), bounds: mesh.Bound(vertices), geometry: g,
	})
}
