package scene

import (
	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// volumeBuilder makes shadow volumes.
type volumeBuilder struct {
	casts   []bool   // by triangle
	casters []int32  // the triangles that cast
	placed  []uint32 // by vertex, one more than the index of its pair of points, or 0
}

// build adds to the list the volume behind the triangles that face away from a light. The volume
// ends at a plane or, for the zero plane, at infinity.
func (w *volumeBuilder) build(l *draw.List, s *shape, planes []geom.Plane, filter *triangleFilter, light geom.Vec3, end geom.Plane, caps bool) draw.Geometry {
	w.casts, w.casters, w.placed = zeroed(w.casts, len(planes)), w.casters[:0], zeroed(w.placed, len(s.vertices))
	for t, p := range planes {
		if p.At(light) < 0 && !filter.excludes(s.indexes[3*t:]) {
			w.casts[t], w.casters = true, append(w.casters, int32(t))
		}
	}

	base, first := len(l.Points), len(l.Indexes)
	height := end.At(light)
	// point returns the index of a vertex. The next one is its far end.
	point := func(v uint32) uint32 {
		if w.placed[v] == 0 {
			w.placed[v] = uint32(len(l.Points)-base) + 1
			p := s.vertices[v].Pos
			var near float32 // the reciprocal of how many times farther from the light the end is
			if height > 0 {
				near = min(1-end.At(p)/height, 1)
			}
			l.Points = append(l.Points, draw.XYZW(p, 1), draw.XYZW(p.Sub(light).AddScaled(light, near), near))
		}
		return w.placed[v] - 1
	}
	for _, t := range w.casters {
		corners := s.indexes[3*t : 3*t+3]
		for k, across := range s.neighbors[3*t : 3*t+3] {
			if across == mesh.Open || !w.casts[across] {
				a, b := point(corners[k]), point(corners[(k+1)%3])
				l.Indexes = append(l.Indexes, a, b, b+1, a, b+1, a+1)
			}
		}
		if caps {
			a, b, c := point(corners[0]), point(corners[1]), point(corners[2])
			l.Indexes = append(l.Indexes, c, b, a, a+1, b+1, c+1)
		}
	}
	return draw.Geometry{Points: true, Base: int32(base), ListIndexes: true, Indexes: draw.Since(l.Indexes, first)}
}
