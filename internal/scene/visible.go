package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/level"
	"github.com/rdemo/rdemo/renderworld"
)

// viewEntity is an entity that a view sees, or whose shadow it sees.
type viewEntity struct {
	*entity
	rect     draw.Rect // empty if only its shadow is seen
	eye      geom.Vec3 // in its own space
	surfaces draw.Span

	transform int32
	depthBias float32
	halfDepth bool
	hacked    bool // its depth is not its true one
}

// viewLight is a light that a view sees.
type viewLight struct {
	*light
	window    draw.Rect // the portals that it is seen through
	rect      draw.Rect // its volume on the screen
	registers []float32
	on        bool
	lamps     draw.Span // of view.lamps
	touches   draw.Span // of view.touches
	// contained says that it is dark outside its volume. If so and radius is not 0, it is also
	// dark that far from the centre of its image.
	contained bool
	radius    float32
	receivers geom.Bounds // holds all that it reaches and a shadow can fall on

	// Its bits of the mask, for materials that shadow themselves and for those that do not.
	bit, noSelfBit uint32
}

// findVisible finds the entities and lights that can be seen through open portals.
func (v *view) findVisible() {
	s := &v.builder.stage
	v.entities, v.lights = v.entities[:0], v.lights[:0]
	v.entityAt, v.lightAt = zeroed(v.entityAt, len(s.entities)), zeroed(v.lightAt, len(s.lights))
	v.connected = zeroed(v.connected, len(s.areas))

	home := s.level.AreaAt(v.start)
	if home == level.Solid {
		for i := range v.connected {
			v.connected[i] = true
		}
		for i := range s.areas {
			v.enter(i, v.frustum[:], v.scissor)
		}
		return
	}
	v.connected[home] = true
	for v.pending = append(v.pending[:0], home); len(v.pending) > 0; {
		last := len(v.pending) - 1
		exits := s.level.Areas[v.pending[last]].Exits
		v.pending = v.pending[:last]
		for i := range exits {
			if x := &exits[i]; !v.connected[x.To] && !v.blocked(x) {
				v.connected[x.To] = true
				v.pending = append(v.pending, x.To)
			}
		}
	}
	v.builder.flow.run(s.level, v.origin, home, v.frustum[:], v.scissor, v)
}

// zeroed returns n zero values in the memory of s.
func zeroed[T comparable](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (v *view) enter(area int, planes []geom.Plane, w portalWindow) {
	a := &v.builder.stage.areas[area]
	for _, e := range a.entities {
		if v.shows(e) && !outside(e.bounds, &e.frame, planes) {
			seen := v.viewEntity(e)
			seen.rect = seen.rect.Union(w)
		}
	}
	for _, l := range a.lights {
		if !v.feels(l) || l.hull.outside(planes[:len(planes)-1]) {
			continue
		}
		if v.lightAt[l.handle] == 0 {
			v.lights = append(v.lights, viewLight{light: l})
			v.lightAt[l.handle] = int32(len(v.lights))
		}
		seen := &v.lights[v.lightAt[l.handle]-1]
		seen.window = seen.window.Union(w)
	}
}

func (v *view) blocked(x *level.Exit) bool {
	return v.builder.stage.world.Portal(x.Portal+1)&renderworld.BlockView != 0
}

func (v *view) narrow(x *level.Exit, opening *polygon, w portalWindow) (portalWindow, bool) {
	box := v.newScreenBox()
	box.addPoints(opening.points)
	return box.rect().Intersect(w), !v.foggedOut(x, opening.points)
}

// shows reports whether an entity's surfaces belong in this view.
func (v *view) shows(e *entity) bool {
	return allowed(v.id, e.def.SuppressSurfaceInView, e.def.AllowSurfaceInView) && v.includes(e) &&
		(e.form.Kind != model.Particles || v.id >= 0)
}

// The values of an entity's XrayIndex that matter.
const hiddenFromXray, onlyInXray = 1, 2

// includes reports whether an entity exists at all for this view.
func (v *view) includes(e *entity) bool {
	if v.xray {
		return e.def.XrayIndex != hiddenFromXray
	}
	return e.def.XrayIndex != onlyInXray
}

// shades reports whether an entity is more than a black shape in this view.
func (v *view) shades(e *entity) bool { return !v.xray || e.def.XrayIndex == onlyInXray }

// feels reports whether a light belongs in this view.
func (v *view) feels(l *light) bool {
	shutOff := l.castsShadows() && l.home != level.Solid && !v.connected[l.home]
	return allowed(v.id, l.def.SuppressInView, l.def.AllowInView) && !shutOff && (!v.xray || l.look.Light < material.BlendLight)
}

// allowed applies a pair of fields that name views, of which zero names none.
func allowed(id, suppressIn, allowIn int32) bool {
	return (suppressIn == 0 || suppressIn != id) && (allowIn == 0 || allowIn == id)
}

// viewEntity returns the view's record of an entity, making it if need be. The pointer is good
// until the next one is made.
func (v *view) viewEntity(e *entity) *viewEntity {
	if v.entityAt[e.handle] == 0 {
		seen := viewEntity{entity: e, eye: e.frame.ToLocal(v.origin), depthBias: -2 * v.near}
		hack := e.def.ModelDepthHack
		if e.form.Kind == model.Particles && e.form.Particles.DepthHack != 0 {
			w := v.w.At(e.frame.Origin)
			hack = e.form.Particles.DepthHack * (1 - (depthScale*w+seen.depthBias)/w)
		}
		switch {
		case hack != 0:
			seen.depthBias, seen.hacked = seen.depthBias-hack, true
		case e.def.WeaponDepthHack:
			seen.depthBias, seen.hacked, seen.halfDepth = seen.depthBias/4, true, true
		}
		m := v.transform(&e.frame, seen.depthBias)
		seen.transform = v.builder.list.AddTransform(&m)
		v.entities = append(v.entities, seen)
		v.entityAt[e.handle] = int32(len(v.entities))
	}
	return &v.entities[v.entityAt[e.handle]-1]
}

// worldTransform adds the matrix for what is in world space to the list.
func (v *view) worldTransform() int32 {
	m := v.transform(&geom.Frame{Axis: geom.Identity()}, -2*v.near)
	return v.builder.list.AddTransform(&m)
}
