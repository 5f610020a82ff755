// Package draw defines the draw list: the plain data that the front end (package scene) makes of
// one frame and that the back end (package opengl) turns into API calls.
//
// A list owns everything that changes from frame to frame. What it points to (meshes, images,
// programs) never changes, so one list can be drawn while the next is built.
package draw

import (
	"math/bits"

	"github.com/rdemo/rdemo/internal/asset/mesh"
)

// List is one frame. The zero value is empty and ready for use, and a reused list keeps its memory.
type List struct {
	// Passes run in order on a picture that starts opaque black.
	Passes []Pass

	// The pools that passes and calls index.
	Calls      []Call
	Transforms []Mat4
	Params     []Vec4
	Textures   []Texture

	// The geometry made for this frame.
	Vertices []mesh.Vertex
	Points   []Vec4
	Indexes  []uint32

	// LightTable holds the images of the lights that share a pass; see PageSide.
	// From one frame to the next it only ever grows.
	LightTable []uint32

	// ReadsEarlier names the captured images that the frame shows without capturing them first,
	// and Captures those that it writes.
	ReadsEarlier, Captures []string

	Stats Stats
}

// Stats counts the work in a list.
type Stats struct {
	Views           int // 3D views, subviews included
	Entities        int // entities in sight, summed over the views
	Lights          int // lights that touch something in sight, summed over the views
	Draws           int
	Triangles       int // of all draws
	ShadowTriangles int // the part of Triangles that is shadow volumes
	StateChanges    int // draws whose shader or state differs from the draw before
	UploadBytes     int // the geometry made for this frame
}

// Reset empties the list.
func (l *List) Reset() {
	*l = List{
		Passes: l.Passes[:0], Calls: l.Calls[:0], Transforms: l.Transforms[:0],
		Params: l.Params[:0], Textures: l.Textures[:0],
		Vertices: l.Vertices[:0], Points: l.Points[:0], Indexes: l.Indexes[:0],
		ReadsEarlier: l.ReadsEarlier[:0], Captures: l.Captures[:0],
	}
}

// UploadBytes returns the size of the geometry made for this frame.
func (l *List) UploadBytes() int {
	return len(l.Vertices)*VertexBytes + len(l.Points)*PointBytes + len(l.Indexes)*IndexBytes
}

// Tally fills in the statistics that follow from the calls.
func (l *List) Tally() {
	s := &l.Stats
	s.Draws = len(l.Calls)
	s.UploadBytes = l.UploadBytes()
	s.Triangles, s.ShadowTriangles, s.StateChanges = 0, 0, 0
	for i := range l.Calls {
		c := &l.Calls[i]
		n := int(c.Geometry.Indexes.Len) / 3
		s.Triangles += n
		if c.State.Stencil == CountInFront || c.State.Stencil == CountBehind {
			s.ShadowTriangles += n
		}
		if i == 0 || c.Shader != l.Calls[i-1].Shader || c.State != l.Calls[i-1].State {
			s.StateChanges++
		}
	}
}

// Span is a range of one of the list's pools.
type Span struct{ First, Len int32 }

// Since returns the span of what was added to a pool after it had the length first.
func Since[T any](pool []T, first int) Span {
	return Span{int32(first), int32(len(pool) - first)}
}

// In returns the elements of a pool that a span covers.
func In[T any](pool []T, s Span) []T { return pool[s.First : s.First+s.Len] }

// Target is what a pass draws into. Both targets share one depth and stencil buffer.
type Target uint8

// The targets.
const (
	Picture Target = iota
	// Mask holds MaskBits bits a pixel, each set where one light's shadow falls.
	Mask
)

// Pass is a run of calls with one target and viewport.
type Pass struct {
	Target   Target
	Viewport Rect
	// Clear is done first. In the picture it resets depth and stencil; in the mask, the bits.
	Clear Rect
	Calls Span
	// Capture, if not empty, names the image that receives the viewport after the calls.
	// The image's sides are the viewport's, rounded up to powers of two.
	Capture string
}

// Call is one draw.
type Call struct {
	Shader    Shader
	State     State
	Scissor   Rect
	Geometry  Geometry
	Transform int32 // model space to clip space
	Params    Span  // laid out as the shader's kind says
	Textures  Span  // bound from unit 0 up
}

// CaptureSize returns the extent of the image that receives a viewport.
func CaptureSize(viewport Rect) Rect {
	up := func(n int32) int32 { return 1 << bits.Len32(uint32(max(n, 1)-1)) }
	return Rect{X1: up(viewport.Width()), Y1: up(viewport.Height())}
}
