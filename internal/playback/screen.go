package playback

import (
	"image"
	"time"

	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/guard"
)

// ScreenOptions say how frames are drawn.
type ScreenOptions struct {
	Size       image.Point
	MSAA       int // samples a pixel; 0 for none
	Anisotropy int // 0 for none
}

// Overlay is an image to show over the picture, at a pixel of the window.
type Overlay struct {
	Image *image.NRGBA
	At    image.Point
}

// backEnd is package opengl, as far as a build without cgo has to know it.
type backEnd interface {
	Prepare(list *draw.List) error
	Prepared()
	Draw(list *draw.List) error
	ResetCaptures()
	Framebuffer() uint32
	Close()
	finish()
	present(picture, window image.Point, overlays []Overlay) error
	newReadback(size image.Point) readback
	newTimer() timer
}

// readback is opengl.Readback.
type readback interface {
	Start(framebuffer uint32)
	Full() bool
	Finish(dst *image.RGBA) error
	Close()
}

// timer is opengl.Timer.
type timer interface {
	Begin()
	End()
	InFlight() int
	Full() bool
	Take() (busy, interval time.Duration)
	Close()
}

// Screen is an offscreen picture, and the window that shows it if there is one.
type Screen struct {
	size    image.Point
	window  display.Window  // nil when headless
	context display.Context // nil, like backEnd, in a NullScreen
	backEnd backEnd
}

// NewScreen returns a screen that draws with a context, which may be a
// display.Window. The context is the screen's from here on, even on failure.
func NewScreen(context display.Context, o ScreenOptions) (*Screen, error) {
	backEnd, err := newBackEnd(o)
	if err != nil {
		context.Close()
		return nil, err
	}
	window, _ := context.(display.Window)
	return &Screen{size: o.Size, context: context, window: window, backEnd: backEnd}, nil
}

// NullScreen returns a screen that takes draw lists and draws nothing.
func NullScreen(size image.Point) *Screen { return &Screen{size: size} }

func (s *Screen) draws() bool { return s.context != nil }

// Size returns the size of the picture.
func (s *Screen) Size() image.Point { return s.size }

// Window returns the screen's window, or nil.
func (s *Screen) Window() display.Window { return s.window }

// Driver describes what draws. It is zero for a NullScreen.
func (s *Screen) Driver() display.Driver {
	if !s.draws() {
		return display.Driver{}
	}
	return s.context.Driver()
}

func (s *Screen) draw(list *draw.List) error {
	if !s.draws() {
		return nil
	}
	return s.backEnd.Draw(list)
}

func (s *Screen) resetCaptures() {
	if s.draws() {
		s.backEnd.ResetCaptures()
	}
}

// Present shows the picture last drawn in the window, if there is one, with
// overlays on top. It can be repeated without drawing again.
func (s *Screen) Present(overlays ...Overlay) error {
	if s.window == nil {
		return nil
	}
	err := s.backEnd.present(s.size, s.window.Size(), overlays)
	s.window.Swap()
	return err
}

// Finish waits until the GPU has drawn all that it was given.
func (s *Screen) Finish() { s.backEnd.finish() }

// Picture returns a copy of the picture last drawn.
func (s *Screen) Picture() (*image.RGBA, error) {
	r := s.backEnd.newReadback(s.size)
	defer r.Close()
	if err := guard.RoomForPictures(1, s.size); err != nil {
		return nil, err
	}
	picture := image.NewRGBA(image.Rectangle{Max: s.size})
	r.Start(s.backEnd.Framebuffer())
	return picture, r.Finish(picture)
}

// Close frees the picture and closes the context.
func (s *Screen) Close() {
	if s.draws() {
		s.backEnd.Close()
		s.context.Close()
	}
}
