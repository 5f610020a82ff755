package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/guard"
	"github.com/rdemo/rdemo/internal/playback"
)

// time benchmarks one demo. An interrupted run gives both a result and an error.
func (b *benchmark) time(ctx context.Context, cmd *cobra.Command, name string) (*bench.Result, error) {
	demo, err := b.demos.Open(cmd, name)
	if err != nil {
		return nil, err
	}
	defer demo.Close()
	hash, err := demo.Hash()
	if err != nil {
		return nil, err
	}
	screen := playback.NullScreen(b.screen.Size.Point())
	if b.renderer != bench.RendererNull {
		if screen, err = b.screen.OpenFastest(cmd, demo.Name+" - timedemo"); err != nil {
			return nil, err
		}
	}
	defer screen.Close()
	var source playback.Source = demo
	if b.audio {
		source = playback.NewMixing(demo, demo.Library)
	}
	loop := playback.NewLoop(source, demo.Library, screen)
	defer loop.Close()

	runs, err := b.loadAndPlay(ctx, cmd, demo, loop)
	interrupted := errors.Is(err, context.Canceled)
	if err != nil && !interrupted {
		return nil, err
	}
	m := b.describe(demo, screen)
	m.SHA256, m.Runs, m.Partial = hash, runs, interrupted
	result := bench.Summarize(m)
	if err == nil && b.reports.wanted("html") && b.renderer != bench.RendererNull {
		err = drawSlowest(ctx, loop, result.Slowest)
	}
	return &result, err
}

// loadAndPlay judges the demo as soon as it has been through it once.
func (b *benchmark) loadAndPlay(ctx context.Context, cmd *cobra.Command, demo *playback.Demo, loop *playback.Loop) ([]bench.Run, error) {
	judge := func(count int) error {
		if err := checkAllPlayed(demo, b.frames, count); err != nil {
			return err
		}
		return b.demos.Finish(cmd, demo)
	}
	if b.renderer == bench.RendererNull {
		runs, err := b.play(ctx, cmd, loop, 0)
		if err == nil {
			err = judge(len(runs[0].Frames))
		}
		return runs, err
	}
	bar := cli.NewProgress(cmd, "loading "+demo.Name, 0)
	count, err := loop.Load(ctx, b.frames, func(done int) { bar.Set(int64(done)) })
	bar.Close()
	if err == nil {
		err = judge(count)
	}
	if err != nil {
		return nil, err
	}
	return b.play(ctx, cmd, loop, count)
}

// play plays the warm-up and the timed runs alike, and keeps the latter.
func (b *benchmark) play(ctx context.Context, cmd *cobra.Command, loop *playback.Loop, count int) ([]bench.Run, error) {
	var runs []bench.Run
	for i := -b.warmup; i < b.runs; i++ {
		label := fmt.Sprintf("run %d of %d", i+1, b.runs)
		if i < 0 {
			label = "warming up"
		}
		bar := cli.NewProgress(cmd, label, int64(count))
		run, err := loop.Measure(ctx, b.frames, count, func(done int) { bar.Set(int64(done)) })
		bar.Close()
		if count = len(run.Frames); i >= 0 {
			runs = append(runs, run)
		}
		if err != nil {
			return runs, err
		}
	}
	return runs, nil
}

// describe returns the circumstances of a measurement, once the demo has been played.
func (b *benchmark) describe(demo *playback.Demo, screen *playback.Screen) bench.Measurement {
	system, driver := bench.Host(), screen.Driver()
	system.GPU, system.Vendor, system.Driver, system.Software = driver.Renderer, driver.Vendor, driver.Version, driver.Software()
	system.Version = cli.Version()
	return bench.Measurement{
		Demo:   demo.Name,
		System: system,
		Settings: bench.Settings{
			Renderer: b.renderer, Width: b.screen.Size.Width, Height: b.screen.Size.Height,
			MSAA: b.screen.MSAA, Anisotropy: b.screen.Anisotropy,
			Headless: screen.Window() == nil, VSync: screen.WaitsForDisplay(),
			Preload: b.demos.Preload, Audio: b.audio, Warmup: b.warmup, Frames: b.frames.String(),
		},
		MissingAssets:     demo.Library.Missing(),
		UnsupportedAssets: demo.Library.Unsupported(),
		Truncated:         demo.CutOff() != nil,
	}
}

// drawSlowest gives the slowest frames their pictures.
func drawSlowest(ctx context.Context, loop *playback.Loop, slowest []bench.SlowFrame) error {
	if len(slowest) == 0 {
		return nil
	}
	indexes := make([]int, len(slowest))
	for i, frame := range slowest {
		indexes[i] = frame.Index
	}
	return loop.Pictures(ctx, framelist.Of(indexes...), 1, func(frame int, picture *image.RGBA) error {
		if err := guard.RoomForPictures(1, picture.Rect.Size()); err != nil {
			return err
		}
		kept := *picture
		kept.Pix = slices.Clone(picture.Pix)
		slowest[slices.Index(indexes, frame)].Picture = &kept
		return nil
	})
}
