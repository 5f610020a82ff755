package mesh

import "github.com/rdemo/rdemo/internal/geom"

// Weight is one joint's pull on a vertex.
type Weight struct {
	Offset geom.Vec3 // in the joint's space
	Bias   float32
	Joint  uint32
}

// Rig ties the vertices of a mesh to joints. A joint is three rows of rotation and translation,
// in model space.
type Rig struct {
	weights  []Weight // vertex by vertex, with the offsets multiplied by the biases
	ends     []uint32 // where each vertex's weights end
	mirrored []uint32
}

// NewRigged finishes a mesh that joints move. weights holds each vertex's own, whose joints must
// be among those of the bind pose. Unlike New it keeps every triangle.
func NewRigged(vertices []Vertex, indexes []uint32, weights [][]Weight, bind [][12]float32, shading Shading) (Mesh, *Rig) {
	r := &Rig{ends: make([]uint32, len(vertices))}
	for i, list := range weights {
		for _, w := range list {
			w.Offset = w.Offset.Scale(w.Bias)
			r.weights = append(r.weights, w)
		}
		r.ends[i] = uint32(len(r.weights))
	}
	m := Mesh{Vertices: vertices, Indexes: indexes}
	r.Pose(vertices, vertices, bind, 0)
	m.weld()
	m.finish(shading)
	r.mirrored = m.mirrored
	return m, r
}

// Pose fills dst with the mesh's own vertices in a pose, with zero normals and tangents, and
// returns their bounds. There must be as many joints as the model has. Unless it is 0, scale
// multiplies the offsets from the joints. It allocates nothing.
func (r *Rig) Pose(dst, own []Vertex, joints [][12]float32, scale float32) geom.Bounds {
	if scale == 0 {
		scale = 1
	}
	start, b := uint32(0), geom.NoBounds()
	for i, end := range r.ends {
		var x, y, z float32
		weights := r.weights[start:end]
		for k := range weights {
			w := &weights[k]
			j, o := &joints[w.Joint], w.Offset.Scale(scale)
			x += j[0]*o.X + j[1]*o.Y + j[2]*o.Z + j[3]*w.Bias
			y += j[4]*o.X + j[5]*o.Y + j[6]*o.Z + j[7]*w.Bias
			z += j[8]*o.X + j[9]*o.Y + j[10]*o.Z + j[11]*w.Bias
		}
		v := &dst[i]
		v.Pos, v.ST, v.Color, start = geom.Vec3{X: x, Y: y, Z: z}, own[i].ST, own[i].Color, end
		v.Normal, v.Tangent, v.Bitangent = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
		// Bounds.Add, written out because a call costs as much as the rest.
		b.Min.X, b.Max.X = geom.Stretch(b.Min.X, b.Max.X, x)
		b.Min.Y, b.Max.Y = geom.Stretch(b.Min.Y, b.Max.Y, y)
		b.Min.Z, b.Max.Z = geom.Stretch(b.Min.Z, b.Max.Z, z)
	}
	for i, original := range r.mirrored {
		dst[len(r.ends)+i] = dst[original]
	}
	return b
}

// Size returns about how many bytes the rig takes.
func (r *Rig) Size() int { return 20*len(r.weights) + 4*len(r.ends) }
