//go:build cgo

package opengl

import (
	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/rdemo/rdemo/internal/draw"
)

// setup is what a driver may compile a variant of a shader for.
type setup struct {
	shader   draw.Shader
	state    draw.State
	target   draw.Target
	points   bool
	sampling [maskUnit]sampling
}

// Prepare uploads and compiles all that a list needs, so that drawing it later does neither.
//
// Drivers finish compiling a shader only when it first meets its state and textures, so Prepare
// draws one pixel with each new combination. That spoils the picture, but no captured image.
func (r *Renderer) Prepare(l *draw.List) error {
	if err := r.begin(l); err != nil {
		return err
	}
	for _, p := range l.Passes {
		p.Clear = draw.Rect{}
		for _, c := range draw.In(l.Calls, p.Calls) {
			key := setup{shader: c.Shader, state: c.State, target: p.Target, points: c.Geometry.Points}
			if key.state.Offset != 0 {
				key.state.Offset = 1
			}
			for unit, t := range draw.In(l.Textures, c.Textures) {
				key.sampling[unit] = r.textures.find(t).sampling
			}
			if r.rehearsed[key] {
				continue
			}
			r.rehearsed[key] = true
			r.targets.enter(&p, &r.state)
			c.Scissor.X1, c.Scissor.Y1 = c.Scissor.X0+1, c.Scissor.Y0+1
			if err := r.call(l, &c); err != nil {
				return err
			}
		}
	}
	return nil
}

// Prepared lets the driver unload its compiler. It loads it again if another shader turns up.
func (r *Renderer) Prepared() { gl.ReleaseShaderCompiler() }
