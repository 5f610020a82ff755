package scene

import "github.com/rdemo/rdemo/internal/geom"

// polygon is a convex outline that can be clipped without allocating.
type polygon struct{ points, spare []geom.Vec3 }

func (p *polygon) set(points ...geom.Vec3) { p.points = append(p.points[:0], points...) }

// clip keeps what is in front of all the planes, and reports whether that is anything.
func (p *polygon) clip(planes []geom.Plane) bool {
	for _, plane := range planes {
		if p.points, p.spare = plane.Clip(p.spare[:0], p.points), p.points; len(p.points) < 3 {
			return false
		}
	}
	return true
}

// hull is the corners of a box or a frustum, in the order of geom.Bounds.Corners.
type hull [8]geom.Vec3

// hullFaces lists the corners around each face.
var hullFaces = [6][4]uint32{{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}}

// outside reports whether all the corners are behind one of the planes.
func (h *hull) outside(planes []geom.Plane) bool {
next:
	for _, plane := range planes {
		for _, p := range h {
			if plane.At(p) >= 0 {
				continue next
			}
		}
		return true
	}
	return false
}
