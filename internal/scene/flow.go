package scene

import (
	"github.com/rdemo/rdemo/internal/draw"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/level"
)

// Limits on one flow. Past them no more portals are crossed.
const (
	maxFlowDepth  = 256
	maxFlowVisits = 1 << 14
)

// maxPortalPlanes is how many edges of a portal narrow the flow.
const maxPortalPlanes = 20

// portalWindow is the part of the screen through which an area is seen.
type portalWindow = draw.Rect

// flowVisitor is what flows through portals: sight or light.
type flowVisitor interface {
	// enter is called for each way into an area, with the planes that bound what is reached.
	enter(area int, planes []geom.Plane, w portalWindow)
	blocked(x *level.Exit) bool
	// narrow may cut the opening further, and returns the window beyond it, if there is a way on.
	narrow(x *level.Exit, opening *polygon, w portalWindow) (portalWindow, bool)
}

// flow follows the straight lines from a point through portals.
type flow struct {
	level   *level.Level
	from    geom.Vec3
	visitor flowVisitor
	path    []*level.Exit
	planes  []geom.Plane // a stack, with a run for each portal on the path
	opening polygon
	visits  int
}

func (f *flow) run(l *level.Level, from geom.Vec3, area int, planes []geom.Plane, w portalWindow, v flowVisitor) {
	f.level, f.from, f.visitor, f.visits = l, from, v, 0
	f.planes = append(f.planes[:0], planes...)
	f.enter(area, f.planes, w)
}

func (f *flow) enter(area int, planes []geom.Plane, w portalWindow) {
	f.visitor.enter(area, planes, w)
	exits := f.level.Areas[area].Exits
	for i := range exits {
		if f.visits++; f.visits > maxFlowVisits || len(f.path) == maxFlowDepth {
			return
		}
		x := &exits[i]
		distance := x.Plane.At(f.from)
		if !(distance >= -0.1) || f.visitor.blocked(x) || f.onPath(x) {
			continue
		}
		top := len(f.planes)
		f.path = append(f.path, x)
		if distance < 1 {
			// From so close, the planes through its edges would be too inexact.
			f.enter(x.To, planes, w)
		} else if f.opening.set(x.Points...); f.opening.clip(planes) {
			if beyond, ok := f.visitor.narrow(x, &f.opening, w); ok {
				f.pushPlanes(x)
				f.enter(x.To, f.planes[top:], beyond)
			}
		}
		f.path, f.planes = f.path[:len(f.path)-1], f.planes[:top]
	}
}

func (f *flow) onPath(x *level.Exit) bool {
	for _, crossed := range f.path {
		if crossed == x {
			return true
		}
	}
	return false
}

// pushPlanes adds the planes through the edges of the opening, and last the portal's own.
func (f *flow) pushPlanes(x *level.Exit) {
	points := f.opening.points
	for i, p := range points[:min(len(points), maxPortalPlanes)] {
		n := p.Sub(f.from).Cross(points[(i+1)%len(points)].Sub(p))
		if n.Len() >= 0.01 {
			f.planes = append(f.planes, geom.Through(f.from, n.Unit()))
		}
	}
	f.planes = append(f.planes, x.Plane.Neg())
}
