package scene

import (
	"strings"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/asset/parallel"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// catalog holds what the front end derives once from each asset.
type catalog struct {
	lib      *asset.Library
	looks    map[*material.Material]*look
	forms    map[*model.Model]*form
	volumes  map[*model.Shadow]*prelight
	captures map[string]string
	tables   lightTables
	fog      [2]draw.Texture
	black    draw.Texture

	wanted []*look
	refs   []texture.Ref
}

func (c *catalog) init(lib *asset.Library) {
	*c = catalog{
		lib:   lib,
		looks: map[*material.Material]*look{}, forms: map[*model.Model]*form{},
		volumes: map[*model.Shadow]*prelight{}, captures: map[string]string{},
		tables: lightTables{images: map[*texture.Image]*tablePage{}, falloffs: map[*texture.Image]*tablePage{}},
	}
	c.fog = [2]draw.Texture{c.texture(texture.Named(texture.Fog)), c.texture(texture.Named(texture.FogEnter))}
	c.black = c.texture(texture.Named(texture.Black))
}

// look is a material and, once something in sight has wanted them, its images.
type look struct {
	*material.Material
	wanted   bool
	images   []draw.Texture  // one a stage
	programs []*stageProgram // one a stage, nil where it has none
	falloff  draw.Texture
	// firstBump is the normal map that reflections follow, if there is one.
	firstBump  draw.Texture
	readsDepth bool
	needsFrame bool // it reads normals or tangents
}

func (c *catalog) look(m *material.Material) *look {
	l := c.looks[m]
	if l == nil {
		l = &look{Material: m, needsFrame: m.ReceivesLight}
		for i := range m.Stages {
			s := &m.Stages[i]
			l.needsFrame = l.needsFrame || s.Program != nil || s.TexGen == material.NormalCube || s.TexGen == material.ReflectCube
		}
		c.looks[m] = l
	}
	return l
}

// want asks for a look's images to be there after the next call of load.
func (c *catalog) want(l *look) {
	if !l.wanted {
		l.wanted = true
		c.wanted = append(c.wanted, l)
	}
}

// load loads the images that have been wanted, on all cores.
func (c *catalog) load() {
	if len(c.wanted) == 0 {
		return
	}
	c.refs = c.refs[:0]
	for _, l := range c.wanted {
		for i := range l.Stages {
			if s := &l.Stages[i]; s.Program == nil {
				c.refs = append(c.refs, stageImage(s))
			}
		}
	}
	parallel.For(len(c.refs), func(i int) { c.lib.Image(c.refs[i]) })
	for _, l := range c.wanted {
		c.fill(l)
	}
	c.wanted = c.wanted[:0]
}

func (c *catalog) fill(l *look) {
	l.images, l.programs = make([]draw.Texture, len(l.Stages)), make([]*stageProgram, len(l.Stages))
	for i := range l.Stages {
		s := &l.Stages[i]
		if s.Program != nil {
			l.programs[i] = c.program(s.Program)
			l.readsDepth = l.readsDepth || l.programs[i].readsDepth()
			l.images[i] = c.texture(texture.Named(texture.White))
			continue
		}
		l.images[i] = c.texture(stageImage(s))
		l.readsDepth = l.readsDepth || l.images[i].Capture == texture.CurrentDepth
		if s.Kind == material.Bump && l.firstBump.Image == nil {
			l.firstBump = l.images[i]
		}
		if s.TexGen == material.GlassWarp {
			c.lib.ReportUnsupported("glassWarp in material " + l.Name)
		}
	}
	if l.LightFalloff != (texture.Ref{}) {
		l.falloff = c.texture(l.LightFalloff)
	}
}

// stageImage returns the image that a stage shows.
func stageImage(s *material.Stage) texture.Ref {
	switch {
	case s.RenderMap == material.MirrorRenderMap:
		return texture.Named(texture.Scratch)
	case s.RenderMap == material.XrayRenderMap:
		return texture.Named(texture.Scratch2)
	case s.Image == texture.Ref{}:
		return texture.Named(texture.Default)
	}
	return s.Image
}

func (c *catalog) texture(ref texture.Ref) draw.Texture {
	t := draw.Texture{Image: c.lib.Image(ref)}
	if ref.Written() {
		t.Capture = ref.Program
	}
	return t
}

// captureName returns the image that a demo's capture writes, or "" if materials cannot show it.
func (c *catalog) captureName(image string) string {
	name, ok := c.captures[image]
	if !ok {
		name = strings.ToLower(image)
		if !texture.Named(name).Written() || name == texture.CurrentDepth {
			c.lib.ReportUnsupported("capture to image " + image)
			name = ""
		}
		c.captures[image] = name
	}
	return name
}
