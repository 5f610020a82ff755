//go:build cgo

package opengl

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/rdemo/rdemo/internal/draw"
)

// programs compiles each shader once.
type programs struct {
	samples int32
	// relay has the vertex stage pass each light on to the fragment stage. That is several times
	// faster on llvmpipe, and slower on a GPU, where uniforms cost nothing and varyings do.
	relay bool
	built map[draw.Shader]*program
}

// program is a linked program and the places of its uniforms.
type program struct {
	name        uint32
	mvp, params int32
	// Of a translated ARB program.
	modelView, projection, vertexEnv, vertexLocal, fragmentEnv int32
}

func (ps *programs) get(s draw.Shader) (*program, error) {
	if p := ps.built[s]; p != nil {
		return p, nil
	}
	name, err := link(ps.sources(s))
	if err != nil {
		return nil, err
	}
	p := &program{
		name: name, mvp: uniform(name, "u_mvp"), params: uniform(name, "u"),
		modelView: uniform(name, "u_modelView"), projection: uniform(name, "u_projection"),
		vertexEnv: uniform(name, "u_vertexEnv"), vertexLocal: uniform(name, "u_vertexLocal"), fragmentEnv: uniform(name, "u_fragmentEnv"),
	}
	for unit := range int32(maskUnit) {
		gl.ProgramUniform1i(name, uniform(name, "u_texture"+strconv.Itoa(int(unit))), unit)
	}
	gl.ProgramUniform1i(name, uniform(name, "u_mask"), maskUnit)
	gl.ProgramUniform1iv(name, uniform(name, "u_table"), int32(ps.tableSlots()), &slices.Repeat([]int32{tableUnit}, ps.tableSlots())[0])
	ps.built[s] = p
	return p, nil
}

// tableSlots returns the length of u_table; lit.glsl says why it is an array.
func (ps *programs) tableSlots() int {
	if ps.relay {
		return maskUnit + 1
	}
	return 1
}

func (ps *programs) release() {
	for _, p := range ps.built {
		gl.DeleteProgram(p.name)
	}
}

// setUniforms sends a call's uniforms to the program, which must be in use.
func (p *program) setUniforms(l *draw.List, c *draw.Call) {
	gl.UniformMatrix4fv(p.mvp, 1, true, &l.Transforms[c.Transform][0][0])
	if c.Shader.Kind == draw.Program {
		x := l.ProgramParams(c)
		gl.UniformMatrix4fv(p.modelView, 1, true, &x.ModelView[0][0])
		gl.UniformMatrix4fv(p.projection, 1, true, &x.Projection[0][0])
		gl.Uniform4fv(p.vertexEnv, int32(len(x.VertexEnv)), &x.VertexEnv[0][0])
		gl.Uniform4fv(p.vertexLocal, int32(len(x.VertexLocal)), &x.VertexLocal[0][0])
		gl.Uniform4fv(p.fragmentEnv, int32(len(x.FragmentEnv)), &x.FragmentEnv[0][0])
	} else if c.Params.Len > 0 {
		gl.Uniform4fv(p.params, c.Params.Len, &l.Params[c.Params.First][0])
	}
}

func uniform(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

// link builds a program. Its error is the first line of the driver's complaint.
func link(vertex, fragment string) (uint32, error) {
	program := gl.CreateProgram()
	complaints := compile(program, gl.VERTEX_SHADER, vertex) + compile(program, gl.FRAGMENT_SHADER, fragment)
	gl.LinkProgram(program)
	detachStages(program)
	var linked int32
	if gl.GetProgramiv(program, gl.LINK_STATUS, &linked); linked == gl.FALSE {
		line, _, _ := strings.Cut(complaints+infoLog(program, gl.GetProgramInfoLog), "\n")
		gl.DeleteProgram(program)
		return 0, errors.New(line)
	}
	return program, nil
}

// compile adds a stage to a program, and returns the driver's complaints if it fails.
func compile(program, stage uint32, source string) string {
	shader := gl.CreateShader(stage)
	defer gl.DeleteShader(shader)
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)
	gl.AttachShader(program, shader)
	var compiled int32
	if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &compiled); compiled == gl.FALSE {
		return infoLog(shader, gl.GetShaderInfoLog)
	}
	return ""
}

// detachStages lets the driver free the parsed stages, which a linked program does not need.
func detachStages(program uint32) {
	var stages [2]uint32
	var count int32
	gl.GetAttachedShaders(program, int32(len(stages)), &count, &stages[0])
	for _, stage := range stages[:count] {
		gl.DetachShader(program, stage)
	}
}

func infoLog(object uint32, get func(uint32, int32, *int32, *uint8)) string {
	text := make([]uint8, 1024)
	var n int32
	get(object, int32(len(text)), &n, &text[0])
	return string(text[:n])
}
