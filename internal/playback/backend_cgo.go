//go:build cgo

package playback

import (
	"image"

	"github.com/rdemo/rdemo/internal/opengl"
)

type glBackEnd struct {
	*opengl.Renderer
	presenter opengl.Presenter
}

func newBackEnd(o ScreenOptions) (backEnd, error) {
	r, err := opengl.New(opengl.Options{Width: o.Size.X, Height: o.Size.Y, MSAA: o.MSAA, Anisotropy: o.Anisotropy})
	if err != nil {
		return nil, err
	}
	return &glBackEnd{Renderer: r}, nil
}

func (b *glBackEnd) present(picture, window image.Point, overlays []Overlay) error {
	b.presenter.Present(b.Framebuffer(), picture, window)
	for _, o := range overlays {
		if err := b.presenter.Overlay(o.Image, o.At, window); err != nil {
			return err
		}
	}
	return nil
}

func (*glBackEnd) finish()                               { opengl.Finish() }
func (*glBackEnd) newReadback(size image.Point) readback { return opengl.NewReadback(size) }
func (*glBackEnd) newTimer() timer                       { return opengl.NewTimer() }

func (b *glBackEnd) Close() {
	b.presenter.Close()
	b.Renderer.Close()
}
