package scene

import (
	"cmp"
	"math"
	"slices"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/geom"
)

// A level's surface is all that an area has of one material, so nearly every light of the area
// touches it somewhere. Divided into clusters, each part pays only for the lights that reach it.
const (
	clusterSide = 160  // a cluster is split while its triangles' centres spread wider than this
	leastFlat   = 4096 // the area from which the triangles of one plane are kept apart from the rest
)

// cluster is some neighbouring triangles of a shape.
type cluster struct {
	box
	// plane is that of all its triangles, of unit length, or zero if they have no common one.
	plane   geom.Plane
	area    float32
	indexes []uint32
}

// box is a geom.Bounds in the form that is quickest to test against planes.
type box struct{ center, half geom.Vec3 }

func boxOf(b geom.Bounds) box { return box{b.Center(), b.Size().Scale(0.5)} }

func (b *box) bounds() geom.Bounds {
	return geom.Bounds{Min: b.center.Sub(b.half), Max: b.center.Add(b.half)}
}

// slab is a plane with what it needs to measure boxes.
type slab struct {
	geom.Plane
	abs geom.Vec3
}

func slabOf(p geom.Plane) slab {
	return slab{p, geom.Vec3{X: geom.Abs(p.N.X), Y: geom.Abs(p.N.Y), Z: geom.Abs(p.N.Z)}}
}

// behindAny reports whether the box is wholly behind one of the planes.
func (b *box) behindAny(planes []slab) bool {
	for i := range planes {
		if p := &planes[i]; p.At(b.center)+p.abs.Dot(b.half) < 0 {
			return true
		}
	}
	return false
}

// turnsAwayFrom reports whether every triangle is sure to face away from a point. The margin
// covers the rounding by which triangles were taken to share a plane.
func (c *cluster) turnsAwayFrom(p geom.Vec3) bool {
	d := c.plane.At(p) + 1
	return d < 0 && d*d > 1e-5*p.Sub(c.center).Dot(p.Sub(c.center))
}

// clusterer divides one static surface.
type clusterer struct {
	*mesh.Mesh
	planes   []geom.Plane
	centers  []geom.Vec3
	clusters []cluster
}

// clustersOf returns the clusters of a mesh, or nil if it is too small to gain from any.
func clustersOf(m *mesh.Mesh, planes []geom.Plane) []cluster {
	if size := m.Bounds.Size(); !(max(size.X, size.Y, size.Z) > clusterSide) {
		return nil
	}
	c := clusterer{Mesh: m, planes: planes, centers: make([]geom.Vec3, len(planes))}
	var flats [][]int32
	flatOf := map[[4]int32]int{}
	for t, p := range planes {
		corners := m.Indexes[3*t:]
		c.centers[t] = m.Vertices[corners[0]].Pos.Add(m.Vertices[corners[1]].Pos).Add(m.Vertices[corners[2]].Pos).Scale(1.0 / 3)
		p = p.Unit()
		round := func(x float32) int32 { return int32(math.Round(float64(x))) }
		key := [4]int32{round(p.N.X * 4096), round(p.N.Y * 4096), round(p.N.Z * 4096), round(p.D * 4)}
		if _, ok := flatOf[key]; !ok {
			flatOf[key], flats = len(flats), append(flats, nil)
		}
		flats[flatOf[key]] = append(flats[flatOf[key]], int32(t))
	}
	var rest []int32
	for _, flat := range flats {
		if c.area(flat) >= leastFlat {
			c.split(flat, planes[flat[0]].Unit())
		} else {
			rest = append(rest, flat...)
		}
	}
	c.split(rest, geom.Plane{})
	return c.clusters
}

func (c *clusterer) area(triangles []int32) (sum float32) {
	for _, t := range triangles {
		sum += c.planes[t].N.Len() / 2
	}
	return sum
}

// split halves some triangles until they lie close enough together to be a cluster.
func (c *clusterer) split(triangles []int32, plane geom.Plane) {
	if len(triangles) == 0 {
		return
	}
	spread := geom.NoBounds()
	for _, t := range triangles {
		spread.Add(c.centers[t])
	}
	if size := spread.Size().Array(); len(triangles) > 1 && max(size[0], size[1], size[2]) > clusterSide {
		axis := slices.Index(size[:], slices.Max(size[:]))
		slices.SortStableFunc(triangles, func(a, b int32) int { return cmp.Compare(c.centers[a].Array()[axis], c.centers[b].Array()[axis]) })
		c.split(triangles[:len(triangles)/2], plane)
		c.split(triangles[len(triangles)/2:], plane)
		return
	}
	slices.Sort(triangles)
	made, bounds := cluster{plane: plane, area: c.area(triangles)}, geom.NoBounds()
	for _, t := range triangles {
		for _, v := range c.Indexes[3*t : 3*t+3] {
			made.indexes = append(made.indexes, v)
			bounds.Add(c.Vertices[v].Pos)
		}
	}
	made.box = boxOf(bounds)
	c.clusters = append(c.clusters, made)
}
