package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// drawDepth fills the depth buffer, and blackens what the later passes add to.
func (v *view) drawDepth() {
	b := v.builder
	black := draw.AddParams(b.list, &draw.SolidParams{Color: draw.Vec4{3: 1}})
	perforated, readsDepth := false, false
	for _, i := range v.order {
		s := &v.surfaces[i]
		readsDepth = readsDepth || s.look.readsDepth
		active := func(stage material.Stage) bool { return s.registers[stage.Condition] != 0 }
		if s.look.Coverage == material.Translucent || !slices.ContainsFunc(s.look.Stages, active) {
			continue
		}
		c := v.callFor(s, s.geometry)
		c.State.Depth, c.State.DepthWrite, c.State.Offset = material.DepthLessEqual, true, offsetUnits(s.look.PolygonOffset)
		mirror := s.look.Sort == material.SortSubview
		if mirror {
			c.State.Masked = draw.AllChannels
		}
		if s.look.Coverage == material.Perforated && v.drawCutOut(s, c) {
			perforated = true
			continue
		}
		// A frame starts black, so until something changes a colour or an alpha, none need be written.
		if !b.painted && !perforated {
			c.State.Masked = draw.AllChannels
		}
		if c.State.Masked == 0 {
			c.Shader.Kind, c.Params = draw.Solid, black
		}
		b.emit(&c)
	}
	if readsDepth {
		v.capture(texture.CurrentDepth)
	}
}

// drawCutOut draws the depth of a surface's alpha-tested stages, and reports whether any is active.
func (v *view) drawCutOut(s *surface, base draw.Call) (active bool) {
	b, e := v.builder, &v.entities[s.entity]
	for i := range s.look.Stages {
		stage := &s.look.Stages[i]
		if !stage.HasAlphaTest || s.registers[stage.Condition] == 0 {
			continue
		}
		active = true
		alpha := saturate(s.registers[stage.Color[3]])
		if alpha <= 0 {
			continue
		}
		c := base
		p := v.canvas(s).stageImage(&c, i)
		c.Shader.AlphaTest = true
		p.ColorBias, p.Eye[3], p.Clip = draw.Vec4{3: alpha}, s.registers[stage.AlphaTest], draw.Plane(e.frame.PlaneToLocal(v.clip))
		if stage.PolygonOffset != 0 {
			c.State.Offset = offsetUnits(stage.PolygonOffset)
		}
		c.Params = draw.AddParams(b.list, &p)
		b.emit(&c)
	}
	return active
}

// offsetUnits converts a material's polygon offset to steps of the depth buffer.
func offsetUnits(offset float32) float32 {
	if offset == 0 {
		return 0 // and not −0, which would count as another state
	}
	return -600 * offset
}
