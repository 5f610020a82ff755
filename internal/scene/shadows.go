package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// screenTriangle covers the viewport when drawn with no transform.
var (
	screenTriangle = draw.Mesh{Points: []draw.Vec4{{-1, -1, 0, 1}, {-1, 3, 0, 1}, {3, -1, 0, 1}}, Indexes: []uint32{0, 1, 2}}
	noTransform    = draw.Mat4{{0: 1}, {1: 1}, {2: 1}, {3: 1}}
)

// shadowing is the part of a view in which one light's shadows can show.
type shadowing struct {
	*viewLight
	rect    draw.Rect
	frustum [5]geom.Plane // of rect
	// space holds the eye and all that the light reaches, and so every line of sight that counts.
	space geom.Bounds
	// between holds the light and all that it reaches, and so every caster that counts.
	between geom.Bounds
	// Whether it reaches materials that shadow themselves, and those that do not.
	self, noSelf bool
}

// drawMask gives bits of the mask to the lights that cast shadows, and draws those. It returns
// how many of the lights it had bits for.
func (v *view) drawMask(lights []viewLight) int {
	b := v.builder
	b.beginPass(draw.Mask, v.viewport, v.scissor)
	bit := uint32(1)
	for i := range lights {
		if bit<<1 >= 1<<draw.MaskBits || b.full() {
			return max(i, 1)
		}
		l := &lights[i]
		if l.look.Light >= material.BlendLight || !l.castsShadows() && l.prelight == nil {
			continue
		}
		s := v.shadowing(l)
		if s.rect.Empty() {
			continue
		}
		// Materials that do not shadow themselves get only the volumes of those that do.
		start := len(b.list.Calls)
		v.drawPrelight(&s)
		more := v.drawVolumes(&s, false) && s.self
		if more && s.noSelf && len(b.list.Calls) > start {
			v.markShadow(&s, bit, draw.InShadow)
			l.noSelfBit, bit = bit, bit<<1
		}
		if more {
			v.drawVolumes(&s, true)
		}
		if len(b.list.Calls) > start {
			v.markShadow(&s, bit, draw.InShadowThenReset)
			if l.bit, bit = bit, bit<<1; !more {
				l.noSelfBit = l.bit
			}
		}
	}
	return len(lights)
}

func (v *view) shadowing(l *viewLight) shadowing {
	s := shadowing{viewLight: l, space: l.receivers}
	for _, t := range draw.In(v.touches, l.touches) {
		if surface := &v.surfaces[t.surface]; surface.look.Coverage != material.Translucent {
			s.rect = s.rect.Union(v.entities[surface.entity].rect)
			s.self, s.noSelf = s.self || !surface.look.NoSelfShadow, s.noSelf || surface.look.NoSelfShadow
		}
	}
	if l.contained {
		s.space = s.space.Intersect(l.box)
	}
	if s.space.Empty() {
		return shadowing{}
	}
	lit := hull(s.space.Grow(1).Corners())
	s.rect = s.rect.Intersect(l.rect).Intersect(l.window).Intersect(v.rectOf(&lit, &v.scratch))
	s.frustum = v.frustumOf(s.rect)
	s.between = s.space
	s.between.Add(s.position)
	s.space.Add(v.origin)
	s.space = s.space.Grow(1)
	return s
}

// nearRadius returns the distance from the eye to the corners of the near plane.
func (c *camera) nearRadius() float32 { return c.near * geom.Vec3{X: 1, Y: c.tanX, Z: c.tanY}.Len() }

// markShadow sets a bit of the mask wherever the volumes drawn so far hold a pixel.
func (v *view) markShadow(s *shadowing, bit uint32, how draw.Stencil) {
	l := v.builder.list
	v.builder.emit(&draw.Call{
		Shader:  draw.Shader{Kind: draw.Solid},
		State:   draw.State{Src: material.One, Dst: material.One, Depth: material.DepthAlways, Stencil: how},
		Scissor: s.rect, Geometry: screenTriangle.Whole(), Transform: l.AddTransform(&noTransform),
		Params: draw.AddParams(l, &draw.SolidParams{Color: draw.Vec4{float32(bit)}}),
	})
}

// volumeCall starts a call that counts a shadow volume.
func (v *view) volumeCall(s *shadowing, how draw.Stencil) draw.Call {
	// The offset puts a cap just behind the triangles that it lies on.
	return draw.Call{
		State:   draw.State{Src: material.One, Masked: draw.AllChannels, Depth: material.DepthLessEqual, Show: v.front, Stencil: how, Offset: 1},
		Scissor: s.rect,
	}
}

