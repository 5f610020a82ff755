package main

import (
	"context"
	"image"
	"image/png"
	"io"
	"runtime"
	"sync"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/golden"
	"github.com/rdemo/rdemo/internal/playback"
)

// draw hands use the picture of each frame asked for, as Loop.Pictures does,
// and returns their number.
func (c *capture) draw(ctx context.Context, workers int, use func(frame int, picture *image.RGBA) error) (int, error) {
	screen, err := c.screen.OpenOffscreen()
	if err != nil {
		return 0, err
	}
	defer screen.Close()
	bar := newFrameProgress(c.cmd, "drawing", c.demo, c.frames)
	defer bar.Close()
	loop := playback.NewLoop(c.demo, c.demo.Library, screen)
	defer loop.Close()

	var counting sync.Mutex
	count := 0
	err = loop.Pictures(ctx, c.frames, workers, func(frame int, picture *image.RGBA) error {
		counting.Lock()
		count++
		bar.Set(int64(count))
		counting.Unlock()
		return use(frame, picture)
	})
	if err != nil {
		return 0, err
	}
	return count, c.checkCount(count)
}

func (c *capture) toFolder(ctx context.Context) (int, error) {
	// A long series is more likely bound for a video editor than for keeping.
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	count, err := c.draw(ctx, runtime.GOMAXPROCS(0), func(frame int, picture *image.RGBA) error {
		name := golden.Folder(c.output).Path(frame)
		return cli.WriteInFolder(c.cmd, name, true, func(w io.Writer) error { return encoder.Encode(w, picture) })
	})
	if err != nil {
		return 0, err
	}
	return count, c.demos.Finish(c.cmd, c.demo)
}

// chooseOneFrame holds a .png to one frame: the first, unless another is named.
func (c *capture) chooseOneFrame() error {
	if c.frames.All() {
		c.frames = framelist.Of(0)
	}
	first, _ := c.frames.Next(0)
	if _, more := c.frames.Next(first + 1); more {
		return cli.Usagef("a .png holds one frame: name one with --frames, or write to a folder with -o DIR/")
	}
	return nil
}

func (c *capture) writePicture(ctx context.Context, out *cli.Output) (int, error) {
	return c.draw(ctx, 1, func(_ int, picture *image.RGBA) error { return png.Encode(out, picture) })
}
