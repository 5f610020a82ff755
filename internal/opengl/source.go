//go:build cgo

package opengl

import (
	_ "embed" // for the shaders
	"fmt"
	"strings"

	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/draw"
)

var (
	//go:embed glsl/common.glsl
	commonSource string
	//go:embed glsl/bare.glsl
	bareSource string
	//go:embed glsl/volume.glsl
	volumeSource string
	//go:embed glsl/solid.glsl
	solidSource string
	//go:embed glsl/stage.glsl
	stageSource string
	//go:embed glsl/lit.glsl
	litSource string
	//go:embed glsl/fog.glsl
	fogSource string
	//go:embed glsl/blend.glsl
	blendSource string
)

var kindSources = [...]string{
	draw.Bare: bareSource, draw.Volume: volumeSource, draw.Solid: solidSource, draw.Stage: stageSource, draw.Lit: litSource, draw.Fog: fogSource, draw.Blend: blendSource,
}

// sources returns the GLSL of a shader's two stages.
func (ps *programs) sources(s draw.Shader) (vertex, fragment string) {
	if s.Kind == draw.Program {
		return s.Program.Vertex, s.Program.Fragment
	}
	var b strings.Builder
	define := func(name string, value int) { fmt.Fprintf(&b, "#define %s %d\n", name, value) }
	flag := func(name string, on bool) {
		if on {
			define(name, 1)
		} else {
			define(name, 0)
		}
	}
	each := func(name string, first, count uint8) {
		fmt.Fprintf(&b, "#define %s(do)", name)
		for i := range count {
			fmt.Fprintf(&b, " do(%d)", first+i)
		}
		b.WriteByte('\n')
	}
	define("TEXGEN", int(s.TexGen))
	define("NORMAL", int(material.NormalCube))
	define("REFLECT", int(material.ReflectCube))
	define("SKY", int(material.SkyboxCube))
	define("SCREEN", int(material.Screen))
	flag("CUBE", s.Cube)
	flag("BUMPED", s.Bumped)
	flag("WHITE", s.White)
	flag("ALPHA_TEST", s.AlphaTest)
	define("DIRECT", int(s.Direct))
	define("AMBIENT", int(s.Ambient))
	each("EACH_DIRECT", 0, s.Direct)
	each("EACH_AMBIENT", s.Direct, s.Ambient)
	flag("SAMPLED", s.Sampled)
	flag("FLAT", s.Flat)
	flag("SPECULAR", s.Specular)
	flag("GLOSSY", s.Glossy)
	define("SAMPLES", int(ps.samples))
	flag("RELAY", ps.relay)
	define("TABLE_SLOTS", ps.tableSlots())
	define("PAGE_SIDE", draw.PageSide)
	define("FALLOFF_STEPS", draw.FalloffSteps)

	const version = "#version 410 core\n"
	text := b.String() + commonSource + kindSources[s.Kind]
	return version + "#define VERTEX\n" + text, version + text
}
