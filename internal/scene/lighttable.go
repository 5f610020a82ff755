package scene

import (
	"math"

	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/geom"
)

// Lights share a pass only if their images are in the light table. An image qualifies if nothing
// that the table leaves out would show: it is grey, so one channel does; it is smooth, so its
// mipmaps add little; and its edge is black, so the light ends with its volume.
const (
	// maxRoughness is the most that an image may differ from its third mip level, as the root
	// of the mean square on a scale of 255.
	maxRoughness    = 16
	maxTableEntries = 1 << 22
)

// lightTables builds List.LightTable.
type lightTables struct {
	entries          []uint32
	images, falloffs map[*texture.Image]*tableImage // nil for those that do not qualify
}

// tableImage is an image's place in the table.
type tableImage struct {
	first, width, height int
	// radius is how far from the centre the image is not black, in texture coordinates.
	radius float32
}

// image returns the place of a light's projected image, or nil if it does not qualify.
func (t *lightTables) image(m *texture.Image) *tableImage {
	return t.find(&t.images, m, func(l texture.Level) texture.Level { return l })
}

// falloff returns the place of a falloff image, of which only the middle row is read, or nil.
func (t *lightTables) falloff(m *texture.Image) *tableImage {
	return t.find(&t.falloffs, m, func(l texture.Level) texture.Level {
		stride := 4 * l.Width
		above, below := l.Pix[(l.Height-1)/2*stride:], l.Pix[l.Height/2*stride:]
		row := texture.Level{Width: l.Width, Height: 1, Pix: make([]byte, stride)}
		for i := range row.Pix {
			row.Pix[i] = uint8((int(above[i]) + int(below[i])) / 2)
		}
		return row
	})
}

func (t *lightTables) find(known *map[*texture.Image]*tableImage, m *texture.Image, part func(texture.Level) texture.Level) *tableImage {
	place, ok := (*known)[m]
	if ok {
		return place
	}
	if !m.IsCube() && m.Wrap != texture.Repeat && m.Filter != texture.Nearest {
		l := part(m.Faces[0][0])
		if len(t.entries)+l.Width*l.Height <= maxTableEntries && greyInBlackFrame(l) && (m.Filter == texture.Linear || roughness(l) <= maxRoughness) {
			place = t.add(l)
		}
	}
	if *known == nil {
		*known = map[*texture.Image]*tableImage{}
	}
	(*known)[m] = place
	return place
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

// roughness measures an image against the average of the 5×5 texels around each.
func roughness(l texture.Level) float64 {
	var sum float64
	for y := range l.Height {
		for x := range l.Width {
			around := 0
			for k := range 25 {
				around += int(grey(l, x+k%5-2, y+k/5-2))
			}
			d := float64(grey(l, x, y)) - float64(around)/25
			sum += d * d
		}
	}
	return math.Sqrt(sum / float64(l.Width*l.Height))
}

func (t *lightTables) add(l texture.Level) *tableImage {
	place := &tableImage{first: len(t.entries), width: l.Width, height: l.Height}
	for y := range l.Height {
		for x := range l.Width {
			t.entries = append(t.entries, uint32(grey(l, x, y))|uint32(grey(l, x+1, y))<<8|uint32(grey(l, x, y+1))<<16|uint32(grey(l, x+1, y+1))<<24)
			if grey(l, x, y) != 0 {
				offset := geom.Vec3{X: (float32(x)+0.5)/float32(l.Width) - 0.5, Y: (float32(y)+0.5)/float32(l.Height) - 0.5}
				place.radius = max(place.radius, offset.Len())
			}
		}
	}
	return place
}
