package scene

import (
	"math"

	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
)

// The distance of the near plane, and that in a view that asks for a closer one.
const nearPlane, crampedNearPlane = 3, 0.75

// camera is where a view is seen from, and where on the picture it goes.
type camera struct {
	origin     geom.Vec3
	axis       geom.Axis
	tanX, tanY float32 // of half the field of view
	near       float32
	viewport   draw.Rect
	scissor    draw.Rect

	// Set by derive.
	x, y, w  geom.Plane    // give a world point's clip coordinates
	frustum  [5]geom.Plane // facing in; the last passes through the eye
	mirrored bool
	front    draw.Winding // of the triangles that face the eye
}

func tanOfHalf(degrees float32) float32 { return float32(math.Tan(float64(degrees * math.Pi / 360))) }

func (c *camera) derive() {
	c.x = geom.Through(c.origin, c.axis.Left.Scale(-1/c.tanX))
	c.y = geom.Through(c.origin, c.axis.Up.Scale(1/c.tanY))
	c.w = geom.Through(c.origin, c.axis.Forward)
	c.frustum = c.frustumOf(c.viewport)
	c.mirrored, c.front = c.axis.Left.Cross(c.axis.Up).Dot(c.axis.Forward) < 0, draw.Clockwise
	if c.mirrored {
		c.front = draw.CounterClockwise
	}
}

// frustumOf returns the planes around what is seen in a rectangle.
func (c *camera) frustumOf(r draw.Rect) [5]geom.Plane {
	v := c.viewport
	edge := func(across geom.Plane, at, from, size int32) geom.Plane {
		return across.Add(c.w.Scale(1 - 2*float32(at-from)/float32(size))).Unit()
	}
	return [5]geom.Plane{
		edge(c.x, r.X0, v.X0, v.Width()), edge(c.x, r.X1, v.X0, v.Width()).Neg(),
		edge(c.y, r.Y0, v.Y0, v.Height()), edge(c.y, r.Y1, v.Y0, v.Height()).Neg(),
		c.w,
	}
}

// depthScale is the slope of clip-space depth. Being just under 1 puts the far plane at infinity.
const depthScale = 0.999

// transform returns the matrix from a frame's space to clip space. depthBias is the constant term
// of clip-space depth, which depth hacks change.
func (c *camera) transform(f *geom.Frame, depthBias float32) draw.Mat4 {
	// The steps round as the engine's do, so that edges fall on the same pixels.
	m, p := c.modelView(f), c.projection(depthBias)
	row := func(r draw.Vec4, scale, bias float32) draw.Vec4 {
		return draw.Vec4{r[0] * scale, r[1] * scale, r[2] * scale, r[3]*scale + bias}
	}
	return draw.Mat4{row(m[0], p[0][0], 0), row(m[1], p[1][1], 0), row(m[2], p[2][2], p[2][3]), row(m[2], p[3][2], 0)}
}

// modelView returns the matrix from a frame's space to the eye's, which looks down −Z.
func (c *camera) modelView(f *geom.Frame) draw.Mat4 {
	row := func(direction geom.Vec3) draw.Vec4 {
		return draw.Plane(f.PlaneToLocal(geom.Through(c.origin, direction)))
	}
	return draw.Mat4{row(c.axis.Left.Neg()), row(c.axis.Up), row(c.axis.Forward.Neg()), {3: 1}}
}

func (c *camera) projection(depthBias float32) draw.Mat4 {
	return draw.Mat4{{0: c.near / (c.near * c.tanX)}, {1: c.near / (c.near * c.tanY)}, {2: -depthScale, 3: depthBias}, {2: -1}}
}

// screenBox gathers points in normalised screen coordinates.
type screenBox struct {
	geom.Bounds
	camera *camera
}

func (c *camera) newScreenBox() screenBox { return screenBox{geom.NoBounds(), c} }

// addPoints takes in world points that are not behind the eye.
func (s *screenBox) addPoints(points []geom.Vec3) {
	c := s.camera
	for _, p := range points {
		if w := c.w.At(p); w > 0.01 {
			s.Add(geom.Vec3{X: c.x.At(p) / w, Y: c.y.At(p) / w})
		} else {
			s.Add(geom.Vec3{X: -1, Y: -1}) // at the eye, it could be anywhere
			s.Add(geom.Vec3{X: 1, Y: 1})
		}
	}
}

// rect returns the pixels that the points span, and one more all round, within the scissor.
func (s *screenBox) rect() draw.Rect { return s.grown(1) }

func (s *screenBox) grown(margin int32) draw.Rect {
	if s.Empty() {
		return draw.Rect{}
	}
	v := s.camera.viewport
	pixel := func(at float32, from, size int32) int32 {
		return from + int32((min(max(at, -1), 1)+1)/2*float32(size-1))
	}
	return draw.Rect{
		X0: pixel(s.Min.X, v.X0, v.Width()) - margin, X1: pixel(s.Max.X, v.X0, v.Width()) + 1 + margin,
		Y0: pixel(s.Min.Y, v.Y0, v.Height()) - margin, Y1: pixel(s.Max.Y, v.Y0, v.Height()) + 1 + margin,
	}.Intersect(s.camera.scissor)
}

// rectOf returns the pixels that a hull covers. It clips faces in the scratch polygon.
func (c *camera) rectOf(h *hull, scratch *polygon) draw.Rect {
	box := c.newScreenBox()
	for _, f := range hullFaces {
		if scratch.set(h[f[0]], h[f[1]], h[f[2]], h[f[3]]); scratch.clip(c.frustum[:4]) {
			box.addPoints(scratch.points)
		}
	}
	return box.rect()
}

// leakRect returns the engine's scissor for a light, given the pixels that its volume covers. That
// is looser for a volume that is partly off the screen, which shows if the light leaks.
func (c *camera) leakRect(l *light, covered draw.Rect) draw.Rect {
	if !all(l.hull[:], func(p geom.Vec3) bool { return c.w.At(p) > c.near }) {
		return covered
	}
	box := c.newScreenBox()
	if box.addPoints(l.hull[:]); l.def.Point {
		return box.grown(0)
	}
	return box.rect()
}
