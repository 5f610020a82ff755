package draw

import (
	"github.com/rdemo/rdemo/internal/asset/arb"
	"github.com/rdemo/rdemo/internal/asset/material"
)

// Shader names a program and its specialisation. Equal values share one compiled program.
type Shader struct {
	Kind Kind

	// For Stage.
	TexGen    material.TexGen
	Cube      bool // the image is a cube map
	Bumped    bool // a reflection follows the normal map on unit 1
	White     bool // there is no image to fetch; for Lit, no diffuse map
	AlphaTest bool // this is the depth pass of a perforated surface

	// For Lit.
	Direct, Ambient uint8 // how many lights of each sort, the direct ones first
	Sampled         bool  // the one light's images are on units 3 and 4, not in the light table
	Flat            bool  // there is no normal map to fetch
	Specular        bool

	// For Program.
	Program *arb.Shader
}

// Kind is a family of shaders. Each has its own struct of parameters.
type Kind uint8

// The kinds of shader.
const (
	Solid   Kind = iota // one colour: SolidParams
	Stage               // an image on unit 0: StageParams
	Lit                 // normal, diffuse and specular maps on units 0 to 2: LitParams, then a LightParams a light
	Fog                 // the two fog images: FogParams
	Blend               // a light's image and its falloff: BlendParams
	Program             // a material's own ARB programs: ProgramParams
)

const (
	// MaxDirect and MaxAmbient are the most lights of one Lit call. Each direct light needs
	// three interpolated values, of the 64 that OpenGL 4.1 promises.
	MaxDirect, MaxAmbient = 8, 2
	// MaskBits is how many bits of the mask are in use.
	MaskBits = 24
)
