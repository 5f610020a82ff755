package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/renderworld"
)

// Limits on subviews, which facing mirrors would multiply. Past them a mirror shows nothing.
const (
	maxSubviewDepth = 4
	maxSubviews     = 64 // in a frame
)

// drawSubviews draws what the mirrors and render maps in sight show.
func (v *view) drawSubviews() {
	b := v.builder
	for _, i := range v.order {
		s := &v.surfaces[i]
		if !s.look.HasSubview || s.shape == nil || v.depth == maxSubviewDepth || b.subviews >= maxSubviews || v.isInside(s.shape) {
			continue
		}
		rect := v.frontRect(s)
		if rect.Empty() {
			continue
		}
		if s.look.Sort == material.SortSubview {
			sub := v.reflection(s)
			sub.scissor = rect
			b.subviews++
			b.drawView(&sub)
			continue
		}
		for k := range s.look.Stages {
			v.drawRenderMap(s, k)
		}
	}
}

// drawRenderMap draws a stage's own view, if it has one, into the stage's image.
func (v *view) drawRenderMap(s *surface, index int) {
	b, stage := v.builder, &s.look.Stages[index]
	var sub setting
	switch stage.RenderMap {
	case material.MirrorRenderMap:
		sub = v.reflection(s)
	case material.XrayRenderMap:
		sub = v.child(s)
		sub.xray = true
	default:
		return
	}
	b.pushCrop(renderworld.Crop{Width: int32(stage.RenderWidth), Height: int32(stage.RenderHeight), PowerOfTwo: true})
	sub.viewport, sub.scissor = b.crop(), b.crop()
	b.subviews++
	b.drawView(&sub)
	b.capture(s.look.images[index].Capture, b.crop())
	b.popCrop()
}

// isInside reports whether this view is, at any remove, one that the shape shows.
func (v *view) isInside(s *shape) bool {
	for _, outer := range v.builder.views[:v.depth+1] {
		if outer.from == s {
			return true
		}
	}
	return false
}

// frontRect returns the pixels that a surface covers, or none if any of it faces away.
func (v *view) frontRect(s *surface) draw.Rect {
	e, box := &v.entities[s.entity], v.newScreenBox()
	for t, plane := range v.builder.planesOf(s.shape) {
		if !(plane.At(e.eye) > 0) {
			return draw.Rect{}
		}
		corner := func(k int) geom.Vec3 { return e.frame.ToWorld(s.shape.vertices[s.shape.indexes[3*t+k]].Pos) }
		if v.scratch.set(corner(0), corner(1), corner(2)); v.scratch.clip(v.frustum[:4]) {
			box.addPoints(v.scratch.points)
		}
	}
	return box.rect()
}

// child returns the setting of a subview with the same camera.
func (v *view) child(s *surface) setting {
	sub := v.setting
	sub.id, sub.depth, sub.from = 0, v.depth+1, s.shape
	return sub
}

// reflection returns the setting of the view in a mirror.
func (v *view) reflection(s *surface) setting {
	const standOff = 16 // from the mirror to where portal flow starts
	frame, local := &v.entities[s.entity].frame, v.builder.planesOf(s.shape)[0].Unit()
	plane := frame.PlaneToWorld(local).Unit()
	reflect := func(d geom.Vec3) geom.Vec3 { return d.AddScaled(plane.N, -2*d.Dot(plane.N)) }

	sub := v.child(s)
	sub.origin = v.origin.AddScaled(plane.N, -2*plane.At(v.origin))
	sub.axis = geom.Axis{Forward: reflect(v.axis.Forward), Left: reflect(v.axis.Left), Up: reflect(v.axis.Up)}
	sub.start = frame.ToWorld(s.shape.bounds.Center().AddScaled(local.N, standOff))
	sub.clip = plane
	return sub
}
