package level

import (
	"slices"

	"github.com/rdemo/rdemo/internal/geom"
)

// AreaAt returns the area that holds p, or Solid.
func (l *Level) AreaAt(p geom.Vec3) int {
	if len(l.nodes) == 0 {
		return 0
	}
	for node := &l.nodes[0]; ; {
		child := node.Children[1]
		if node.Plane.At(p) > 0 {
			child = node.Children[0]
		}
		if child <= 0 {
			return areaOf(child)
		}
		node = &l.nodes[child]
	}
}

// AreasTouching appends to dst, once each, the areas that the hull of the points may reach: it
// follows every side of a node that has one of the points. It allocates only to grow dst.
func (l *Level) AreasTouching(dst []int, points []geom.Vec3) []int {
	if len(l.nodes) == 0 {
		return append(dst, 0)
	}
	return l.push(dst, len(dst), 0, points)
}

// AreasInBox is AreasTouching for the corners of a box.
func (l *Level) AreasInBox(dst []int, box geom.Bounds) []int {
	corners := box.Corners()
	return l.AreasTouching(dst, corners[:])
}

func (l *Level) push(dst []int, start int, node int32, points []geom.Vec3) []int {
	n := &l.nodes[node]
	var reached [2]bool
	for _, p := range points {
		d := n.Plane.At(p)
		reached[0], reached[1] = reached[0] || d >= 0, reached[1] || d <= 0
		if reached[0] && reached[1] {
			break
		}
	}
	for side, child := range n.Children {
		switch {
		case !reached[side] || child == 0:
		case child > 0:
			dst = l.push(dst, start, child, points)
		case !slices.Contains(dst[start:], areaOf(child)):
			dst = append(dst, areaOf(child))
		}
	}
	return dst
}
