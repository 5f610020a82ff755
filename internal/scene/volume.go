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
	casts   []uint8  // 1 or 0 for each triangle, after a 0 that an open edge finds
	casters []int32  // the triangles that cast
	edges   []int32  // of the outline, as places in the shape's indexes
	placed  []uint32 // by vertex, one more than the index of its pair of points, or 0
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

// extrude adds to the list the volume behind the outline. It ends at a plane or, for the zero
// plane, at infinity.
func (w *volumeBuilder) extrude(l *draw.List, s *shape, light geom.Vec3, end geom.Plane, caps bool) draw.Geometry {
	w.placed = zeroed(w.placed, len(s.vertices))
	base, first, points, indexes := len(l.Points), len(l.Indexes), l.Points, l.Indexes
	// nearness gives the reciprocal of how many times farther from the light a point's end is.
	var nearness geom.Plane
	if height := end.At(light); height > 0 {
		nearness = end.Scale(-1 / height).Add(geom.Plane{D: 1})
	}
	// point returns the index of a vertex. The next one is its far end.
	point := func(v uint32) uint32 {
		if w.placed[v] == 0 {
			w.placed[v] = uint32(len(points)-base) + 1
			p := s.vertices[v].Pos
			near := nearness.At(p)
			if near > 1 {
				near = 1 // it is past the plane already
			}
			points = append(points, draw.XYZW(p, 1), draw.XYZW(p.Sub(light).AddScaled(light, near), near))
		}
		return w.placed[v] - 1
	}
	for _, e := range w.edges {
		a, b := point(s.indexes[e]), point(s.indexes[e-e%3+(e+1)%3])
		indexes = append(indexes, a, b, b+1, a, b+1, a+1)
	}
	if caps {
		for _, t := range w.casters {
			a, b, c := point(s.indexes[3*t]), point(s.indexes[3*t+1]), point(s.indexes[3*t+2])
			indexes = append(indexes, c, b, a, a+1, b+1, c+1)
		}
	}
	l.Points, l.Indexes = points, indexes
	return listed(draw.Geometry{Points: true, Base: int32(base)}, l, first)
}
