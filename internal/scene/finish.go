package scene

import (
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// finish is one set of maps that light falls on. Most materials have just one.
type finish struct {
	shader   draw.Shader
	params   draw.LitParams
	textures [3]draw.Texture
}

// findFinishes groups a surface's active stages. A set is complete when a stage would replace one
// in it. A new normal map starts afresh; a new diffuse or specular map keeps the other two.
// As in the engine, a slot that was drawn empty counts as taken from then on, so the second of
// two diffuse maps is drawn twice if a specular map follows.
func (v *view) findFinishes(s *surface) {
	const none, drawnEmpty = -1, -2
	b := v.builder
	b.finishes = b.finishes[:0]
	slots, last := [3]int{none, none, none}, none
	complete := func() {
		if slots[0] == none {
			return
		}
		if slots[1] >= 0 || slots[2] >= 0 {
			b.finishes = append(b.finishes, v.finish(s, slots, s.look.Stages[last].VertexColor))
		}
		for k, i := range slots {
			if i == none {
				slots[k] = drawnEmpty
			}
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
	c.joinGloss(&f)
	return f
}

// joinGloss has the specular map fetched along with the normal map, where the two allow it.
func (c *catalog) joinGloss(f *finish) {
	normals, specular := &f.textures[0], &f.textures[2]
	if !f.shader.Specular || f.shader.Flat || f.params.Bump != f.params.Specular || normals.Capture != "" || specular.Capture != "" {
		return
	}
	if both := c.lib.Glossy(normals.Image, specular.Image); both != nil {
		normals.Image, *specular, f.shader.Glossy = both, c.black, true
	}
}
