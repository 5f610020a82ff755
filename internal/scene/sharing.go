package scene

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// drawCost is what one more draw is taken to cost, counted in pixels lit by one more light.
const drawCost = 6000

// maxMinification is how many texels of a light's image may fall on a pixel before the mipmaps,
// which the light table lacks, would show.
const maxMinification = 8

// sharing works out which clusters of a surface are drawn together, and under which lamps.
type sharing struct {
	lamps   []*lamp   // at most 64: a set of them is a bit mask
	sets    []lampSet // by cluster
	groupOf []int32
	groups  []group
	order   []int32
	picked  []*lamp
}

// lampSet says which lamps a cluster needs, and which it must not get because it has had them.
type lampSet struct{ needs, had uint64 }

// group is the clusters that have one set of lamps.
type group struct {
	lampSet
	pixels float32 // a guess at how many it covers
	into   int32   // the group that draws it: itself, or one that it has joined
}

// share adds a tabled lamp to the surface's shared calls. Clusters on which its image is small
// get a call of their own, which costs little for the same reason.
func (v *view) share(s *surface, p *lamp, t *touch) {
	w, list := &v.builder.sharing, v.builder.list
	if len(w.lamps) == 0 {
		w.sets = zeroed(w.sets, int(s.clusters.Len))
	}
	bit, first := uint64(1)<<len(w.lamps), len(list.Indexes)
	e, clusters := &v.entities[s.entity], draw.In(v.clusters, s.clusters)
	middle := e.frame.ToLocal(p.box.Center())
	for _, k := range draw.In(v.reached, t.clusters) {
		if c := clusters[k]; v.footprint(c, e.eye, middle) > maxMinification*p.texel {
			list.Indexes = append(list.Indexes, c.indexes...)
			w.sets[k].had |= bit
		} else {
			w.sets[k].needs |= bit
		}
	}
	c := v.callFor(s, listed(s.litGeometry, list, first))
	c.Scissor = c.Scissor.Intersect(p.rect)
	v.drawLit(s, c, []*lamp{p}, true)
	if w.lamps = append(w.lamps, p); len(w.lamps) == 64 {
		v.drawShared(s)
	}
}

// footprint returns how long a pixel is on a cluster, at its point nearest to another.
func (c *camera) footprint(on *cluster, eye, near geom.Vec3) float32 {
	distance := on.nearest(near).Sub(eye).Len()
	length := distance / c.focalLength()
	if height := on.plane.At(eye); height != 0 {
		length *= distance / geom.Abs(height)
	}
	return length
}

// focalLength returns the distance at which a unit is a pixel long.
func (c *camera) focalLength() float32 { return float32(c.viewport.Width()) / (2 * c.tanX) }

func (b *box) nearest(p geom.Vec3) geom.Vec3 {
	within := func(x, center, half float32) float32 { return min(max(x, center-half), center+half) }
	return geom.Vec3{X: within(p.X, b.center.X, b.half.X), Y: within(p.Y, b.center.Y, b.half.Y), Z: within(p.Z, b.center.Z, b.half.Z)}
}

// drawShared draws a surface under the lamps that share has been given.
func (v *view) drawShared(s *surface) {
	w, list := &v.builder.sharing, v.builder.list
	if len(w.lamps) == 0 {
		return
	}
	if clusters := draw.In(v.clusters, s.clusters); len(clusters) == 0 {
		v.drawUnder(s, s.litGeometry, 1<<len(w.lamps)-1)
	} else {
		w.makeGroups(clusters, v.entities[s.entity].eye, v.focalLength())
		for _, g := range w.order {
			if v.builder.full() {
				break
			}
			first := len(list.Indexes)
			for k, c := range clusters {
				if w.sets[k].needs != 0 && w.groups[w.groupOf[k]].into == g {
					list.Indexes = append(list.Indexes, c.indexes...)
				}
			}
			v.drawUnder(s, listed(s.litGeometry, list, first), w.groups[g].needs)
		}
	}
	w.lamps = w.lamps[:0]
}

// makeGroups groups the lit clusters, and leaves in order the groups to draw.
func (w *sharing) makeGroups(clusters []*cluster, eye geom.Vec3, focalLength float32) {
	const searched = 64 // the groups that are looked through for a match
	w.groups, w.order, w.groupOf = w.groups[:0], w.order[:0], zeroed(w.groupOf, len(clusters))
	for k, c := range clusters {
		if w.sets[k].needs == 0 {
			continue
		}
		g := slices.IndexFunc(w.groups[:min(len(w.groups), searched)], func(g group) bool { return g.lampSet == w.sets[k] })
		if g < 0 {
			g = len(w.groups)
			w.groups, w.order = append(w.groups, group{lampSet: w.sets[k], into: int32(g)}), append(w.order, int32(g))
		}
		w.groupOf[k] = int32(g)
		w.groups[g].pixels += c.solidAngle(eye) * focalLength * focalLength
	}

	// From the largest down, a group joins another if the lights wasted cost less than a draw.
	slices.SortFunc(w.order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(w.groups[b].pixels, w.groups[a].pixels), cmp.Compare(a, b))
	})
	kept := w.order[:0]
	for _, i := range w.order {
		g, least := &w.groups[i], float32(drawCost)
		for _, j := range kept[:min(len(kept), searched)] {
			h := &w.groups[j]
			waste := g.pixels*float32(bits.OnesCount64(h.needs&^g.needs)) + h.pixels*float32(bits.OnesCount64(g.needs&^h.needs))
			if waste < least && (g.needs|h.needs)&(g.had|h.had) == 0 {
				g.into, least = j, waste
			}
		}
		if g.into == i {
			kept = append(kept, i)
		} else {
			h := &w.groups[g.into]
			h.needs, h.had, h.pixels = h.needs|g.needs, h.had|g.had, h.pixels+g.pixels
		}
	}
	w.order = kept
}

// solidAngle guesses how large a cluster looks from a point.
func (c *cluster) solidAngle(eye geom.Vec3) float32 {
	squared := c.center.Sub(eye).Dot(c.center.Sub(eye)) + c.half.Dot(c.half)/4
	facing := float32(0.25) // on average, of triangles that point every way
	if c.plane != (geom.Plane{}) {
		facing = geom.Abs(c.plane.At(eye)) / geom.Sqrt(squared)
	}
	return c.area * facing / squared
}

// drawUnder draws triangles under a set of lamps, in as few calls as hold them.
func (v *view) drawUnder(s *surface, g draw.Geometry, set uint64) {
	w := &v.builder.sharing
	for set != 0 {
		var lit draw.Rect
		direct, ambient := 0, 0
		w.picked = w.picked[:0]
		for rest := set; rest != 0; rest &= rest - 1 {
			i := bits.TrailingZeros64(rest)
			switch p := w.lamps[i]; {
			case p.ambient && draw.Fits(direct, ambient+1):
				w.picked, ambient = append(w.picked, p), ambient+1
			case !p.ambient && draw.Fits(direct+1, ambient):
				w.picked, direct = slices.Insert(w.picked, direct, p), direct+1
			default:
				continue
			}
			lit, set = lit.Union(w.lamps[i].rect), set&^(1<<i)
		}
		c := v.callFor(s, g)
		c.Scissor = c.Scissor.Intersect(lit)
		v.drawLit(s, c, w.picked, false)
	}
}
