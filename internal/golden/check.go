package golden

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"slices"

	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/guard"
	"github.com/rdemo/rdemo/internal/imagediff"
)

// MaxPictured is how many failures keep their pictures: the worst ones. It
// bounds the memory of a check, and the size of its page.
const MaxPictured = 50

// A Source is a demo that can be drawn.
type Source struct {
	Name   string
	Frames int // how many it has
	// Draw calls each with the picture of each frame, one at a time and in
	// order. A picture is valid only during the call.
	Draw func(size image.Point, frames []int, each func(frame int, picture *image.RGBA) error) error
}

// A Checker checks or updates the goldens of one demo after another.
type Checker struct {
	Criteria
	// Frames narrows the work to these frames. If it holds all, the goldens
	// that are there decide.
	Frames framelist.List
	// Size is the picture size where no golden gives one, or always if ForceSize is set.
	Size      image.Point
	ForceSize bool
	// KeepPictures gives the worst failures their [Pictures].
	KeepPictures bool

	pictured []*Frame // worst first
}

// Check compares a demo with its goldens. It writes nothing.
func (c *Checker) Check(src Source, folder Folder) Demo {
	d := Demo{Name: src.Name, Status: Passed, Frames: []*Frame{}}
	stored, strays, err := folder.list()
	if err != nil {
		d.Abandon(err)
		return d
	}
	for _, path := range strays {
		d.Warnings = append(d.Warnings, path+" is ignored: a golden frame is named like 00042.png")
	}
	frames := c.chosen(src.Frames, stored)
	if len(frames) == 0 {
		d.Status, d.Problem = Failed, fmt.Sprintf("missing golden frames: there are none in %s; --update writes them", folder)
		return d
	}

	// Goldens of several sizes take a pass over the demo for each.
	var sizes []image.Point
	passes := map[image.Point][]int{}
	outcomes := map[int]*Frame{}
	usual := c.sizeFor(folder, stored)
	for _, n := range frames {
		f := &Frame{Index: n, Golden: folder.Path(n)}
		outcomes[n] = f
		size, err := folder.size(n)
		switch {
		case n >= src.Frames:
			f.fail("the demo ends before this frame: it has %d", src.Frames)
			continue
		case errors.Is(err, fs.ErrNotExist):
			f.fail("missing golden frame; --update writes it")
		case err != nil:
			f.unreadable(err)
		case c.ForceSize && size != c.Size:
			f.fail("the golden is %dx%d, but --size is %dx%d", size.X, size.Y, c.Size.X, c.Size.Y)
		}
		if f.Status == Failed {
			size = usual // still drawn, to show what the golden would be
		}
		if passes[size] == nil {
			sizes = append(sizes, size)
		}
		passes[size] = append(passes[size], n)
	}
	for i := 0; i < len(sizes) && err == nil; i++ {
		err = src.Draw(sizes[i], passes[sizes[i]], func(n int, picture *image.RGBA) error {
			return c.judge(outcomes[n], folder, picture)
		})
	}

	for _, n := range frames {
		if f := outcomes[n]; f.Status != "" {
			d.Frames = append(d.Frames, f)
		}
	}
	if err != nil {
		d.Abandon(err)
	} else if len(d.Failures()) > 0 {
		d.Status = Failed
	}
	return d
}

// chosen returns the frames to check, in order. It includes those past the
// demo's end that were asked for or have a golden, so that they fail.
func (c *Checker) chosen(total int, stored []int) []int {
	frames := slices.DeleteFunc(slices.Clone(stored), func(n int) bool { return !c.Frames.Contains(n) })
	if !c.Frames.All() {
		frames = append(frames, listed(c.Frames, total)...)
		if n, found := c.Frames.Beyond(total); found {
			frames = append(frames, n)
		}
	}
	return sortedSet(frames)
}

// sizeFor returns the size to draw at when no one golden decides.
func (c *Checker) sizeFor(folder Folder, stored []int) image.Point {
	for _, n := range stored {
		if size, err := folder.size(n); err == nil && !c.ForceSize {
			return size
		}
	}
	return c.Size
}

// judge scores a frame, unless it has failed already.
func (c *Checker) judge(f *Frame, folder Folder, actual *image.RGBA) error {
	// The golden as a file and as pixels, the errors, and the page's pictures.
	if err := guard.RoomForPictures(4, actual.Rect.Size()); err != nil {
		return err
	}
	if f.Status == Failed {
		return c.picture(f, nil, actual, nil)
	}
	golden, file, err := folder.load(f.Index)
	if err != nil {
		f.unreadable(err)
		return c.picture(f, nil, actual, nil)
	}
	diff, err := imagediff.Compare(golden, actual)
	if err != nil {
		return fmt.Errorf("%s: %w", f.Golden, err)
	}
	at := diff.Region
	f.Score = &Score{diff.Pixels, diff.Mean, diff.Max, diff.Worst, Region{at.Min.X, at.Min.Y, at.Dx(), at.Dy()}}
	switch {
	case diff.Pixels == 0, !c.Exact && diff.Within(c.Tolerance):
		f.Status = Passed
		return nil
	case c.Exact:
		f.fail("pixels that differ: %d", diff.Pixels)
	case diff.Worst > c.Tolerance:
		f.fail("the region at %d,%d differs by %.4f; the tolerance is %g", at.Min.X, at.Min.Y, diff.Worst, c.Tolerance)
	default:
		f.fail("the whole picture differs by %.4f; the limit of the mean is %.4g", diff.Mean, imagediff.MeanLimit(c.Tolerance))
	}
	return c.picture(f, file, actual, diff)
}

// picture gives a failure its pictures if it is among the worst so far, at the
// cost of the mildest.
func (c *Checker) picture(f *Frame, golden []byte, actual image.Image, diff *imagediff.Diff) error {
	if !c.KeepPictures {
		return nil
	}
	c.pictured = append(c.pictured, f)
	slices.SortStableFunc(c.pictured, worseFirst)
	if len(c.pictured) > MaxPictured {
		mildest := c.pictured[MaxPictured]
		mildest.Pictures, c.pictured = Pictures{}, c.pictured[:MaxPictured]
		if mildest == f {
			return nil
		}
	}
	var drawn, heat bytes.Buffer
	err := png.Encode(&drawn, actual)
	if err == nil && diff != nil {
		err = png.Encode(&heat, diff.HeatMap())
	}
	f.Pictures = Pictures{golden, drawn.Bytes(), heat.Bytes()}
	return err
}

func (f *Frame) fail(format string, args ...any) {
	f.Status, f.Problem = Failed, fmt.Sprintf(format, args...)
}

func (f *Frame) unreadable(err error) { f.fail("cannot read the golden frame: %v", err) }

// listed returns those of a demo's total frames that are in the list.
func listed(list framelist.List, total int) []int {
	var frames []int
	for n, ok := list.Next(0); ok && n < total; n, ok = list.Next(n + 1) {
		frames = append(frames, n)
	}
	return frames
}

func sortedSet(frames []int) []int {
	slices.Sort(frames)
	return slices.Compact(frames)
}
