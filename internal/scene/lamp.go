package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// lightScale is the engine's r_lightScale, by which lights are brighter than their colour.
const lightScale = 2

// lamp is one active stage of an ordinary or an ambient light.
type lamp struct {
	*viewLight
	color          geom.Vec3
	image, falloff draw.Texture
	s, t           geom.Plane // with the stage's matrix applied
	// Both are set if the lamp is tabled: its images are in the light table, and it is dark
	// outside its volume.
	imageAt, falloffAt *tablePage
	texel              float32 // the length of one of its image, in the middle of its volume
	ambient            bool
}

// addLamps lists the active stages of a light.
func (v *view) addLamps(l *viewLight) {
	c, first, round := &v.builder.catalog, len(v.lamps), l.def.Point
	l.contained = true
	for i := range l.look.Stages {
		stage, r := &l.look.Stages[i], l.registers
		if r[stage.Condition] == 0 {
			continue
		}
		p := lamp{
			viewLight: l, image: c.flat(l.look.images[i]), falloff: c.falloffOf(l.light), ambient: l.look.Light == material.AmbientLight,
			color: geom.Vec3{X: r[stage.Color[0]], Y: r[stage.Color[1]], Z: r[stage.Color[2]]}.Scale(lightScale),
		}
		p.s, p.t = l.imagePlanes(stage)
		if p.image.Capture == "" && p.falloff.Capture == "" {
			image, falloff := c.tables.image(p.image.Image), c.tables.falloff(p.falloff.Image)
			if image != nil && falloff != nil && (!stage.HasMatrix || staysInside(stageMatrix(stage, r), image)) {
				p.imageAt, p.falloffAt = image, falloff
				p.texel = l.q.At(l.box.Center()) / (max(p.s.N.Len(), p.t.N.Len()) * draw.PageSide)
				l.radius = max(l.radius, image.radius+1.5/draw.PageSide) // filtering spreads a texel
			}
		}
		l.contained, round = l.contained && p.imageAt != nil, round && !stage.HasMatrix
		v.lamps = append(v.lamps, p)
	}
	if l.lamps = draw.Since(v.lamps, first); !l.contained || !round {
		l.radius = 0
	}
}

// imagePlanes returns the light's planes s and t under a stage's texture matrix.
func (l *viewLight) imagePlanes(stage *material.Stage) (s, t geom.Plane) {
	m := stageMatrix(stage, l.registers)
	row := func(r draw.Vec4) geom.Plane { return l.s.Scale(r[0]).Add(l.t.Scale(r[1])).Add(l.q.Scale(r[3])) }
	return row(m[0]), row(m[1])
}

// staysInside reports whether a texture matrix leaves the bright part of an image within the
// light's volume, as turning a round one does.
func staysInside(m [2]draw.Vec4, image *tablePage) bool {
	det := m[0][0]*m[1][1] - m[0][1]*m[1][0]
	center := geom.Vec3{X: 0.5 - m[0][3], Y: 0.5 - m[1][3]}
	for _, inverse := range [2]geom.Vec3{{X: m[1][1] / det, Y: -m[0][1] / det}, {X: -m[1][0] / det, Y: m[0][0] / det}} {
		if !(geom.Abs(inverse.Dot(center)-0.5)+image.radius*inverse.Len() <= 0.501) {
			return false
		}
	}
	return true
}

func (c *catalog) falloffOf(l *light) draw.Texture {
	if l.falloff.falloff.Image == nil {
		return c.texture(texture.Named(texture.NoFalloff))
	}
	return c.flat(l.falloff.falloff)
}

// flat returns a texture that a shader can read as a 2D one. A cube map gives black, as it does
// in the engine.
func (c *catalog) flat(t draw.Texture) draw.Texture {
	if t.Image.IsCube() {
		return c.black
	}
	return t
}

// params returns the lamp as a surface sees it.
func (p *lamp) params(s *surface, e *viewEntity, sampled, highlight bool) draw.LightParams {
	local := func(plane geom.Plane) draw.Vec4 {
		plane = e.frame.PlaneToLocal(plane)
		return draw.XYZW(plane.N, plane.At(e.eye))
	}
	bit := p.bit
	if s.look.Coverage == material.Translucent {
		bit = 0
	} else if s.look.NoSelfShadow {
		bit = p.noSelfBit
	}
	across, down, along, keys := p.s, p.t, p.f, draw.LightKeys(bit, 0, 0)
	if !sampled {
		center := p.q.Scale(-0.5) // of a texel
		across, down, along = across.Scale(draw.PageSide).Add(center), down.Scale(draw.PageSide).Add(center), along.Scale(draw.FalloffSteps)
		keys = draw.LightKeys(bit, p.imageAt.index, p.falloffAt.index)
	}
	out := draw.LightParams{
		Position: draw.XYZW(e.frame.ToLocal(p.position).Sub(e.eye), 0), Color: draw.XYZW(p.color, keys),
		S: local(across), T: local(down), Q: local(p.q), F: local(along),
	}
	if highlight {
		out.Position[3] = 1
	}
	return out
}
