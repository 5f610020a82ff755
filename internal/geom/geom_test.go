package geom

import (
	"math"
	"slices"
	"testing"
)

func near(a, b Vec3) bool { return a.Sub(b).Len() < 1e-4 }

func TestAngles(t *testing.T) {
	if a := Angles(0, 90, 0); !near(a.Forward, Vec3{Y: 1}) || !near(a.Left, Vec3{X: -1}) || !near(a.Up, Vec3{Z: 1}) {
		t.Errorf("a yaw of 90 gives %v", a)
	}
	if a := Angles(90, 0, 0); !near(a.Forward, Vec3{Z: -1}) {
		t.Errorf("a pitch of 90 looks along %v", a.Forward)
	}
}

func TestFrameMovesPointsAndPlanesAlike(t *testing.T) {
	f, p, plane := Frame{Vec3{1, 2, 3}, Angles(10, 20, 30)}, Vec3{4, 5, 6}, Plane{Vec3{0, 0.6, 0.8}, 7}
	world := f.ToWorld(p)
	if !near(f.ToLocal(world), p) || Abs(f.PlaneToWorld(plane).At(world)-plane.At(p)) > 1e-4 || Abs(f.PlaneToLocal(plane).At(p)-plane.At(world)) > 1e-4 {
		t.Error("the directions disagree")
	}
}

func TestClip(t *testing.T) {
	got := Plane{Vec3{X: 1}, -1}.Clip(nil, []Vec3{{}, {X: 2}, {X: 2, Y: 2}})
	if want := []Vec3{{X: 1, Y: 1}, {X: 1}, {X: 2}, {X: 2, Y: 2}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBounds(t *testing.T) {
	b := NoBounds()
	if !b.Empty() || (Vec3{}).Unit() != (Vec3{}) {
		t.Error("nothing should stay nothing")
	}
	b.Add(Vec3{1, 2, 3})
	b.Add(Vec3{-1, float32(math.NaN()), 5})
	if want := (Bounds{Vec3{-1, 2, 3}, Vec3{1, 2, 5}}); b != want || !b.Intersect(Bounds{}).Empty() {
		t.Errorf("got %v, want %v", b, want)
	}
	if lo, hi := b.Span(Plane{Vec3{1, 0, -1}, 10}); lo != 4 || hi != 8 {
		t.Errorf("spans %v to %v, want 4 to 8", lo, hi)
	}
}
