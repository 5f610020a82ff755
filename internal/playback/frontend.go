package playback

import (
	"fmt"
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
	meter   *voice.Meter
	builder *scene.Builder
}

func newFrontEnd(source Source, library *asset.Library, size image.Point) *frontEnd {
	meter := voice.NewMeter(library)
	return &frontEnd{source, meter, scene.New(library, scene.Options{Width: size.X, Height: size.Y, Loudness: meter.Loudness})}
}

func (e *frontEnd) build(f *Frame, n int) (err error) {
	defer guard.Recover(&err)
	start := time.Now()
	m, err := e.source.Frame(n)
	if err != nil {
		return err
	}
	decoded := time.Now()
	e.meter.At(m.Sound, m.Frame.Time)
	if err := e.builder.Build(&f.list, m.Render, m.Frame); err != nil {
		return fmt.Errorf("frame %d: %w", n, err)
	}
	f.Index, f.Time, f.Duration, f.Stats = n, m.Frame.Time, m.Frame.Duration, f.list.Stats
	f.Decode, f.FrontEnd = decoded.Sub(start), time.Since(decoded)
	return nil
}
