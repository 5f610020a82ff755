package draw

import (
	"unsafe"

	"github.com/rdemo/rdemo/internal/asset/arb"
)

// The structs in this file are runs of Vec4 that shaders read by position, so the order of their
// fields is part of the GLSL in package opengl. Positions and planes are in model space.

// SolidParams are the parameters of a Solid shader.
type SolidParams struct{ Color Vec4 }

// StageParams are the parameters of a Stage shader.
type StageParams struct {
	// The tint is the vertex colour × ColorScale + ColorBias.
	ColorScale, ColorBias Vec4
	Matrix                [2]Vec4 // rows of the texture matrix, applied to (s, t, r, q)
	Eye                   Vec4    // w is the threshold of the alpha test
	Turn                  [3]Vec4 // rows of the rotation for a wobbling sky or a bumped reflection
	Clip                  Vec4    // an alpha-tested surface is cut away behind this plane
}

// LitParams are a surface's part of the parameters of a Lit shader.
type LitParams struct {
	Eye                     Vec4    // w is −1 in a mirrored view, else 1
	Bump, Diffuse, Specular [2]Vec4 // texture matrices
	Tint                    Vec4    // x scales the vertex colour, and y is added to it
	DiffuseColor            Vec4
	SpecularColor           Vec4
}

// LightParams are one light's part of the parameters of a Lit shader. So that they keep their
// precision far from the origin, positions and planes are relative to the eye.
//
// Where the light's images are in List.LightTable, the planes give texels of the table. An entry
// of the table is a grey texel in its low byte, followed by its neighbours to the right, below,
// and below to the right, so that one fetch does for a filtered lookup.
type LightParams struct {
	Position   Vec4 // w is the light's bit of the mask, or 0
	Color      Vec4 // w scales the specular term
	S, T, Q, F Vec4
	Image      Vec4 // the last column, the last row, the width and the first entry
	// Limits holds the falloff's first and last entries, and how far the light may be behind a
	// triangle and still light it.
	Limits Vec4
}

// FogParams are the parameters of a Fog shader.
type FogParams struct {
	Color   Vec4 // w is the eye's coordinate in the second image
	Density Vec4 // the plane that gives the coordinate in the first image
	Enter   Vec4 // the plane that gives the surface's coordinate in the second
}

// BlendParams are the parameters of a Blend shader.
type BlendParams struct{ Color, S, T, Q, F Vec4 }

// ProgramParams are the parameters of a Program shader.
type ProgramParams struct {
	ModelView, Projection Mat4
	VertexEnv             [arb.VertexEnvs]Vec4
	VertexLocal           [arb.VertexLocals]Vec4
	FragmentEnv           [arb.FragmentEnvs]Vec4
}

// ParamSet is any of the structs of parameters.
type ParamSet interface {
	SolidParams | StageParams | LitParams | LightParams | FogParams | BlendParams | ProgramParams
}

// AddParams appends parameters to the list's pool and returns their span.
func AddParams[P ParamSet](l *List, p *P) Span {
	first := len(l.Params)
	l.Params = append(l.Params, unsafe.Slice((*Vec4)(unsafe.Pointer(p)), int(unsafe.Sizeof(*p))/PointBytes)...)
	return Since(l.Params, first)
}

// ProgramParams returns the parameters of a call whose shader is a Program.
func (l *List) ProgramParams(c *Call) *ProgramParams {
	return (*ProgramParams)(unsafe.Pointer(&l.Params[c.Params.First]))
}

// AddTextures appends textures to the list's pool and returns their span.
func (l *List) AddTextures(textures ...Texture) Span {
	first := len(l.Textures)
	l.Textures = append(l.Textures, textures...)
	return Since(l.Textures, first)
}

// AddTransform appends a matrix to the list's pool and returns its index.
func (l *List) AddTransform(m *Mat4) int32 {
	l.Transforms = append(l.Transforms, *m)
	return int32(len(l.Transforms) - 1)
}
