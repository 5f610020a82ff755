package texture

import (
	"sync"

	"github.com/rdemo/rdemo/internal/asset/raster"
)

// Level is one mip level. Its first row lies at t = 0.
type Level = raster.Picture

// Image is a texture as shaders must sample it. It is shared between goroutines.
type Image struct {
	Name   string
	Filter Filter
	Wrap   Wrap

	cube   bool
	mu     sync.Mutex
	faces  [][]Level     // nil after Shed
	reload func() *Image // nil if the texels cannot be made again
}

func newImage(ref Ref, faces ...[]Level) *Image {
	return &Image{Name: ref.Program, Filter: ref.Filter, Wrap: ref.Wrap, cube: len(faces) == 6, faces: faces}
}

// Faces returns one mip chain, largest level first, or six in OpenGL's order: +X, −X, +Y, −Y,
// +Z, −Z. A chain has one level unless Filter is Mipmapped. That of a DDS file may end before
// 1x1, and its sides need not be powers of two. The caller must not change them.
func (m *Image) Faces() [][]Level {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.faces == nil {
		m.faces = m.reload().Faces()
	}
	return m.faces
}

// SetReload lets an image that is not yet shared be shed. reload returns the image anew.
func (m *Image) SetReload(reload func() *Image) { m.reload = reload }

// Shed lets go of the texels, once a driver has its own copy. Faces loads them again if asked.
func (m *Image) Shed() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.reload != nil {
		m.faces = nil
	}
}

// IsCube reports whether the image has six faces.
func (m *Image) IsCube() bool { return m.cube }

// Size returns the bytes that the texels take.
func (m *Image) Size() (bytes int) {
	for _, face := range m.Faces() {
		for _, level := range face {
			bytes += len(level.Pix)
		}
	}
	return bytes
}
