package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/level"
	"github.com/rdemo/rdemo/renderworld"
)

// The materials of lights that name none. They also lend their falloff to materials that have none.
const (
	defaultPointLight     = "lights/defaultPointLight"
	defaultProjectedLight = "lights/defaultProjectedLight"
)

// parallelDistance is how far off the source of a parallel light is put.
const parallelDistance = 100000

// light is a world's light with its assets and its place. All of it is in world space.
type light struct {
	handle renderworld.Handle
	def    *renderworld.Light
	order  uint64

	look, falloff *look // the second supplies the falloff image
	prelight      *prelight
	position      geom.Vec3
	// The light's image is read at (s/q, t/q), and its falloff at f.
	s, t, q, f geom.Plane
	sides      [6]geom.Plane // of its volume, facing in
	hull       hull
	box        geom.Bounds
	home       int
	areas      []int
}

// farSide is the index of the side where f is 1.
const farSide = 5

func (s *stage) placeLight(l *light, c *catalog) {
	def := l.def
	name, fallback := def.Material, defaultProjectedLight
	if def.Point {
		fallback = defaultPointLight
	}
	if name == "" {
		name = fallback
	}
	l.look = c.look(c.lib.Material(name))
	if l.falloff = l.look; l.look.LightFalloff.Program == "" {
		l.falloff = c.look(c.lib.Material(fallback))
	}
	l.prelight = nil
	if def.Prelight != "" && s.loaded != nil {
		l.prelight = c.prelight(s.loaded.Shadow(def.Prelight))
	}

	l.areas = l.areas[:0]
	if !l.shapeVolume() {
		return
	}
	if l.home = s.level.AreaAt(l.position); l.home == level.Solid {
		l.home = s.level.AreaAt(geom.V(def.Origin))
	}
	if l.prelight == nil || !l.look.LightCastsShadow {
		l.areas = s.level.AreasTouching(l.areas, l.hull[:])
	} else if l.home != level.Solid {
		s.flow.run(s.level, l.position, l.home, l.sides[:], portalWindow{}, (*lightFlow)(l))
	}
}

// lightFlow finds the areas that a light shines into.
type lightFlow light

func (l *lightFlow) enter(area int, _ []geom.Plane, _ portalWindow) {
	if !slices.Contains(l.areas, area) {
		l.areas = append(l.areas, area)
	}
}

func (l *lightFlow) blocked(*level.Exit) bool { return false }

func (l *lightFlow) narrow(_ *level.Exit, opening *polygon, w portalWindow) (portalWindow, bool) {
	return w, opening.clip(l.sides[:])
}

// shapeVolume derives the light's planes and corners, and reports whether it has a volume.
func (l *light) shapeVolume() bool {
	def := l.def
	frame := geom.Frame{Origin: geom.V(def.Origin), Axis: geom.A(def.Axis)}
	center := geom.V(def.Center)
	if l.position = frame.ToWorld(center); def.Parallel {
		if center == (geom.Vec3{}) {
			center.Z = 1
		}
		l.position = frame.Origin.AddScaled(center.Unit(), parallelDistance)
	}

	planes := projectedPlanes(def)
	if def.Point {
		planes = [4]geom.Plane{
			{N: geom.Vec3{X: 0.5 / def.Radius[0]}, D: 0.5}, {N: geom.Vec3{Y: 0.5 / def.Radius[1]}, D: 0.5},
			{D: 1}, {N: geom.Vec3{Z: 0.5 / def.Radius[2]}, D: 0.5},
		}
	}
	l.s, l.t, l.q, l.f = frame.PlaneToWorld(planes[0]), frame.PlaneToWorld(planes[1]), frame.PlaneToWorld(planes[2]), frame.PlaneToWorld(planes[3])
	l.sides = [6]geom.Plane{l.s, l.q.Add(l.s.Neg()), l.t, l.q.Add(l.t.Neg()), l.f, l.f.Neg().Add(geom.Plane{D: 1})}
	for i, p := range l.sides {
		l.sides[i] = p.Unit()
	}

	l.box = geom.NoBounds()
	for i := range l.hull {
		p := meet(l.sides[i&1], l.sides[2+i>>1&1], l.sides[4+i>>2])
		if l.q.At(p) < 0 {
			p = frame.Origin // the sides have crossed, at the projector
		}
		if !(p.Dot(p) < 1e30) {
			return false
		}
		l.hull[i] = p
		l.box.Add(p)
	}
	return true
}

// projectedPlanes returns s, t, q and f of a projected light, in its own space.
func projectedPlanes(def *renderworld.Light) [4]geom.Plane {
	target, right, up := geom.V(def.Target), geom.V(def.Right), geom.V(def.Up)
	q := up.Cross(right).Unit()
	if target.Dot(q) < 0 {
		q = q.Neg()
	}
	distance := target.Dot(q)
	across := func(direction geom.Vec3) geom.Plane {
		n := direction.Scale(distance / (2 * direction.Dot(direction)))
		return geom.Plane{N: n.AddScaled(q, 0.5-n.Dot(target)/distance)}
	}
	start := geom.V(def.Start)
	along := geom.V(def.End).Sub(start)
	return [4]geom.Plane{across(right), across(up.Neg()), {N: q}, geom.Through(start, along.Scale(1/along.Dot(along)))}
}

// meet returns the point on three planes.
func meet(a, b, c geom.Plane) geom.Vec3 {
	bc := b.N.Cross(c.N)
	return bc.Scale(a.D).AddScaled(c.N.Cross(a.N), b.D).AddScaled(a.N.Cross(b.N), c.D).Scale(-1 / a.N.Dot(bc))
}

// castsShadows reports whether the light's flag and material both allow it.
func (l *light) castsShadows() bool { return !l.def.NoShadows && l.look.LightCastsShadow }

// holds reports whether a point is in the light's volume.
func (l *light) holds(p geom.Vec3) bool {
	for _, side := range l.sides {
		if side.At(p) < 0 {
			return false
		}
	}
	return true
}
