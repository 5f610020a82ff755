package scene

import (
	"math"

	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// Lights share a pass only if their images are in the light table. An image qualifies if nothing
// that the table leaves out would show: it is grey, so one channel does; it is smooth, so its
// mipmaps add little; and its edge is black, so the light ends with its volume.
//
// maxRoughness is the most that an image may differ from a blurred copy, as the root of the mean
// square on a scale of 255.
const maxRoughness = 16

// lightTables builds List.LightTable.
type lightTables struct {
	entries          []uint32
	images, falloffs map[*texture.Image]*tablePage // nil for those that do not qualify
}

// tablePage is an image's place in the table.
type tablePage struct {
	index int
	// radius is how far from the centre a light's image is not black, in texture coordinates.
	radius float32
}

const pageEntries = draw.PageSide * draw.PageSide

// image returns the page of a light's projected image, or nil if it does not qualify.
func (t *lightTables) image(m *texture.Image) *tablePage {
	page, known := t.images[m]
	if known {
		return page
	}
	if chain := m.Faces()[0]; t.takes(m, chain[0]) {
		// The first mip level that is no finer than a page, so that none of its texels is skipped.
		for len(chain) > 1 && min(chain[0].Width, chain[0].Height) > draw.PageSide {
			chain = chain[1:]
		}
		var entries []uint32
		page, entries = t.newPage()
		page.radius = fillImage(entries, chain[0])
	}
	t.images[m] = page
	return page
}

// fillImage writes an image's page and returns its radius.
func fillImage(entries []uint32, l texture.Level) (radius float32) {
	const side = draw.PageSide
	for y := 1; y < side-1; y++ {
		for x := 1; x < side-1; x++ {
			s, t := (float32(x)+0.5)/side, (float32(y)+0.5)/side
			g, i := uint32(filtered(l, s, t)+0.5), y*side+x
			entries[i] |= g
			entries[i-1] |= g << 8
			entries[i-side] |= g << 16
			entries[i-side-1] |= g << 24
			if g != 0 {
				radius = max(radius, geom.Vec3{X: s - 0.5, Y: t - 0.5}.Len())
			}
		}
	}
	return radius
}

// falloff returns the page of a falloff image, of which only the middle row is read, or nil.
func (t *lightTables) falloff(m *texture.Image) *tablePage {
	page, known := t.falloffs[m]
	if known {
		return page
	}
	l := m.Faces()[0][0]
	if t.takes(m, texture.Level{Width: l.Width, Height: 1, Pix: l.Pix[l.Height/2*4*l.Width:]}) {
		var entries []uint32
		page, entries = t.newPage()
		for i := 1; i < draw.FalloffSteps-1; i++ {
			entries[i] = uint32(filtered(l, (float32(i)+0.5)/draw.FalloffSteps, 0.5) * (65535 / 255))
		}
	}
	t.falloffs[m] = page
	return page
}

// takes reports whether an image qualifies, given the part of it that is read.
func (t *lightTables) takes(m *texture.Image, part texture.Level) bool {
	return len(t.entries) < draw.MaxPages*pageEntries && !m.IsCube() && m.Wrap != texture.Repeat && m.Filter != texture.Nearest &&
		greyInBlackFrame(part) && roughness(part) <= maxRoughness
}

func (t *lightTables) newPage() (*tablePage, []uint32) {
	first := len(t.entries)
	t.entries = append(t.entries, make([]uint32, pageEntries)...)
	return &tablePage{index: first / pageEntries}, t.entries[first:]
}

// filtered returns an image's red at a place, as a bilinear sampler would.
func filtered(l texture.Level, s, t float32) float32 {
	// One is added so that truncating rounds down.
	u, v := s*float32(l.Width)+0.5, t*float32(l.Height)+0.5
	x, y := int(u), int(v)
	row := func(y int) float32 {
		a, b := float32(grey(l, x-1, y)), float32(grey(l, x, y))
		return a + (b-a)*(u-float32(x))
	}
	return row(y-1) + (row(y)-row(y-1))*(v-float32(y))
}

// grey returns a texel's red, taking the nearest one for a place outside the image.
func grey(l texture.Level, x, y int) uint8 {
	return l.Pix[4*(min(max(y, 0), l.Height-1)*l.Width+min(max(x, 0), l.Width-1))]
}

func greyInBlackFrame(l texture.Level) bool {
	for y := range l.Height {
		for x := range l.Width {
			p := l.Pix[4*(y*l.Width+x):]
			onEdge := x == 0 || x == l.Width-1 || l.Height > 1 && (y == 0 || y == l.Height-1)
			if p[0] != p[1] || p[0] != p[2] || onEdge && p[0] != 0 {
				return false
			}
		}
	}
	return true
}

// roughness measures an image against the average of the texels two away on each side.
func roughness(l texture.Level) float64 {
	var sum float64
	for y := range l.Height {
		for x := range l.Width {
			around := int(grey(l, x-2, y)) + int(grey(l, x+2, y)) + int(grey(l, x, y-2)) + int(grey(l, x, y+2))
			d := float64(grey(l, x, y)) - float64(around)/4
			sum += d * d
		}
	}
	return math.Sqrt(sum / float64(l.Width*l.Height))
}
