package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
)

// extrude adds to the list the triangles of the shadow volume behind an outline. They index the
// pairs of points that appendPairs makes.
func extrude(l *draw.List, s *shape, o *mesh.Outline, caps bool) {
	first, edges, indexes := len(l.Indexes), o.Edges(s.neighbors), s.indexes
	l.Indexes = slices.Grow(l.Indexes, 6*len(edges))[:first+6*len(edges)]
	quads := l.Indexes[first:]
	for i, edge := range edges {
		from := uint32(edge)
		to := from + 1
		if to%3 == 0 {
			to -= 3
		}
		a, b, quad := 2*indexes[from], 2*indexes[to], quads[6*i:][:6]
		quad[0], quad[1], quad[2], quad[3], quad[4], quad[5] = a, b, b+1, a, b+1, a+1
	}
	if caps {
		for _, t := range o.Triangles {
			a, b, c := 2*indexes[3*t], 2*indexes[3*t+1], 2*indexes[3*t+2]
			l.Indexes = append(l.Indexes, c, b, a, a+1, b+1, c+1)
		}
	}
}

// appendPairs appends each vertex twice: as it is, and marked to be moved away from a light.
func appendPairs(dst []draw.Vec4, vertices []mesh.Vertex) []draw.Vec4 {
	first := len(dst)
	dst = slices.Grow(dst, 2*len(vertices))[:first+2*len(vertices)]
	for i := range vertices {
		p, pair := vertices[i].Pos, dst[first+2*i:][:2]
		near, far := &pair[0], &pair[1]
		near[0], near[1], near[2], near[3] = p.X, p.Y, p.Z, 1
		far[0], far[1], far[2], far[3] = p.X, p.Y, p.Z, 0
	}
	return dst
}

// pairsOf returns a shape's pairs of points, which all its shadows share.
func (b *Builder) pairsOf(s *shape) draw.Geometry {
	if p := s.piece; s.skinned == nil {
		if p.pairs.Points == nil {
			p.pairs = draw.Mesh{Points: appendPairs(nil, s.vertices), Transient: p.mesh.Transient}
		}
		return p.pairs.Whole()
	}
	if !s.pairs.Points {
		s.pairs = draw.Geometry{Points: true, Base: int32(len(b.list.Points))}
		b.list.Points = appendPairs(b.list.Points, s.vertices)
	}
	return s.pairs
}
