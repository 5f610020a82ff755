package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"time"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/video"
	"github.com/rdemo/rdemo/internal/wav"
)

// mix writes the sound of the frames asked for as WAV, and returns how long
// each of them lasts.
func (c *capture) mix(ctx context.Context, out io.Writer) (durations []time.Duration, err error) {
	w, err := wav.NewWriter(out)
	if err != nil {
		return nil, err
	}
	bar := newFrameProgress(c.cmd, "mixing", c.demo, c.frames)
	defer bar.Close()
	mixing := playback.NewMixing(c.demo, c.demo.Library)
	err = playback.Walk(ctx, mixing, c.frames, func(m playback.Moment) error {
		durations = append(durations, m.Frame.Duration)
		bar.Set(int64(len(durations)))
		return w.Write(mixing.Samples())
	})
	if err != nil {
		return nil, err
	}
	return durations, cmp.Or(c.checkCount(len(durations)), w.Close())
}

func (c *capture) writeWAV(ctx context.Context, out *cli.Output) (int, error) {
	durations, err := c.mix(ctx, out)
	return len(durations), err
}

// writeVideo makes two passes. The sound is mixed first, which is quick, into a
// file from which ffmpeg reads it as it needs it: two pipes could deadlock.
func (c *capture) writeVideo(ctx context.Context, out *cli.Output, format video.Format) (int, error) {
	if out.Path() == "" {
		return 0, fmt.Errorf("cannot write %s: a video needs an ordinary file", c.output)
	}
	encoder, err := video.NewEncoder(ctx, format)
	if err != nil {
		return 0, err
	}
	// An output that is never committed is a scratch file beside the video.
	sound, err := cli.Create(c.cmd, c.output, true)
	if err != nil {
		return 0, err
	}
	defer sound.Discard()
	options := video.Options{Path: out.Path(), Size: c.screen.Size.Point()}
	if format.HasSound() {
		options.Sound = sound.Path()
		options.Durations, err = c.mix(ctx, sound)
	} else {
		options.Durations, err = c.durations(ctx)
	}
	if err != nil {
		return 0, err
	}

	ctx, kill := context.WithCancel(ctx)
	defer kill()
	w, err := encoder.Start(ctx, options)
	if err != nil {
		return 0, err
	}
	count, err := c.draw(ctx, 1, func(_ int, picture *image.RGBA) error { return w.Write(picture) })
	if err != nil {
		// Ctrl-C reaches ffmpeg too, and its failure may be noticed first.
		err = cmp.Or(ctx.Err(), err)
		kill()
	}
	closeErr := w.Close()
	return count, cmp.Or(err, ctx.Err(), closeErr)
}

// durations returns how long each of the frames asked for lasts.
func (c *capture) durations(ctx context.Context) (durations []time.Duration, err error) {
	err = playback.Walk(ctx, c.demo, c.frames, func(m playback.Moment) error {
		durations = append(durations, m.Frame.Duration)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return durations, c.checkCount(len(durations))
}
