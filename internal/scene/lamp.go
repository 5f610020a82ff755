package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// lamp is one active stage of an ordinary or an ambient light.
type lamp struct {
	*viewLight
	color          geom.Vec3
	image, falloff draw.Texture
	// s and t have the stage's matrix applied. For a tabled lamp, they and f give texels.
	s, t, f geom.Plane
	// Both are set if the lamp is tabled: its images are in the light table, and it is dark
	// outside its volume.
	imageAt, falloffAt *tableImage
	ambient            bool
}

// addLamps appends the active stages of a light.
func (c *catalog) addLamps(lamps []lamp, l *viewLight) []lamp {
	for i := range l.look.Stages {
		stage, r := &l.look.Stages[i], l.registers
		if r[stage.Condition] == 0 {
			continue
		}
		p := lamp{
			viewLight: l, image: c.flat(l.look.images[i]), falloff: c.falloffOf(l.light), f: l.f, ambient: l.look.Light == material.AmbientLight,
			color: geom.Vec3{X: r[stage.Color[0]], Y: r[stage.Color[1]], Z: r[stage.Color[2]]}.Scale(lightScale),
		}
		p.s, p.t = l.imagePlanes(stage)
		if p.image.Capture == "" && p.falloff.Capture == "" {
			image, falloff := c.tables.image(p.image.Image), c.tables.falloff(p.falloff.Image)
			if image != nil && falloff != nil && (!stage.HasMatrix || staysInside(stageMatrix(stage, r), image)) {
				p.imageAt, p.falloffAt = image, falloff
				p.s = p.s.Scale(float32(image.width)).Add(l.q.Scale(-0.5))
				p.t = p.t.Scale(float32(image.height)).Add(l.q.Scale(-0.5))
				p.f = p.f.Scale(float32(falloff.width)).Add(geom.Plane{D: -0.5})
			}
		}
		lamps = append(lamps, p)
	}
	return lamps
}

// imagePlanes returns the light's planes s and t under a stage's texture matrix.
func (l *viewLight) imagePlanes(stage *material.Stage) (s, t geom.Plane) {
	m := stageMatrix(stage, l.registers)
	row := func(r draw.Vec4) geom.Plane { return l.s.Scale(r[0]).Add(l.t.Scale(r[1])).Add(l.q.Scale(r[3])) }
	return row(m[0]), row(m[1])
}

// staysInside reports whether a texture matrix leaves the bright part of an image within the
// light's volume, as turning a round one does.
func staysInside(m [2]draw.Vec4, image *tableImage) bool {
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
func (p *lamp) params(s *surface, e *viewEntity, noSpecular bool) draw.LightParams {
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
	position := e.frame.ToLocal(p.position).Sub(e.eye)
	out := draw.LightParams{
		Position: draw.XYZW(position, float32(bit)), Color: draw.XYZW(p.color, 1),
		S: local(p.s), T: local(p.t), Q: local(p.q), F: local(p.f),
	}
	if noSpecular {
		out.Color[3] = 0
	}
	// The shader's test of facing needs room for its rounding, since levels often have a light
	// exactly in the plane of a wall. Where triangles were picked here, it has nothing to decide.
	const always = 1e30
	out.Limits[2] = always
	if i := p.imageAt; i != nil {
		out.Image = draw.Vec4{float32(i.width - 1), float32(i.height - 1), float32(i.width), float32(i.first)}
		out.Limits[0], out.Limits[1] = float32(p.falloffAt.first), float32(p.falloffAt.first+p.falloffAt.width-1)
		if !lightsBackSides(s, e, p.light) {
			out.Limits[2] = 0.05 + 0.0005*position.Len()
		}
	}
	return out
}
