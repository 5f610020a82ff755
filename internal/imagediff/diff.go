// Package imagediff measures how different two pictures look, with LDR-FLIP
// (Andersson et al., "FLIP: A Difference Evaluator for Alternating Images",
// 2020). An error runs from 0, for no difference, to 1. Alpha is ignored.
package imagediff

import (
	"fmt"
	"image"
	"image/draw"
)

const (
	// RegionSize is the side, in pixels, of the squares that are searched for
	// the worst region. A stray pixel on an edge fades in it; a missing
	// particle or glyph does not.
	RegionSize = 16

	// DefaultTolerance passes two honest renderers of one scene and fails a
	// missing feature, a wrong frame or a spoiled patch.
	DefaultTolerance = 0.2
)

// A Diff is the outcome of comparing two pictures.
type Diff struct {
	// Pixels counts the pixels whose colour differs at all.
	Pixels int
	// Mean and Max are taken over the error of every pixel.
	Mean, Max float64
	// Worst is the highest mean error of a small square, which lies at Region.
	Worst  float64
	Region image.Rectangle

	size   image.Point
	errors []float32 // one a pixel, by rows
}

// Compare measures the difference of two pictures, which must be of one size.
func Compare(reference, test image.Image) (*Diff, error) {
	size, other := reference.Bounds().Size(), test.Bounds().Size()
	if size != other {
		return nil, fmt.Errorf("the sizes differ: %dx%d and %dx%d", size.X, size.Y, other.X, other.Y)
	}
	a, b := newPicture(reference), newPicture(test)
	d := &Diff{Pixels: countDiffering(a, b, image.Rectangle{Max: size}), size: size, errors: make([]float32, size.X*size.Y)}
	if d.Pixels == 0 {
		return d, nil
	}
	flip(d.errors, a, b)
	for _, e := range d.errors {
		d.Mean += float64(e)
		d.Max = max(d.Max, float64(e))
	}
	d.Mean /= float64(len(d.errors))
	d.findWorstRegion()
	return d, nil
}

// MeanLimit returns the highest mean error that a tolerance allows. An error
// spread over a whole picture is a regression at a level far below one in a
// small region; the square gives that, and keeps 0 for none and 1 for any.
func MeanLimit(tolerance float64) float64 { return tolerance * tolerance }

// Within reports whether neither the worst region nor the mean is past the tolerance.
func (d *Diff) Within(tolerance float64) bool {
	return d.Worst <= tolerance && d.Mean <= MeanLimit(tolerance)
}

// findWorstRegion slides a square over every position, so that a flaw scores
// the same wherever it lies.
func (d *Diff) findWorstRegion() {
	w, h := min(RegionSize, d.size.X), min(RegionSize, d.size.Y)
	columns := make([]float64, d.size.X) // each column's sum over the last h rows
	for y := range d.size.Y {
		sum := 0.0
		for x := range columns {
			columns[x] += float64(d.errors[y*d.size.X+x])
			if y >= h {
				columns[x] -= float64(d.errors[(y-h)*d.size.X+x])
			}
			sum += columns[x]
			if x >= w {
				sum -= columns[x-w]
			}
			if sum > d.Worst && x >= w-1 && y >= h-1 {
				d.Worst, d.Region = sum, image.Rect(x+1-w, y+1-h, x+1, y+1)
			}
		}
	}
	d.Worst = min(d.Worst/float64(w*h), d.Max)
}

// A picture is 8-bit sRGB, four bytes a pixel, with its origin at 0,0.
type picture struct {
	pix    []uint8
	stride int
	size   image.Point
}

func newPicture(img image.Image) picture {
	bounds := img.Bounds()
	switch img := img.(type) {
	case *image.RGBA:
		return picture{img.Pix, img.Stride, bounds.Size()}
	case *image.NRGBA:
		return picture{img.Pix, img.Stride, bounds.Size()}
	}
	converted := image.NewNRGBA(bounds)
	draw.Draw(converted, bounds, img, bounds.Min, draw.Src)
	return newPicture(converted)
}

func (p picture) at(x, y int) [3]uint8 { return [3]uint8(p.pix[y*p.stride+4*x:]) }

func countDiffering(a, b picture, area image.Rectangle) int {
	n := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.at(x, y) != b.at(x, y) {
				n++
			}
		}
	}
	return n
}
