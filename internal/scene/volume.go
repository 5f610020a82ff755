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
	w.casts = slices.Grow(w.casts[:0], len(planes)-mesh.Open)[:len(planes)-mesh.Open]
	w.casters = slices.Grow(w.casters[:0], len(planes))[:len(planes)]
	casts := w.casts[-mesh.Open:]
	w.casters = w.casters[:facingAway(planes, light, casts, w.casters)]
	if filter != nil {
		w.casters = slices.DeleteFunc(w.casters, func(t int32) bool {
			excluded := filter.excludes(s.indexes[3*t : 3*t+3])
			if excluded {
				casts[t] = 0
			}
			return excluded
		})
	}
	w.edges = slices.Grow(w.edges[:0], 3*len(w.casters))[:3*len(w.casters)]
	w.edges = w.edges[:borders(w.casters, s.neighbors, w.casts, w.edges)]
}

// facingAway marks and lists the planes that have a point behind them, and returns their number.
func facingAway(planes []geom.Plane, p geom.Vec3, marks []uint8, list []int32) (n int) {
	marks = marks[:len(planes)]
	for t := range planes {
		away := isNegative(planes[t].At(p))
		marks[t], list[n] = away, int32(t)
		n += int(away)
	}
	return n
}

// borders lists the edges of the casters that have no caster across them, and returns their number.
func borders(casters, neighbors []int32, casts []uint8, list []int32) (n int) {
	for _, t := range casters {
		e := 3 * int(t)
		across, next := (*[3]int32)(neighbors[e:]), (*[3]int32)(list[n:])
		a, b, c := casts[across[0]-mesh.Open]^1, casts[across[1]-mesh.Open]^1, casts[across[2]-mesh.Open]^1
		next[0] = int32(e)
		next[a] = int32(e + 1)
		next[a+b] = int32(e + 2)
		n += int(a + b + c)
	}
	return n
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
