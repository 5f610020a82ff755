package scene

import (
	"slices"

	"github.com/rdemo/rdemo/internal/asset/arb"
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// stageProgram is a stage's ARB programs and the textures that they read.
type stageProgram struct {
	shader   *arb.Shader
	textures []draw.Texture
}

// blackCube is what a program reads from a unit that it takes for a cube map, and that is none.
var blackCube = texture.StandIn(texture.Ref{Cube: texture.NativeCube})

// program returns nil if the programs cannot be run.
func (c *catalog) program(p *material.Program) *stageProgram {
	shader := c.lib.Program(p)
	if shader == nil {
		return nil
	}
	out := &stageProgram{shader: shader}
	for unit, target := range shader.Textures {
		t := c.black
		if target != arb.Unused && p.Maps[unit] != (texture.Ref{}) {
			t = c.texture(p.Maps[unit])
		}
		if target != arb.TextureCube {
			t = c.flat(t)
		} else if !t.Image.IsCube() {
			t = draw.Texture{Image: blackCube}
		}
		out.textures = append(out.textures, t)
	}
	return out
}

func (p *stageProgram) readsDepth() bool {
	return p != nil && slices.ContainsFunc(p.textures, func(t draw.Texture) bool { return t.Capture == texture.CurrentDepth })
}

// drawProgram draws a stage that has ARB programs, with the parameters that the engine gives them.
func (k canvas) drawProgram(c *draw.Call, index int) {
	b, program := k.builder, k.look.programs[index]
	if program == nil {
		return
	}
	p := draw.ProgramParams{ModelView: noTransform, Projection: hudTransform}
	for i, parm := range k.look.Stages[index].Program.Parms {
		for j, r := range parm {
			p.VertexLocal[i][j] = k.registers[r]
		}
	}

	area, frame := b.crop(), &geom.Frame{Axis: geom.Identity()}
	p.VertexEnv[1][3], p.VertexEnv[5][3] = 1, 1
	if v, e := k.view, k.entity; v != nil {
		area, frame = v.viewport, &e.frame
		p.VertexEnv[1], p.VertexEnv[5] = draw.XYZW(v.origin, 1), draw.XYZW(e.eye, 1)
		p.ModelView, p.Projection = v.modelView(frame), v.projection(e.depthBias)
	}
	rows := transposed(&frame.Axis)
	p.VertexEnv[6], p.VertexEnv[7], p.VertexEnv[8] = draw.XYZW(rows.Forward, frame.Origin.X), draw.XYZW(rows.Left, frame.Origin.Y), draw.XYZW(rows.Up, frame.Origin.Z)

	image := draw.CaptureSize(area)
	w, h, imageW, imageH := float32(area.Width()), float32(area.Height()), float32(image.X1), float32(image.Y1)
	p.VertexEnv[0] = draw.Vec4{w / imageW, h / imageH, 0, 1}
	p.FragmentEnv[0], p.FragmentEnv[1] = p.VertexEnv[0], draw.Vec4{1 / w, 1 / h, 0, 1}
	p.FragmentEnv[21], p.FragmentEnv[22] = draw.Vec4{1, 1, 1, 1}, draw.Vec4{1 / imageW, 1 / imageH, 1, 1}

	c.Shader = draw.Shader{Kind: draw.Program, Program: program.shader}
	c.Params, c.Textures = draw.AddParams(b.list, &p), b.list.AddTextures(program.textures...)
	b.emit(c)
}
