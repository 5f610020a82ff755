//go:build cgo

package opengl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/rdemo/rdemo/internal/draw"
)

// Options configure a Renderer.
type Options struct {
	Width, Height int
	MSAA          int // samples a pixel; below 2 is off
	Anisotropy    int // below 2 is off
}

// Renderer draws lists into a picture of its own.
type Renderer struct {
	targets   targets
	geometry  geometry
	textures  textures
	programs  programs
	state     state
	rehearsed map[setup]bool
}

// New makes a renderer, or says which of the options the driver cannot meet.
func New(o Options) (*Renderer, error) {
	r := &Renderer{rehearsed: map[setup]bool{}}
	err := errors.Join(r.targets.create(o), r.textures.create(o.Anisotropy))
	if err != nil {
		r.Close()
		return nil, err
	}
	r.geometry.create()
	r.programs = programs{samples: r.targets.samples, relay: strings.Contains(gl.GoStr(gl.GetString(gl.RENDERER)), "llvmpipe"), built: map[draw.Shader]*program{}}
	return r, nil
}

// Close frees everything that the renderer holds.
func (r *Renderer) Close() {
	r.programs.release()
	r.textures.release()
	r.geometry.release()
	r.targets.release()
}

// Framebuffer returns the framebuffer that holds the last picture, in RGBA8 with one sample a pixel.
func (r *Renderer) Framebuffer() uint32 { return r.targets.resolved.framebuffer }

// ResetCaptures returns every captured image to what it held before any frame was drawn.
func (r *Renderer) ResetCaptures() { r.textures.dropCaptures() }

// Draw draws a frame. It returns when the commands are issued, not when they are done.
func (r *Renderer) Draw(l *draw.List) error {
	if err := r.begin(l); err != nil {
		return err
	}
	r.targets.clearPicture(&r.state)
	for i := range l.Passes {
		p := &l.Passes[i]
		r.targets.enter(p, &r.state)
		calls := draw.In(l.Calls, p.Calls)
		for k := range calls {
			if err := r.call(l, &calls[k]); err != nil {
				return err
			}
		}
		if p.Capture != "" {
			r.capture(p)
		}
	}
	r.targets.resolve(&r.state)
	return nil
}

// begin uploads what a list needs and takes over the context's state.
func (r *Renderer) begin(l *draw.List) error {
	r.state.reset()
	fresh := r.geometry.upload(l)
	uploaded, err := r.textures.upload(l)
	if err != nil {
		return err
	}
	// Asking for errors can stall a threaded driver, so only frames that allocate do.
	if (fresh || uploaded) && gl.GetError() == gl.OUT_OF_MEMORY {
		return errors.New("the GPU has no memory left for the demo's meshes and images")
	}
	return nil
}

func (r *Renderer) call(l *draw.List, c *draw.Call) error {
	p, err := r.programs.get(c.Shader)
	if err != nil {
		return fmt.Errorf("the driver rejects a shader: %w", err)
	}
	s := &r.state
	s.apply(c.State)
	s.setScissor(c.Scissor)
	s.useProgram(p.name)
	p.setUniforms(l, c)
	for unit, t := range draw.In(l.Textures, c.Textures) {
		s.bindTexture(unit, r.textures.find(t))
	}
	if c.Shader.Kind == draw.Lit {
		s.bindTexture(tableUnit, r.textures.table.texture)
		s.bindTexture(maskUnit, r.targets.maskTexture)
	}
	r.geometry.draw(&c.Geometry, s)
	return nil
}

// capture copies a pass's viewport into an image.
func (r *Renderer) capture(p *draw.Pass) {
	r.targets.resolve(&r.state)
	r.textures.capture(p.Capture, p.Viewport, &r.targets, &r.state)
}
