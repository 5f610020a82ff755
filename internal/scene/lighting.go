package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// lighting is the memory of the light pass.
type lighting struct {
	lamps           []lamp
	pairs           []uint64 // a surface in the high half, and a lamp that reaches it in the low
	direct, ambient []*lamp
	finishes        []finish
}

// finish is one set of maps that light falls on. Most materials have just one.
type finish struct {
	shader   draw.Shader
	params   draw.LitParams
	textures [3]draw.Texture
}

// drawLights draws the ordinary and ambient lights. The shadows of as many as the mask has bits
// for go into it; then each surface is drawn once for all of those lights.
func (v *view) drawLights() {
	b := v.builder
	for lights := v.lights; len(lights) > 0 && !b.full(); {
		n := v.drawMask(lights)
		b.beginPass(draw.Picture, v.viewport, draw.Rect{})
		v.drawLitSurfaces(lights[:n])
		lights = lights[n:]
	}
}

func (v *view) drawLitSurfaces(lights []viewLight) {
	b, w := v.builder, &v.builder.lighting
	w.lamps, w.pairs = w.lamps[:0], w.pairs[:0]
	for i := range lights {
		l := &lights[i]
		if l.touches.Len == 0 || l.look.Light >= material.BlendLight {
			continue
		}
		first := len(w.lamps)
		w.lamps = b.catalog.addLamps(w.lamps, l)
		if len(w.pairs)+int(l.touches.Len)*(len(w.lamps)-first) > maxTouches {
			b.overrun = true
			return
		}
		for _, s := range draw.In(v.touched, l.touches) {
			for k := first; k < len(w.lamps); k++ {
				w.pairs = append(w.pairs, uint64(s)<<32|uint64(k))
			}
		}
	}
	slices.Sort(w.pairs)
	for pairs := w.pairs; len(pairs) > 0 && !b.full(); {
		index := pairs[0] >> 32
		s := &v.surfaces[index]
		v.findFinishes(s)
		w.direct, w.ambient = w.direct[:0], w.ambient[:0]
		for ; len(pairs) > 0 && pairs[0]>>32 == index; pairs = pairs[1:] {
			v.sortLamp(s, &w.lamps[uint32(pairs[0])])
		}
		v.drawShared(s, v.callFor(s, s.litGeometry), w.direct, w.ambient)
	}
}

// sortLamp keeps a lamp for the surface's shared pass or, if it must stop at the edges of
// triangles or of a portal, draws it alone.
func (v *view) sortLamp(s *surface, p *lamp) {
	w := &v.builder.lighting
	switch {
	case p.imageAt == nil || !p.window.Holds(p.rect.Intersect(v.entities[s.entity].rect)):
		if alone := []*lamp{p}; p.ambient {
			v.drawLit(s, v.litCall(s, p.viewLight), nil, alone, true)
		} else {
			v.drawLit(s, v.litCall(s, p.viewLight), alone, nil, true)
		}
	case p.ambient:
		w.ambient = append(w.ambient, p)
	default:
		w.direct = append(w.direct, p)
	}
}

// drawShared draws a surface under any number of tabled lamps, in as few calls as hold them.
func (v *view) drawShared(s *surface, c draw.Call, direct, ambient []*lamp) {
	for len(direct)+len(ambient) > 0 {
		d, a := 0, 0
		for a < len(ambient) && draw.Fits(d, a+1) {
			a++
		}
		for d < len(direct) && draw.Fits(d+1, a) {
			d++
		}
		var lit draw.Rect
		for _, group := range [2][]*lamp{direct[:d], ambient[:a]} {
			for _, p := range group {
				lit = lit.Union(p.rect)
			}
		}
		part := c
		part.Scissor = c.Scissor.Intersect(lit)
		v.drawLit(s, part, direct[:d], ambient[:a], false)
		direct, ambient = direct[d:], ambient[a:]
	}
}

