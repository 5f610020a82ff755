package scene

import "github.com/rdemo/rdemo/internal/geom"

// sideMargin is how far inside a light's volume a point must be to count as in it.
const sideMargin = 0.1

// reach is a light's extent in an entity's space.
type reach struct {
	source geom.Vec3
	sides  [6]slab // moved in by the margin
	// Unless radius is 0, the light is dark where (s, t) is farther than that from (0, 0).
	s, t   slab
	radius float32
}

func (l *viewLight) reachIn(f *geom.Frame) reach {
	r := reach{source: f.ToLocal(l.position), radius: l.radius}
	for i, p := range l.sides {
		r.sides[i] = slabOf(f.PlaneToLocal(p).Add(geom.Plane{D: -sideMargin}))
	}
	if r.radius != 0 {
		center := geom.Plane{D: -0.5}
		r.s, r.t = slabOf(f.PlaneToLocal(l.s).Add(center)), slabOf(f.PlaneToLocal(l.t).Add(center))
	}
	return r
}

// holds reports whether a point is within the radius.
func (r *reach) holds(p geom.Vec3) bool {
	return geom.Vec3{X: r.s.At(p), Y: r.t.At(p)}.Len() <= r.radius
}

// misses reports whether no light falls in a box.
func (r *reach) misses(b *box) bool {
	if b.behindAny(r.sides[:]) {
		return true
	}
	if r.radius == 0 {
		return false
	}
	gap := func(p *slab) float32 { return max(geom.Abs(p.At(b.center))-p.abs.Dot(b.half), 0) }
	s, t := gap(&r.s), gap(&r.t)
	return s*s+t*t > r.radius*r.radius
}

// triangleFilter tells which triangles of a shape are wholly outside one side of a light's volume.
type triangleFilter struct {
	beyond []uint8 // by vertex, the sides that it is outside
}

// set readies the filter, and reports whether any side cuts the shape's bounds.
func (f *triangleFilter) set(s *shape, r *reach) (cut bool) {
	f.beyond = zeroed(f.beyond, len(s.vertices))
	for k := range r.sides {
		p := r.sides[k].Plane
		if lo, _ := s.bounds.Span(p); lo >= 0 {
			continue
		}
		cut = true
		for i := range f.beyond {
			f.beyond[i] |= p.Behind(s.vertices[i].Pos) << k
		}
	}
	return cut
}

func (f *triangleFilter) excludes(t []uint32) bool {
	return f.beyond[t[0]]&f.beyond[t[1]]&f.beyond[t[2]] != 0
}