// drawVolumes draws the shadows of the materials that shadow themselves, or of the others.
// It reports whether there are casters of the kind that it did not draw.
func (v *view) drawVolumes(s *shadowing, noSelfShadow bool) (others bool) {
	if !s.castsShadows() {
		return false
	}
	b := v.builder
	for _, e := range b.entitiesIn(s.light) {
		// A scaled entity sees the light somewhere else, so where its shadow falls is not known.
		if !v.casts(e, s.light) || e.rigid && (!e.box.Touches(s.between) || s.missesView(e.box)) || b.full() {
			continue
		}
		shapes, r := b.shapesOf(e, v), s.reachIn(&e.frame)
		if !r.holds(r.source) {
			r.radius = 0 // its rays may pass through the dark on their way to the light part
		}
		for i := range shapes {
			caster := &shapes[i]
			if !caster.look.CastsShadow || caster.look.Spectrum != s.look.Spectrum {
				continue
			}
			switch whole := boxOf(caster.bounds); {
			case r.misses(&whole):
			case caster.look.NoSelfShadow != noSelfShadow:
				others = true
			default:
				v.drawVolume(s, v.viewEntity(e), caster, &r)
			}
		}
	}
	return others
}

// casts reports whether an entity casts a shadow of its own from a light in this view.
func (v *view) casts(e *entity, l *light) bool {
	def := e.def
	return (e.form.Kind == model.Static || e.form.Kind == model.Skinned) && !def.NoShadow &&
		allowed(v.id, def.SuppressShadowInView, 0) && allowed(l.def.ID, def.SuppressShadowInLight, 0) &&
		v.includes(e) && v.shades(e) && (!e.isArea || l.prelight == nil)
}

// missesView reports whether the shadow of a world box is wholly out of sight: the box is outside
// a side of the frustum, and the light's rays carry its shadow further out.
func (s *shadowing) missesView(box geom.Bounds) bool {
	for _, p := range s.frustum {
		if _, hi := box.Span(p); hi < 0 && hi <= p.At(s.position) {
			return true
		}
	}
	return false
}

func (v *view) drawVolume(s *shadowing, e *viewEntity, caster *shape, r *reach) {
	b, light := v.builder, r.source
	b.outline.Face(b.planesOf(caster), light)
	if b.triangles.set(caster, r) {
		b.outline.Drop(func(t int32) bool { return b.triangles.excludes(caster.indexes[3*t:]) })
	}

	// Counting in front needs no caps. It takes the eye to be outside the volume, and the caster
	// to hide whatever is behind its near cap.
	how := draw.CountInFront
	if caster.look.Coverage != material.Opaque || !caster.look.Drawn || !v.shows(e.entity) ||
		crosses(caster.bounds.Grow(v.nearRadius()), light, e.eye) {
		how = draw.CountBehind
	}
	c := v.volumeCall(s, how)
	c.Transform, c.State.HalfDepth = e.transform, e.halfDepth
	params := draw.VolumeParams{Light: draw.XYZW(light, 0)}
	if !e.hacked {
		params.Nearness = draw.Plane(s.nearness(&e.frame, caster.bounds, light))
	}
	first := len(b.list.Indexes)
	extrude(b.list, caster, &b.outline, how == draw.CountBehind)
	c.Shader.Kind, c.Params, c.Geometry = draw.Volume, draw.AddParams(b.list, &params), listed(b.pairsOf(caster), b.list, first)
	b.emit(&c)
}

// nearness returns VolumeParams.Nearness for a box in a frame's space. It ends the shadow as soon
// as that has left the space that matters, which spares filling the rest.
func (s *shadowing) nearness(f *geom.Frame, box geom.Bounds, light geom.Vec3) (best geom.Plane) {
	lo, hi := s.space.Min, s.space.Max
	shortest := float32(0)
	for _, side := range [6]geom.Plane{
		{N: geom.Vec3{X: 1}, D: -lo.X}, {N: geom.Vec3{Y: 1}, D: -lo.Y}, {N: geom.Vec3{Z: 1}, D: -lo.Z},
		{N: geom.Vec3{X: -1}, D: hi.X}, {N: geom.Vec3{Y: -1}, D: hi.Y}, {N: geom.Vec3{Z: -1}, D: hi.Z},
	} {
		side = f.PlaneToLocal(side)
		height := side.At(light)
		// This is 0 level with the light, and 1 at the side.
		toward := side.Scale(-1 / height).Add(geom.Plane{D: 1})
		if least, _ := box.Span(toward); height > 0 && least > shortest {
			best, shortest = toward, least
		}
	}
	return best
}

// crosses reports whether the segment from a to b meets a box.
func crosses(box geom.Bounds, a, b geom.Vec3) bool {
	enter, leave := float32(0), float32(1)
	from, along, lo, hi := a.Array(), b.Sub(a).Array(), box.Min.Array(), box.Max.Array()
	for i, d := range along {
		if d == 0 {
			if from[i] < lo[i] || from[i] > hi[i] {
				return false
			}
			continue
		}
		t0, t1 := (lo[i]-from[i])/d, (hi[i]-from[i])/d
		enter, leave = max(enter, min(t0, t1)), min(leave, max(t0, t1))
	}
	return enter <= leave
}
