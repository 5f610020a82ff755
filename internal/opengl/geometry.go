//go:build cgo

package opengl

import (
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/rdemo/rdemo/internal/asset/mesh"
	"github.com/rdemo/rdemo/internal/draw"
)

// The three kinds of buffer.
const (
	vertexBuffer = iota
	pointBuffer
	indexBuffer
	bufferKinds
)

var strides = [bufferKinds]int{draw.VertexBytes, draw.PointBytes, draw.IndexBytes}

// counts is a number of elements in each kind of buffer.
type counts [bufferKinds]int

func countsOf(m *draw.Mesh) counts { return counts{len(m.Vertices), len(m.Points), len(m.Indexes)} }

func (c counts) plus(d counts) counts { return counts{c[0] + d[0], c[1] + d[1], c[2] + d[2]} }

// geometry holds all meshes in one set of buffers, and each frame's own geometry in another.
type geometry struct {
	static, stream [bufferKinds]uint32
	// arrays is indexed by whether the vertices are points, whether they are streamed, and
	// whether the indexes are.
	arrays [2][2][2]uint32

	meshes         []*draw.Mesh
	places         map[*draw.Mesh]counts
	used, capacity counts
}

func (g *geometry) create() {
	g.places = map[*draw.Mesh]counts{}
	gl.GenBuffers(bufferKinds, &g.static[0])
	gl.GenBuffers(bufferKinds, &g.stream[0])
	gl.GenVertexArrays(8, &g.arrays[0][0][0])
	sets := [2][bufferKinds]uint32{g.static, g.stream}
	for kind := range g.arrays {
		for v, vertices := range sets {
			for i, indexes := range sets {
				gl.BindVertexArray(g.arrays[kind][v][i])
				gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, indexes[indexBuffer])
				gl.BindBuffer(gl.ARRAY_BUFFER, vertices[kind])
				describeVertices(kind)
			}
		}
	}
}

func describeVertices(kind int) {
	attribute := func(location uint32, size int32, format uint32, offset uintptr) {
		gl.EnableVertexAttribArray(location)
		gl.VertexAttribPointerWithOffset(location, size, format, format != gl.FLOAT, int32(strides[kind]), offset)
	}
	if kind == pointBuffer {
		attribute(0, 4, gl.FLOAT, 0)
		return
	}
	var v mesh.Vertex
	attribute(0, 3, gl.FLOAT, unsafe.Offsetof(v.Pos))
	attribute(1, 2, gl.FLOAT, unsafe.Offsetof(v.ST))
	attribute(2, 3, gl.FLOAT, unsafe.Offsetof(v.Normal))
	attribute(3, 3, gl.FLOAT, unsafe.Offsetof(v.Tangent))
	attribute(4, 3, gl.FLOAT, unsafe.Offsetof(v.Bitangent))
	attribute(5, 4, gl.UNSIGNED_BYTE, unsafe.Offsetof(v.Color))
}

func (g *geometry) release() {
	gl.DeleteVertexArrays(8, &g.arrays[0][0][0])
	gl.DeleteBuffers(bufferKinds, &g.static[0])
	gl.DeleteBuffers(bufferKinds, &g.stream[0])
}

// upload sends a list's own geometry and the meshes that are new in it. It reports whether there
// were any of those.
func (g *geometry) upload(l *draw.List) (fresh bool) {
	// Giving a buffer new storage lets the driver go on reading the last frame's.
	fill(g.stream[vertexBuffer], l.Vertices, gl.STREAM_DRAW)
	fill(g.stream[pointBuffer], l.Points, gl.STREAM_DRAW)
	fill(g.stream[indexBuffer], l.Indexes, gl.STREAM_DRAW)

	sent := len(g.meshes)
	g.place(l)
	if g.used[0] > g.capacity[0] || g.used[1] > g.capacity[1] || g.used[2] > g.capacity[2] {
		g.regrow(l)
		sent = 0
	}
	for _, m := range g.meshes[sent:] {
		at := g.places[m]
		update(g.static[vertexBuffer], at[vertexBuffer], m.Vertices)
		update(g.static[pointBuffer], at[pointBuffer], m.Points)
		update(g.static[indexBuffer], at[indexBuffer], m.Indexes)
	}
	return sent < len(g.meshes)
}

// place finds room for the meshes that are new in a list.
func (g *geometry) place(l *draw.List) {
	for i := range l.Calls {
		if m := l.Calls[i].Geometry.Mesh; m != nil {
			g.add(m)
		}
	}
}

func (g *geometry) add(m *draw.Mesh) {
	if _, ok := g.places[m]; !ok {
		g.meshes = append(g.meshes, m)
		g.places[m], g.used = g.used, g.used.plus(countsOf(m))
	}
}

// regrow lays the meshes out in new buffers with room to spare. Transient ones that the list
// does not use are dropped, and come back if a later list does.
func (g *geometry) regrow(l *draw.List) {
	kept := slices.DeleteFunc(g.meshes, func(m *draw.Mesh) bool { return m.Transient })
	g.meshes, g.used = nil, counts{}
	clear(g.places)
	for _, m := range kept {
		g.add(m)
	}
	g.place(l)
	for kind, buffer := range g.static {
		g.capacity[kind] = max(2*g.used[kind], 4096)
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
		gl.BufferData(gl.COPY_WRITE_BUFFER, g.capacity[kind]*strides[kind], nil, gl.STATIC_DRAW)
	}
}

func (g *geometry) draw(d *draw.Geometry, s *state) {
	kind, streamedVertices, streamedIndexes := vertexBuffer, 1, 1
	if d.Points {
		kind = pointBuffer
	}
	base, first := d.Base, int(d.Indexes.First)
	if d.Mesh != nil {
		at := g.places[d.Mesh]
		if countsOf(d.Mesh)[kind] > 0 {
			base, streamedVertices = int32(at[kind]), 0
		}
		if !d.ListIndexes {
			first, streamedIndexes = first+at[indexBuffer], 0
		}
	}
	s.bindVertexArray(g.arrays[kind][streamedVertices][streamedIndexes])
	gl.DrawElementsBaseVertexWithOffset(gl.TRIANGLES, d.Indexes.Len, gl.UNSIGNED_INT, uintptr(first*draw.IndexBytes), base)
}

type element interface {
	mesh.Vertex | draw.Vec4 | uint32
}

// fill replaces a buffer's storage.
func fill[T element](buffer uint32, data []T, usage uint32) {
	if len(data) > 0 {
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
		gl.BufferData(gl.COPY_WRITE_BUFFER, len(data)*int(unsafe.Sizeof(data[0])), unsafe.Pointer(&data[0]), usage)
	}
}

// update writes part of a buffer.
func update[T element](buffer uint32, first int, data []T) {
	if len(data) > 0 {
		size := int(unsafe.Sizeof(data[0]))
		gl.BindBuffer(gl.COPY_WRITE_BUFFER, buffer)
		gl.BufferSubData(gl.COPY_WRITE_BUFFER, first*size, len(data)*size, unsafe.Pointer(&data[0]))
	}
}
