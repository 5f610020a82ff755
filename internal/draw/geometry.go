package draw

import (
	"unsafe"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/geom"
)

// Sizes of the elements of geometry.
const (
	VertexBytes = int(unsafe.Sizeof(mesh.Vertex{}))
	PointBytes  = int(unsafe.Sizeof(Vec4{}))
	IndexBytes  = 4
)

// Mesh is geometry that never changes, which the back end keeps in its own memory.
// It has vertices or, as a shadow volume does, bare points. A skinned one has only indexes.
type Mesh struct {
	Vertices []mesh.Vertex
	Points   []Vec4
	Indexes  []uint32
	// Transient marks a mesh that the demo can replace, so that it is not kept for ever.
	Transient bool
}

// Geometry says which triangles a call draws.
type Geometry struct {
	// Mesh supplies the vertices. If it is nil or has none, they are the list's, from Base on.
	Mesh *Mesh
	Base int32
	// Points chooses the list's points instead of its vertices.
	Points bool
	// ListIndexes says that Indexes is a span of the list's indexes, not of the mesh's.
	ListIndexes bool
	Indexes     Span
}

// Whole returns all the triangles of a mesh.
func (m *Mesh) Whole() Geometry {
	return Geometry{Mesh: m, Points: m.Points != nil, Indexes: Span{0, int32(len(m.Indexes))}}
}

// Vec4 is a shader parameter, or a point in homogeneous coordinates.
type Vec4 [4]float32

// XYZW extends a vector.
func XYZW(v geom.Vec3, w float32) Vec4 { return Vec4{v.X, v.Y, v.Z, w} }

// Plane returns a plane's coefficients.
func Plane(p geom.Plane) Vec4 { return XYZW(p.N, p.D) }

// Mat4 is a matrix stored by rows, for column vectors.
type Mat4 [4]Vec4

// Rect is a rectangle of pixels that holds X0, Y0 and not X1, Y1. Y counts up from the bottom.
type Rect struct{ X0, Y0, X1, Y1 int32 }

// Width returns the number of columns.
func (r Rect) Width() int32 { return r.X1 - r.X0 }

// Height returns the number of rows.
func (r Rect) Height() int32 { return r.Y1 - r.Y0 }

// Empty reports whether the rectangle has no pixel.
func (r Rect) Empty() bool { return r.X0 >= r.X1 || r.Y0 >= r.Y1 }

// Intersect returns the pixels that both hold.
func (r Rect) Intersect(s Rect) Rect {
	r = Rect{max(r.X0, s.X0), max(r.Y0, s.Y0), min(r.X1, s.X1), min(r.Y1, s.Y1)}
	if r.Empty() {
		return Rect{}
	}
	return r
}

// Union returns the smallest rectangle that holds both.
func (r Rect) Union(s Rect) Rect {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Rect{min(r.X0, s.X0), min(r.Y0, s.Y0), max(r.X1, s.X1), max(r.Y1, s.Y1)}
}

// Holds reports whether every pixel of s is in r.
func (r Rect) Holds(s Rect) bool { return s.Empty() || r.Intersect(s) == s }
