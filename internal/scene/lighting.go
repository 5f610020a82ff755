package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
)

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
	b := v.builder
	// Sorted, these keys bring each surface's lights together.
	const half = 32
	b.keys = b.keys[:0]
	for i := range lights {
		if l := &lights[i]; l.lamps.Len > 0 {
			for t := l.touches.First; t < l.touches.First+l.touches.Len; t++ {
				b.keys = append(b.keys, uint64(v.touches[t].surface)<<half|uint64(t))
			}
		}
	}
	slices.Sort(b.keys)
	for keys := b.keys; len(keys) > 0; {
		index := keys[0] >> half
		s := &v.surfaces[index]
		v.findFinishes(s)
		for ; len(keys) > 0 && keys[0]>>half == index; keys = keys[1:] {
			t := &v.touches[uint32(keys[0])]
			lamps := draw.In(v.lamps, t.light.lamps)
			for i := 0; i < len(lamps) && !b.full(); i++ {
				// A lamp that must stop at the edges of triangles, or of a portal, cannot share.
				if p := &lamps[i]; p.imageAt == nil || !p.window.Holds(p.rect.Intersect(v.entities[s.entity].rect)) {
					v.drawLit(s, v.litCall(s, p.viewLight), []*lamp{p}, true)
				} else {
					v.share(s, p, t)
				}
			}
		}
		v.drawShared(s)
	}
}

// litCall starts a call that draws the part of a surface that one light reaches.
func (v *view) litCall(s *surface, l *viewLight) draw.Call {
	c := v.callFor(s, v.litTriangles(s, l))
	c.Scissor = c.Scissor.Intersect(l.window).Intersect(l.rect)
	return c
}

// drawLit draws each finish of a surface under lamps that fit one call, the direct ones first.
// A single lamp can have its images sampled, in place of being looked up in the light table.
func (v *view) drawLit(s *surface, c draw.Call, lamps []*lamp, sampled bool) {
	if c.Geometry.Indexes.Len == 0 || c.Scissor.Empty() {
		return
	}
	b, e := v.builder, &v.entities[s.entity]
	c.State.Dst = material.One
	if s.look.Coverage == material.Translucent {
		c.State.Depth = material.DepthLessEqual
	}
	honourNoSpecular := b.stage.world.Map().AllowNoSpecular
	for i := range b.finishes {
		f := &b.finishes[i]
		c.Shader, c.Params, c.Textures = f.shader, draw.AddParams(b.list, &f.params), b.list.AddTextures(f.textures[:]...)
		for _, p := range lamps {
			params := p.params(s, e, sampled, !honourNoSpecular || !p.def.NoSpecular)
			c.Params.Len += draw.AddParams(b.list, &params).Len
			if p.ambient {
				c.Shader.Ambient++
			} else {
				c.Shader.Direct++
			}
		}
		if c.Shader.Sampled = sampled; sampled {
			c.Textures.Len += b.list.AddTextures(lamps[0].image, lamps[0].falloff).Len
		}
		c.Shader.Specular = c.Shader.Specular && c.Shader.Direct > 0
		c.Shader.Glossy = c.Shader.Glossy && c.Shader.Specular
		b.emit(&c)
	}
}
