//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	images "github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
)

// capture is an image that receives copies of the picture, or of its depth.
type capture struct {
	target
	from draw.Rect // what it was made for
}

// capture copies part of the picture into the lower left of the named image.
func (t *textures) capture(name string, from draw.Rect, source *targets, s *state) {
	framebuffer, buffers := source.resolved.framebuffer, uint32(gl.COLOR_BUFFER_BIT)
	if name == images.CurrentDepth {
		framebuffer, buffers = source.picture.framebuffer, gl.DEPTH_BUFFER_BIT
	}
	size := draw.CaptureSize(from)
	s.apply(writeAll)
	s.setScissor(size)

	c := t.captures[name]
	if c == nil || c.from != from {
		// Starting afresh keeps the unused part black, whichever frames were drawn before.
		if c != nil {
			c.release()
			s.textures = [uploadUnit]uint32{} // the driver may hand the name out again
		}
		c = newCapture(from, buffers)
		t.captures[name] = c
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, c.framebuffer)
	w, h := from.Width(), from.Height()
	blit(from, draw.Rect{X1: w, Y1: h}, buffers)
	if buffers == gl.DEPTH_BUFFER_BIT {
		return
	}
	// The last column and row are repeated, so that filtering at the edge takes in no black.
	if w < size.X1 {
		blit(draw.Rect{X0: from.X1 - 1, Y0: from.Y0, X1: from.X1, Y1: from.Y1}, draw.Rect{X0: w, X1: w + 1, Y1: h}, buffers)
	}
	if h < size.Y1 {
		blit(draw.Rect{X0: from.X0, Y0: from.Y1 - 1, X1: from.X1, Y1: from.Y1}, draw.Rect{Y0: h, X1: w, Y1: h + 1}, buffers)
	}
}

func newCapture(from draw.Rect, buffers uint32) *capture {
	c, size := &capture{from: from}, draw.CaptureSize(from)
	c.color = newTexture(gl.TEXTURE_2D)
	gl.GenFramebuffers(1, &c.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.framebuffer)
	if buffers == gl.DEPTH_BUFFER_BIT {
		c.color.sample(sampling{minify: gl.NEAREST, wrap: gl.CLAMP_TO_EDGE, opaque: true})
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH24_STENCIL8, size.X1, size.Y1, 0, gl.DEPTH_STENCIL, gl.UNSIGNED_INT_24_8, nil)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_G, gl.RED)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_B, gl.RED)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.TEXTURE_2D, c.color.name, 0)
		gl.DrawBuffer(gl.NONE)
	} else {
		c.color.sample(sampling{minify: gl.LINEAR, wrap: gl.CLAMP_TO_EDGE, opaque: true})
		gl.TexImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, size.X1, size.Y1, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
		gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_SWIZZLE_A, gl.ONE)
		gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, c.color.name, 0)
	}
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(buffers)
	return c
}
