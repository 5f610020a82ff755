package playback

import (
	"image"
	"time"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/guard"
	"github.com/rdemo/rdemo/internal/scene"
	"github.com/rdemo/rdemo/internal/voice"
)

// frontEnd turns a source's frames into draw lists.
type frontEnd struct {
	source  Source
	library *asset.Library
	meter   *voice.Meter
	builder *scene.Builder
}

func newFrontEnd(source Source, library *asset.Library, size image.Point) *frontEnd {
	meter := voice.NewMeter(library)
	return &frontEnd{source, library, meter, scene.New(library, scene.Options{Width: size.X, Height: size.Y, Loudness: meter.Loudness})}
}

func (e *frontEnd) build(f *Frame, n int) (err error) {
	defer guard.Recover(&err)
	var m Moment
	f.loading = 0
	f.Decode, err = e.timed(f, func() (err error) {
		m, err = e.source.Frame(n)
		return err
	})
	if err != nil {
		return err
	}
	build := func() error {
		e.meter.At(m.Sound, m.Frame.Time)
		return e.builder.Build(&f.list, m.Render, m.Frame)
	}
	before := f.loading
	if f.FrontEnd, err = e.timed(f, build); err == nil && f.loading != before {
		f.FrontEnd, err = e.timed(f, build) // for what it costs with everything loaded
	}
	f.Index, f.Time, f.Duration, f.Stats = n, m.Frame.Time, m.Frame.Duration, f.list.Stats
	return err
}

// timed returns how long work takes. If it had to load assets, the time counts
// as the frame's loading instead.
func (e *frontEnd) timed(f *Frame, work func() error) (time.Duration, error) {
	loaded, start := e.library.Loaded(), time.Now()
	err := work()
	took := time.Since(start)
	if e.library.Loaded() != loaded {
		f.loading += took
		return 0, err
	}
	return took, err
}
