package golden

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
)

// SpreadCount is how many frames an update writes when it is not told which.
const SpreadCount = 10

// A Store has write fill the named file, making its folder and replacing what is there.
type Store func(path string, write func(io.Writer) error) error

// Update writes a demo's goldens. Given frames, it touches no others. Otherwise
// it writes an even spread, draws every golden already there again and removes
// those past the demo's end, so that none is left stale.
func (c *Checker) Update(src Source, folder Folder, store Store) Demo {
	d := Demo{Name: src.Name, Status: Updated, Frames: []*Frame{}}
	if err := c.update(&d, src, folder, store); err != nil {
		d.Abandon(err)
	}
	return d
}

func (c *Checker) update(d *Demo, src Source, folder Folder, store Store) error {
	stored, _, err := folder.list()
	if err != nil {
		return err
	}
	if src.Frames == 0 {
		return errors.New("the demo has no frames")
	}
	if n, found := c.Frames.Beyond(src.Frames); found {
		return fmt.Errorf("there is no frame %d: the demo has %d, counted from 0", n, src.Frames)
	}
	size := c.sizeFor(folder, stored)
	if err := checkSize(size); err != nil {
		return err
	}

	var frames, stale []int
	if c.Frames.All() {
		frames = spread(src.Frames)
		for _, n := range stored {
			if n < src.Frames {
				frames = append(frames, n)
			} else {
				stale = append(stale, n)
			}
		}
	} else {
		frames = listed(c.Frames, src.Frames)
	}
	err = src.Draw(size, sortedSet(frames), func(n int, picture *image.RGBA) error {
		if err := store(folder.Path(n), func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
			return err
		}
		d.Frames = append(d.Frames, &Frame{Index: n, Golden: folder.Path(n), Status: Updated})
		return nil
	})
	if err != nil {
		return err
	}
	for _, n := range stale {
		if err := os.Remove(folder.Path(n)); err != nil {
			return err
		}
		d.Warnings = append(d.Warnings, fmt.Sprintf("removed %s: the demo ends before that frame", folder.Path(n)))
	}
	return nil
}

// spread returns evenly spaced frames from the first to the last. A short demo
// gives some twice.
func spread(total int) []int {
	frames := make([]int, SpreadCount)
	for i := range frames {
		frames[i] = i * (total - 1) / (SpreadCount - 1)
	}
	return frames
}
