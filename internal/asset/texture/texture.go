// Package texture turns a material's image references into the texels that shaders sample: it
// finds and decodes files, runs image programs and applies the engine's upload rules.
package texture

import "github.com/rdemo/rdemo/internal/asset/raster"

// Filter is how an image is sampled.
type Filter uint8

// The filters. Linear and Nearest use one level only.
const (
	Mipmapped Filter = iota // trilinear
	Linear
	Nearest
)

// Wrap is what lies outside an image.
type Wrap uint8

// The wraps. All but Repeat clamp to the edge; the last two also overwrite the outer texels.
const (
	Repeat Wrap = iota
	Clamp
	ZeroClamp
	AlphaZeroClamp
)

// Cube is the way in which the six files of a cube map are named and turned.
type Cube uint8

// The kinds of cube map.
const (
	NoCube     Cube = iota
	NativeCube      // _px, _nx...
	CameraCube      // _forward, _back...
)

// Ref names an image and the way it is sampled. Equal Refs give the same Image. The zero Ref is
// no image.
type Ref struct {
	// Program is a file name or an image program, in lower case and without ".tga", as Named
	// and ParseProgram make it.
	Program string
	Filter  Filter
	Wrap    Wrap
	Cube    Cube
	Bump    bool // a normal map, whose x is moved to alpha
}

// The names of the built-in images that other packages refer to.
const (
	Default       = "_default"
	White         = "_white"
	Black         = "_black"
	Flat          = "_flat"
	Fog           = "_fog"
	FogEnter      = "_fogenter"
	NoFalloff     = "_nofalloff"
	CurrentRender = "_currentrender"
	CurrentDepth  = "_currentdepth"
	Scratch       = "_scratch"
	Scratch2      = "_scratch2"
	Accum         = "_accum"
	Cinematic     = "_cinematic"
)

// Written reports whether the renderer writes the image. Loading it gives what it holds until then.
func (r Ref) Written() bool {
	switch r.Program {
	case CurrentRender, CurrentDepth, Scratch, Scratch2, Accum, Cinematic:
		return true
	}
	return false
}

// Level is one mip level. Its first row lies at t = 0.
type Level = raster.Picture

// Image is a texture as shaders must sample it. It is shared, and never changes.
type Image struct {
	Name string
	// Faces holds one mip chain, largest level first, or six in OpenGL's order: +X, −X, +Y, −Y,
	// +Z, −Z. A chain has one level unless Filter is Mipmapped. That of a DDS file may end
	// before 1x1, and its sides need not be powers of two.
	Faces  [][]Level
	Filter Filter
	Wrap   Wrap
}

// IsCube reports whether the image has six faces.
func (m *Image) IsCube() bool { return len(m.Faces) == 6 }

// Size returns the bytes that the texels take.
func (m *Image) Size() (bytes int) {
	for _, face := range m.Faces {
		for _, level := range face {
			bytes += len(level.Pix)
		}
	}
	return bytes
}
