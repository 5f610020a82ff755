package scene

import (
	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/scene/particles"
	"github.com/rdemo/rdemo/renderworld"
)

// form is a model made ready for drawing.
type form struct {
	*model.Model
	pieces []piece     // one for each surface
	bounds geom.Bounds // of a static or a particle model
}

// piece is a surface of a form. A skinned one has nothing but the indexes of its mesh.
type piece struct {
	mesh     draw.Mesh
	pairs    draw.Mesh    // for shadows, from when it first casts one
	planes   []geom.Plane // of the triangles
	clusters []cluster
}

func (c *catalog) form(m *model.Model) *form {
	f := c.forms[m]
	if f == nil {
		f = newForm(m, false)
		c.forms[m] = f
	}
	return f
}

func newForm(m *model.Model, transient bool) *form {
	f := &form{Model: m, bounds: m.Bounds}
	switch m.Kind {
	case model.Particles:
		f.bounds = particles.Bounds(m.Particles)
	case model.Skinned:
		for i := range m.Surfaces {
			f.pieces = append(f.pieces, piece{mesh: draw.Mesh{Indexes: m.Surfaces[i].Indexes}})
		}
	case model.Static:
		f.pieces = make([]piece, len(m.Surfaces))
		for i := range m.Surfaces {
			s := &m.Surfaces[i]
			f.pieces[i] = piece{
				mesh:   draw.Mesh{Vertices: s.Vertices, Indexes: s.Indexes, Transient: transient},
				planes: mesh.AppendPlanes(nil, s.Vertices, s.Indexes),
			}
			f.pieces[i].clusters = clustersOf(&s.Mesh, f.pieces[i].planes)
		}
	}
	return f
}

// define makes a form of a model that the demo itself holds.
func (c *catalog) define(m *renderworld.Model) *form {
	parts := make([]model.Part, len(m.Surfaces))
	for i, s := range m.Surfaces {
		p := model.Part{Material: c.lib.Material(s.Material), NoNormals: true}
		for k := range s.Vertices {
			p.Vertices = append(p.Vertices, vertexOf(&s.Vertices[k]))
			p.NoNormals = p.NoNormals && s.Vertices[k].Normal == [3]float32{}
		}
		for _, index := range s.Indexes {
			p.Indexes = append(p.Indexes, uint32(index))
		}
		if p.NoNormals && p.Material.BackSides {
			// The back side is a copy that keeps whatever normals it is given.
			mesh.Smooth(p.Vertices, p.Indexes[:len(p.Indexes)/3*3])
		}
		parts[i] = p
	}
	return newForm(model.NewStatic(m.Name, parts), true)
}

func vertexOf(v *renderworld.Vertex) mesh.Vertex {
	return mesh.Vertex{
		Pos: geom.V(v.Position), ST: v.TexCoord, Color: v.Color,
		Normal: geom.V(v.Normal), Tangent: geom.V(v.Tangents[0]), Bitangent: geom.V(v.Tangents[1]),
	}
}
