package scene

import (
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/draw"
)

// prelight is the shadow of the map's own geometry from one light, which the map compiler made.
type prelight struct {
	*model.Shadow
	mesh draw.Mesh
}

func (c *catalog) prelight(s *model.Shadow) *prelight {
	p := c.volumes[s]
	if p == nil && s != nil {
		p = &prelight{Shadow: s, mesh: draw.Mesh{Indexes: s.Indexes}}
		for _, v := range s.Vertices {
			p.mesh.Points = append(p.mesh.Points, draw.XYZW(v, 1))
		}
		c.volumes[s] = p
	}
	return p
}

func (v *view) drawPrelight(s *shadowing) {
	if s.prelight == nil {
		return
	}
	c := v.volumeCall(s, draw.CountBehind)
	c.Transform, c.Geometry = v.worldTransform(), s.prelight.mesh.Whole()
	v.builder.emit(&c)
}
