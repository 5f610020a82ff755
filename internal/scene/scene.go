// Package scene is the renderer's front end: it turns a world and a frame into a draw list,
// with no call to a graphics API.
//
// A list depends on the world, the frame and the options alone, never on the frames before, and
// building one allocates nothing once the memory of earlier frames is large enough.
package scene

import (
	"fmt"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/scene/deform"
	"github.com/rdemo/rdemo/internal/scene/particles"
	"github.com/rdemo/rdemo/renderworld"
)

// Options configure a Builder.
type Options struct {
	Width, Height int
	// Loudness gives the "sound" register of materials for an emitter. If it is nil, that is 0.
	Loudness func(emitter int32) float32
}

// Limits on one frame, far above what real ones need.
const (
	maxCalls       = 1 << 18
	maxTouches     = 1 << 21 // of surfaces by lights, in a view
	maxUploadBytes = 256 << 20
	maxParticles   = 1 << 18
)

// Builder makes draw lists. It is not safe for concurrent use.
type Builder struct {
	options Options
	catalog catalog
	stage   stage

	// The frame being built.
	list           *draw.List
	crops          []draw.Rect
	views          []*view // one for each depth of subview
	stamp          uint64  // counts the views that the demo asked for
	subviews       int
	particleBudget int
	overrun        bool  // lights and surfaces meet more often than draws could serve
	painted        bool  // something has been drawn, so the picture is no longer black
	time           int32 // of the last view

	// Memory that lasts for a frame.
	registers []float32
	planes    []geom.Plane

	// Memory that lasts for one step of the work.
	flow      flow
	found     []*entity
	searches  uint64
	keys      []uint64
	finishes  []finish
	sharing   sharing
	triangles triangleFilter
	outline   mesh.Outline
	skeleton  mesh.Skeleton
	deformed  deform.Result
	sources   particles.Surface
}

// New returns a builder that takes its assets from a library.
func New(lib *asset.Library, o Options) *Builder {
	b := &Builder{options: o}
	b.catalog.init(lib)
	return b
}

// Build empties the list and fills it with a frame. It fails if the world's map cannot be loaded,
// or if the frame is past a limit.
func (b *Builder) Build(l *draw.List, w *renderworld.World, f *renderworld.Frame) error {
	l.Reset()
	if err := b.stage.update(w, &b.catalog); err != nil {
		return err
	}
	b.list = l
	b.crops = append(b.crops[:0], draw.Rect{X1: int32(b.options.Width), Y1: int32(b.options.Height)})
	b.subviews, b.particleBudget, b.painted, b.time = 0, maxParticles, false, 0
	b.registers, b.overrun = b.registers[:0], false

	for i := range f.Steps {
		switch s := &f.Steps[i]; s.Kind {
		case renderworld.StepView:
			b.drawMainView(s.View)
		case renderworld.StepHUD:
			b.drawHUD(s.HUD)
		case renderworld.StepCrop:
			b.pushCrop(s.Crop)
		case renderworld.StepUncrop:
			b.popCrop()
		case renderworld.StepCapture:
			b.capture(b.catalog.captureName(s.Image), b.crop())
		}
	}

	if b.full() {
		l.Reset()
		return fmt.Errorf("frame %d is past the limit of %d draws or %d MiB of changing geometry", f.Index, maxCalls, maxUploadBytes>>20)
	}
	if b.particleBudget < 0 {
		b.catalog.lib.ReportUnsupported(tooManyParticles)
	}
	l.LightTable = b.catalog.tables.entries
	l.Tally()
	return nil
}

var tooManyParticles = fmt.Sprintf("more than %d particles in a frame", maxParticles)

// full reports whether the frame is past a limit, after which no more work is done on it.
func (b *Builder) full() bool {
	return b.overrun || len(b.list.Calls) > maxCalls || b.list.UploadBytes() > maxUploadBytes
}
