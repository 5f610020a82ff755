package scene

import (
	"math"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/texture"
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// canvas is a surface ready for its unlit stages, in a view or on the HUD.
type canvas struct {
	builder   *Builder
	look      *look
	registers []float32
	view      *view       // nil on the HUD
	entity    *viewEntity // likewise
}

func (v *view) canvas(s *surface) canvas {
	return canvas{v.builder, s.look, s.registers, v, &v.entities[s.entity]}
}

// drawStages draws the unlit stages of some surfaces.
func (v *view) drawStages(order []int32) {
	for _, i := range order {
		if s := &v.surfaces[i]; v.shades(v.entities[s.entity].entity) {
			v.canvas(s).draw(v.callFor(s, s.geometry))
		}
	}
}

// draw draws the unlit stages, each as a variation of one call.
func (k canvas) draw(base draw.Call) {
	if !k.look.HasAmbient || k.look.SkipAmbient {
		return
	}
	switch k.look.Cull {
	case material.BackSided:
		base.State.Show = base.State.Show.Reversed()
	case material.TwoSided:
		base.State.Show = draw.BothWindings
	}
	for i := range k.look.Stages {
		stage := &k.look.Stages[i]
		if stage.Kind != material.Ambient || k.registers[stage.Condition] == 0 || stage.Src == material.Zero && stage.Dst == material.One {
			continue
		}
		c := base
		c.State.Src, c.State.Dst, c.State.Masked, c.State.Depth = stage.Src, stage.Dst, stage.Mask, material.DepthAlways
		if k.view != nil {
			c.State.Depth, c.State.DepthWrite, c.State.Offset = stage.Depth, stage.DepthWrite, offsetUnits(k.look.PolygonOffset)
			if stage.PolygonOffset != 0 {
				c.State.Offset = offsetUnits(stage.PolygonOffset)
			}
		}
		if stage.Program != nil {
			k.drawProgram(&c, i)
		} else {
			k.drawImage(&c, i)
		}
	}
}

func (k canvas) drawImage(c *draw.Call, index int) {
	stage := &k.look.Stages[index]
	color := stageColor(stage, k.registers)
	if stage.Src == material.One && stage.Dst == material.One && color[0] <= 0 && color[1] <= 0 && color[2] <= 0 ||
		stage.Src == material.SrcAlpha && stage.Dst == material.OneMinusSrcAlpha && color[3] <= 0 {
		return
	}
	p := k.stageImage(c, index)
	switch {
	case c.Shader.Bumped:
		p.ColorBias = draw.Vec4{1, 1, 1, 1}
	case stage.VertexColor == material.ModulateVertexColor:
		p.ColorScale = color
	case stage.VertexColor == material.InverseVertexColor:
		p.ColorScale, p.ColorBias = draw.Vec4{-color[0], -color[1], -color[2], color[3]}, draw.Vec4{color[0], color[1], color[2]}
	default:
		p.ColorBias = color
	}
	c.Params = draw.AddParams(k.builder.list, &p)
	k.builder.emit(c)
}

// stageImage gives a call the shader and the textures for a stage's image, and returns the
// parameters that place it.
func (k canvas) stageImage(c *draw.Call, index int) draw.StageParams {
	l, stage, image := k.builder.list, &k.look.Stages[index], k.look.images[index]
	p := draw.StageParams{Matrix: stageMatrix(stage, k.registers)}
	c.Shader = draw.Shader{Kind: draw.Stage}
	if c.Shader.White = stage.Image.Program == texture.White && stage.RenderMap == material.NoRenderMap; c.Shader.White {
		return p
	}
	c.Shader.TexGen, c.Shader.Cube = stage.TexGen, image.Image.IsCube()
	c.Textures = l.AddTextures(image)

	turn, time := geom.Identity(), k.builder.time
	if k.entity != nil {
		p.Eye, time = draw.XYZW(k.entity.eye, 0), k.view.timeOf(k.entity.entity)
	}
	switch stage.TexGen {
	case material.WobbleSky:
		r := k.registers
		c.Shader.TexGen, turn = material.SkyboxCube, wobble(r[stage.Wobble[0]], r[stage.Wobble[1]], r[stage.Wobble[2]], time)
	case material.GlassWarp:
		c.Shader.TexGen = material.ExplicitST
	case material.ReflectCube:
		p.Matrix = identityMatrix
		if bump := k.look.firstBump; bump.Image != nil && !bump.Image.IsCube() && k.entity != nil {
			c.Shader.Bumped, turn = true, transposed(&k.entity.frame.Axis)
			c.Textures.Len += l.AddTextures(bump).Len
		}
	}
	p.Turn = [3]draw.Vec4{draw.XYZW(turn.Forward, 0), draw.XYZW(turn.Left, 0), draw.XYZW(turn.Up, 0)}
	return p
}

func transposed(a *geom.Axis) geom.Axis {
	return geom.Axis{Forward: a.In(geom.Vec3{X: 1}), Left: a.In(geom.Vec3{Y: 1}), Up: a.In(geom.Vec3{Z: 1})}
}

// wobble returns the rows of a wobbling sky's rotation. The speeds are in turns a minute.
func wobble(tiltDegrees, wobbleSpeed, spinSpeed float32, milliseconds int32) geom.Axis {
	radiansPerTurn := 2 * math.Pi / 60 * float32(milliseconds) * 0.001
	sinTilt, cosTilt := geom.SinCos(tiltDegrees * geom.Degree)
	sin, cos := geom.SinCos(wobbleSpeed * radiansPerTurn)
	z := geom.Vec3{X: cos * sinTilt, Y: sin * sinTilt, Z: cosTilt}
	y := geom.Vec3{X: -2 * sin * cos * sinTilt, Z: -sin * sinTilt * sinTilt}
	y.Y = geom.Sqrt(max(1-y.Dot(y), 0))
	y = y.AddScaled(z, -y.Dot(z)).Unit()
	x := y.Cross(z)
	sin, cos = geom.SinCos(spinSpeed * radiansPerTurn)
	return geom.Axis{Forward: x.Scale(cos).AddScaled(y, sin), Left: y.Scale(cos).AddScaled(x, -sin), Up: z}
}

var identityMatrix = [2]draw.Vec4{{0: 1}, {1: 1}}

// stageMatrix returns the rows of a stage's texture matrix.
func stageMatrix(stage *material.Stage, registers []float32) [2]draw.Vec4 {
	if !stage.HasMatrix {
		return identityMatrix
	}
	var rows [2]draw.Vec4
	for i := range rows {
		m := stage.Matrix[3*i:]
		shift := registers[m[2]]
		// A texture that has scrolled for long would lose precision.
		if geom.Abs(shift) > 40 {
			shift -= float32(math.Trunc(float64(shift)))
		}
		rows[i] = draw.Vec4{registers[m[0]], registers[m[1]], 0, shift}
	}
	return rows
}

// stageColor returns a stage's colour, limited to 0 to 1.
func stageColor(stage *material.Stage, registers []float32) (c draw.Vec4) {
	for i, r := range stage.Color {
		c[i] = saturate(registers[r])
	}
	return c
}

// saturate limits x to 0 to 1. NaN gives 0.
func saturate(x float32) float32 {
	if x > 0 {
		return min(x, 1)
	}
	return 0
}
