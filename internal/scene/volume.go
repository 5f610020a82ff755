package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// volumeBuilder makes shadow volumes.
//
// Its loops over all triangles have no branches, since which way one faces is as good as random:
// they store every candidate, and move on only from those that count.
type volumeBuilder struct {
	casts   []uint8 // 1 or 0 for each triangle, after a 0 that an open edge finds
	casters []int32 // the triangles that cast
	edges   []int32 // of the outline, as places in the shape's indexes

}

// outline finds the triangles that face away from a light, and the edges around them.
// A filter, if given, leaves out those beyond the light's volume.
func (w *volumeBuilder) outline(s *shape, planes []geom.Plane, filter *triangleFilter, light geom.Vec3) {
	w.casts = zeroed(w.casts, len(planes)-mesh.Open)
	casts := w.casts[-mesh.Open:][:len(planes)]
	for t := range planes {
		casts[t] = isNegative(planes[t].At(light))
	}
	if filter != nil {
		for t := range casts {
			if filter.excludes(s.indexes[3*t : 3*t+3]) {
				casts[t] = 0
			}
		}
	}

	casters, n := slices.Grow(w.casters[:0], len(casts))[:len(casts)], 0
	for t, c := range casts {
		casters[n] = int32(t)
		n += int(c)
	}
	w.casters = casters[:n]

	edges, padded, n := slices.Grow(w.edges[:0], 3*n)[:3*n], w.casts, 0
	for _, t := range w.casters {
		for k, across := range s.neighbors[3*t : 3*t+3] {
			edges[n] = 3*t + int32(k)
			n += int(1 - padded[across-mesh.Open])
		}
	}
	w.edges = edges[:n]
}

// extrude adds to the list the triangles of the volume behind the outline. They index the pairs
// of points that appendPairs makes.
func (w *volumeBuilder) extrude(l *draw.List, s *shape, caps bool) {
	first := len(l.Indexes)
	l.Indexes = slices.Grow(l.Indexes, 6*len(w.edges))[:first+6*len(w.edges)]
	for i, e := range w.edges {
		a, b := 2*s.indexes[e], 2*s.indexes[e-e%3+(e+1)%3]
		quad := l.Indexes[first+6*i:][:6]
		quad[0], quad[1], quad[2], quad[3], quad[4], quad[5] = a, b, b+1, a, b+1, a+1
	}
	if caps {
		for _, t := range w.casters {
			a, b, c := 2*s.indexes[3*t], 2*s.indexes[3*t+1], 2*s.indexes[3*t+2]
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