// drawLit draws each finish of a surface under lamps that fit one call.
func (v *view) drawLit(s *surface, c draw.Call, direct, ambient []*lamp, sampled bool) {
	if c.Geometry.Indexes.Len == 0 || c.Scissor.Empty() {
		return
	}
	b, e := v.builder, &v.entities[s.entity]
	c.State.Dst = material.One
	if s.look.Coverage == material.Translucent {
		c.State.Depth = material.DepthLessEqual
	}
	honourNoSpecular := b.stage.world.Map().AllowNoSpecular
	for i := range b.lighting.finishes {
		f := &b.lighting.finishes[i]
		c.Shader, c.Params, c.Textures = f.shader, draw.AddParams(b.list, &f.params), b.list.AddTextures(f.textures[:]...)
		c.Shader.Direct, c.Shader.Ambient = uint8(len(direct)), uint8(len(ambient))
		c.Shader.Sampled = sampled
		c.Shader.Specular = c.Shader.Specular && len(direct) > 0
		for _, group := range [2][]*lamp{direct, ambient} {
			for _, p := range group {
				params := p.params(s, e, sampled, !honourNoSpecular || !p.def.NoSpecular)
				c.Params.Len += draw.AddParams(b.list, &params).Len
				if sampled {
					c.Textures.Len += b.list.AddTextures(p.image, p.falloff).Len
				}
			}
		}
		b.emit(&c)
	}
}

// findFinishes groups a surface's active stages. A set is complete when a stage would replace one
// in it. A new normal map starts afresh; a new diffuse or specular map keeps the other two.
func (v *view) findFinishes(s *surface) {
	const none = -1
	b := v.builder
	b.lighting.finishes = b.lighting.finishes[:0]
	slots, last := [3]int{none, none, none}, none
	complete := func() {
		if slots[0] != none && (slots[1] != none || slots[2] != none) {
			b.lighting.finishes = append(b.lighting.finishes, v.finish(s, slots, s.look.Stages[last].VertexColor))
		}
	}
	for i := range s.look.Stages {
		stage := &s.look.Stages[i]
		if stage.Kind == material.Ambient || s.litRegisters[stage.Condition] == 0 {
			continue
		}
		slot := stage.Kind - material.Bump
		if slots[slot] != none {
			complete()
		}
		if stage.Kind == material.Bump {
			slots = [3]int{none, none, none}
		} else {
			last = i
		}
		slots[slot] = i
	}
	complete()
}

// finish makes a finish of the stages in the slots for the normal, diffuse and specular maps.
// An empty slot is negative.
func (v *view) finish(s *surface, slots [3]int, tint material.VertexColor) finish {
	c := &v.builder.catalog
	f := finish{shader: draw.Shader{Kind: draw.Lit, White: true}, textures: [3]draw.Texture{c.black, c.black, c.black}}
	e := &v.entities[s.entity]
	f.params.Eye = draw.XYZW(e.eye, 1)
	if litFromBehind(s, e) {
		f.params.Eye[3] = 0
	} else if v.mirrored {
		f.params.Eye[3] = -1
	}
	f.params.Tint = [...]draw.Vec4{
		material.IgnoreVertexColor: {0, 1}, material.ModulateVertexColor: {1, 0}, material.InverseVertexColor: {-1, 1},
	}[tint]
	for slot, i := range slots {
		if i < 0 {
			continue
		}
		stage := &s.look.Stages[i]
		matrix, color := stageMatrix(stage, s.litRegisters), stageColor(stage, s.litRegisters)
		f.textures[slot] = c.flat(s.look.images[i])
		switch name := stage.Image.Program; stage.Kind {
		case material.Bump:
			f.params.Bump, f.shader.Flat = matrix, name == texture.Flat
		case material.Diffuse:
			f.params.Diffuse, f.params.DiffuseColor, f.shader.White = matrix, color, name == texture.White
		default:
			f.params.Specular, f.shader.Specular = matrix, name != texture.Black
			f.params.SpecularColor = draw.Vec4{2 * color[0], 2 * color[1], 2 * color[2]}
		}
	}
	return f
}
