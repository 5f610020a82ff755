package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/level"
)

// drawFog draws the fog and blend lights, from the one that portal flow met last.
func (v *view) drawFog() {
	for i := len(v.lights) - 1; i >= 0 && !v.builder.full(); i-- {
		switch l := &v.lights[i]; {
		case !l.on:
		case l.look.Light == material.FogLight:
			v.drawFogLight(l)
		case l.look.Light == material.BlendLight:
			v.drawBlendLight(l)
		}
	}
}

// fogDistance returns how far off a fog becomes opaque.
func fogDistance(m *material.Material, registers []float32) float32 {
	if d := registers[m.Stages[0].Color[3]]; d > 1 {
		return d
	}
	return 500
}

func (v *view) drawFogLight(l *viewLight) {
	const edge = 65.0 / 128 // of the second image, where a point is level with the fog's top
	b := v.builder
	density := v.w.Scale(0.5 / fogDistance(l.look.Material, l.registers)).Add(geom.Plane{D: 0.5})
	enter := l.sides[farSide].Scale(-0.001).Add(geom.Plane{D: edge})
	color, textures := stageColor(&l.look.Stages[0], l.registers), b.list.AddTextures(b.catalog.fog[:]...)
	color[3] = enter.At(v.origin)
	fog := func(c draw.Call, f *geom.Frame) {
		c.Shader.Kind, c.Textures, c.State.Src, c.State.Dst = draw.Fog, textures, material.SrcAlpha, material.OneMinusSrcAlpha
		c.Params = draw.AddParams(b.list, &draw.FogParams{
			Color: color, Density: draw.Plane(f.PlaneToLocal(density)), Enter: draw.Plane(f.PlaneToLocal(enter)),
		})
		b.emit(&c)
	}
	for _, t := range draw.In(v.touches, l.touches) {
		s := &v.surfaces[t.surface]
		fog(v.litCall(s, l), &v.entities[s.entity].frame)
	}
	// The far faces of the volume close it where nothing solid does.
	fog(draw.Call{
		State:   draw.State{Depth: material.DepthLessEqual, Show: draw.BothWindings},
		Scissor: v.scissor, Geometry: v.farFaces(l.light), Transform: v.worldTransform(),
	}, &geom.Frame{Axis: geom.Identity()})
}

// farFaces returns the faces of a light's volume whose inner side is toward the eye.
func (v *view) farFaces(l *light) draw.Geometry {
	list := v.builder.list
	base, first := len(list.Points), len(list.Indexes)
	for _, p := range l.hull {
		list.Points = append(list.Points, draw.XYZW(p, 1))
	}
	for i, f := range hullFaces {
		if l.sides[i].At(v.origin) > 0 {
			list.Indexes = append(list.Indexes, f[0], f[1], f[2], f[0], f[2], f[3])
		}
	}
	return listed(draw.Geometry{Points: true, Base: int32(base)}, list, first)
}

func (v *view) drawBlendLight(l *viewLight) {
	b, touched, shadowed := v.builder, draw.In(v.touches, l.touches), false
	for _, on := range touched {
		shadowed = shadowed || !v.surfaces[on.surface].look.NoSelfShadow
	}
	if !shadowed {
		return // a quirk of the engine's
	}
	for k := range l.look.Stages {
		stage := &l.look.Stages[k]
		if l.registers[stage.Condition] == 0 {
			continue
		}
		s, t := l.imagePlanes(stage)
		textures := b.list.AddTextures(b.catalog.flat(l.look.images[k]), b.catalog.falloffOf(l.light))
		for _, on := range touched {
			c, f := v.litCall(&v.surfaces[on.surface], l), &v.entities[v.surfaces[on.surface].entity].frame
			local := func(p geom.Plane) draw.Vec4 { return draw.Plane(f.PlaneToLocal(p)) }
			c.Shader.Kind, c.Textures = draw.Blend, textures
			c.State.Src, c.State.Dst, c.State.Masked = stage.Src, stage.Dst, stage.Mask
			c.Params = draw.AddParams(b.list, &draw.BlendParams{
				Color: stageColor(stage, l.registers), S: local(s), T: local(t), Q: local(l.q), F: local(l.f),
			})
			b.emit(&c)
		}
	}
}

// foggedOut reports whether a portal is so deep in a fog that nothing shows through its opening.
func (v *view) foggedOut(x *level.Exit, opening []geom.Vec3) bool {
	b := v.builder
	for _, area := range b.stage.level.Portals[x.Portal].Areas {
		for _, l := range b.stage.areas[area].lights {
			if m := l.look; m.Light != material.FogLight || m.NoPortalFog || len(m.Stages) == 0 || !all(x.Points, l.holds) {
				continue
			}
			far := fogDistance(l.look.Material, b.evaluate(l.look.Material, v.time, &l.def.Parms, &v.globals, l.def.Emitter))
			if all(opening, func(p geom.Vec3) bool { return v.w.At(p) >= far }) {
				return true
			}
		}
	}
	return false
}

func all(points []geom.Vec3, test func(geom.Vec3) bool) bool {
	for _, p := range points {
		if !test(p) {
			return false
		}
	}
	return true
}
