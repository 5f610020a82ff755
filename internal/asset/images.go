package asset

import (
	"cmp"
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
	image, ok := l.decodeImage(ref, l.memory.check)
	if !ok {
		return image
	}
	l.memory.spend(image.Size())
	if !texture.IsBuiltin(ref.Program) {
		image.SetReload(func() *texture.Image {
			again, _ := l.decodeImage(ref, func() error { return nil }) // its memory is counted already
			return again
		})
	}
	return image
}

// decodeImage makes an image, or its stand-in. Files are read only if admit agrees.
func (l *Library) decodeImage(ref texture.Ref, admit func() error) (image *texture.Image, ok bool) {
	decoding <- struct{}{}
	defer func() { <-decoding }()
	err := admit()
	if err == nil || texture.IsBuiltin(ref.Program) {
		if image, err = texture.Load(ref, l, l.work.spend); err == nil {
			return image, true
		}
	}
	l.ReportBroken("image", ref.Program, err)
	return texture.StandIn(ref), false
}

// Glossy returns texture.WithGloss of a normal map and a specular map, or nil.
func (l *Library) Glossy(normals, specular *texture.Image) *texture.Image {
	return l.glossy.get(imagePair{normals, specular}, func(p imagePair) imagePair { return p }, l.loadGlossy)
}

type imagePair struct{ normals, specular *texture.Image }

func (l *Library) loadGlossy(p imagePair) *texture.Image {
	if l.copies.check() != nil {
		return nil
	}
	image := texture.WithGloss(p.normals, p.specular)
	if image == nil {
		return nil
	}
	l.copies.spend(image.Size())
	image.SetReload(func() *texture.Image { return cmp.Or(texture.WithGloss(p.normals, p.specular), p.normals) })
	p.normals.Shed()
	p.specular.Shed()
	return image
}
