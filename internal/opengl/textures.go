//go:build cgo

package opengl

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	images "github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// texture is a texture object.
type texture struct {
	name, target uint32
	sampling     sampling
}

// sampling is how a texture is read.
type sampling struct {
	minify, wrap int32
	opaque       bool // it has no alpha channel
}

// newTexture makes a texture and leaves it bound, on a unit that no call uses.
func newTexture(target uint32) texture {
	t := texture{target: target}
	gl.GenTextures(1, &t.name)
	t.edit()
	return t
}

func (t *texture) edit() {
	gl.ActiveTexture(gl.TEXTURE0 + uploadUnit)
	gl.BindTexture(t.target, t.name)
}

func (t *texture) sample(s sampling) {
	t.sampling = s
	magnify := int32(gl.LINEAR)
	if s.minify == gl.NEAREST {
		magnify = gl.NEAREST
	}
	gl.TexParameteri(t.target, gl.TEXTURE_MIN_FILTER, s.minify)
	gl.TexParameteri(t.target, gl.TEXTURE_MAG_FILTER, magnify)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_S, s.wrap)
	gl.TexParameteri(t.target, gl.TEXTURE_WRAP_T, s.wrap)
}

func (t *texture) release() { gl.DeleteTextures(1, &t.name) }

// textures holds the driver's copy of every image that has been drawn.
type textures struct {
	loaded     map[*images.Image]*texture
	captures   map[string]*capture
	table      lightTable
	anisotropy float32
	maxSide    int
}

func (t *textures) create(anisotropy int) error {
	t.loaded, t.captures = map[*images.Image]*texture{}, map[string]*capture{}
	t.maxSide = integer(gl.MAX_TEXTURE_SIZE)
	t.table.create()
	if anisotropy > 1 {
		// Without the extension the query fails and leaves the 1.
		most := float32(1)
		gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &most)
		if t.anisotropy = float32(anisotropy); t.anisotropy > most {
			return fmt.Errorf("cannot filter with an anisotropy of %d: this driver allows %g", anisotropy, most)
		}
	}
	return nil
}

func (t *textures) release() {
	for _, x := range t.loaded {
		x.release()
	}
	t.dropCaptures()
	t.table.release()
}

func (t *textures) dropCaptures() {
	for _, c := range t.captures {
		c.release()
	}
	clear(t.captures)
}

// find returns a texture of a list that has been uploaded.
func (t *textures) find(x draw.Texture) *texture {
	if x.Capture != "" {
		if c := t.captures[x.Capture]; c != nil {
			return &c.color
		}
	}
	return t.loaded[x.Image]
}

// upload loads the images that are new in a list, and reports whether there were any.
func (t *textures) upload(l *draw.List) (uploaded bool, err error) {
	for _, x := range l.Textures {
		if t.loaded[x.Image] != nil {
			continue
		}
		faces := x.Image.Faces() // once: the front end may shed them meanwhile
		if top := faces[0][0]; max(top.Width, top.Height) > t.maxSide {
			return false, fmt.Errorf("image %q is %dx%d, and this driver allows sides of %d", x.Image.Name, top.Width, top.Height, t.maxSide)
		}
		t.loaded[x.Image], uploaded = t.load(x.Image, faces), true
		x.Image.Shed()
	}
	return uploaded, t.table.upload(l.LightTable)
}

var minifiers = [...]int32{images.Mipmapped: gl.LINEAR_MIPMAP_LINEAR, images.Linear: gl.LINEAR, images.Nearest: gl.NEAREST}

func (t *textures) load(m *images.Image, faces [][]images.Level) *texture {
	target, firstFace := uint32(gl.TEXTURE_2D), uint32(gl.TEXTURE_2D)
	if m.IsCube() {
		target, firstFace = gl.TEXTURE_CUBE_MAP, gl.TEXTURE_CUBE_MAP_POSITIVE_X
	}
	s := sampling{minify: minifiers[m.Filter], wrap: gl.CLAMP_TO_EDGE}
	if m.Wrap == images.Repeat && !m.IsCube() {
		s.wrap = gl.REPEAT
	}
	x := newTexture(target)
	x.sample(s)
	gl.TexParameteri(target, gl.TEXTURE_MAX_LEVEL, int32(len(faces[0])-1))
	if t.anisotropy > 1 && m.Filter == images.Mipmapped && !m.IsCube() {
		gl.TexParameterf(target, gl.TEXTURE_MAX_ANISOTROPY, t.anisotropy)
	}
	for face, chain := range faces {
		for i, level := range chain {
			gl.TexImage2D(firstFace+uint32(face), int32(i), gl.RGBA8, int32(level.Width), int32(level.Height), 0,
				gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&level.Pix[0]))
		}
	}
	return &x
}

// lightTable is the driver's copy of List.LightTable.
type lightTable struct {
	texture *texture
	buffer  uint32
	holds   []uint32
}

func (t *lightTable) create() {
	gl.GenBuffers(1, &t.buffer)
	fill(t.buffer, []uint32{0}, gl.STATIC_DRAW)
	x := newTexture(gl.TEXTURE_BUFFER)
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.R32I, t.buffer)
	t.texture = &x
}

func (t *lightTable) upload(entries []uint32) error {
	if len(entries) == 0 || len(entries) <= len(t.holds) && &entries[0] == &t.holds[0] {
		return nil
	}
	if most := integer(gl.MAX_TEXTURE_BUFFER_SIZE); len(entries) > most {
		return fmt.Errorf("the lights' images need a buffer texture of %d texels, and this driver allows %d", len(entries), most)
	}
	t.holds = entries
	fill(t.buffer, entries, gl.STATIC_DRAW)
	t.texture.edit()
	gl.TexBuffer(gl.TEXTURE_BUFFER, gl.R32I, t.buffer)
	return nil
}

func (t *lightTable) release() {
	t.texture.release()
	gl.DeleteBuffers(1, &t.buffer)
}
