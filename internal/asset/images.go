package asset

import (
	"runtime"

	"github.com/rdemo/rdemo/internal/asset/texture"
)

// decoding has a place for each image that may be decoded at one time. That bounds the memory
// in use, however many goroutines ask.
var decoding = make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))

// Image returns the image that a stage refers to, or a black one if it cannot be loaded. The zero
// Ref gives a black one too.
func (l *Library) Image(ref texture.Ref) *texture.Image {
	return l.images.get(ref, func(ref texture.Ref) texture.Ref { return ref }, l.loadImage)
}

func (l *Library) loadImage(ref texture.Ref) *texture.Image {
	if ref.Program == "" {
		return texture.StandIn(ref)
	}
	decoding <- struct{}{}
	defer func() { <-decoding }()
	err := l.memory.check()
	if err == nil || texture.IsBuiltin(ref.Program) {
		var image *texture.Image
		if image, err = texture.Load(ref, l, l.work.spend); err == nil {
			l.memory.spend(image.Size())
			return image
		}
	}
	l.ReportBroken("image", ref.Program, err)
	return texture.StandIn(ref)
}
