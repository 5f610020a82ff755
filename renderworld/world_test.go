package renderworld

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func end(t *testing.T, w *World) *Frame {
	t.Helper()
	f, err := w.EndFrame(time.Second / 30)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func checkSteps(t *testing.T, f *Frame, want ...StepKind) {
	t.Helper()
	var got []StepKind
	for _, s := range f.Steps {
		got = append(got, s.Kind)
	}
	if !slices.Equal(got, want) {
		t.Fatalf("frame %d has the steps %v, want %v", f.Index, got, want)
	}
}

func TestLastViewAndHUDPersist(t *testing.T) {
	w := New()
	checkSteps(t, end(t, w))
	w.RenderView(&View{ID: 1})
	w.DrawHUD(&HUD{Vertices: make([]Vertex, 1)})
	w.RenderView(&View{ID: 2})
	w.DrawHUD(&HUD{Vertices: make([]Vertex, 2)})
	checkSteps(t, end(t, w), StepView, StepHUD, StepView, StepHUD)
	w.LoadMap(Map{Name: "maps/next"}, 0)
	f := end(t, w)
	if checkSteps(t, f, StepView, StepHUD); f.Steps[0].View.ID != 2 || len(f.Steps[1].HUD.Vertices) != 2 {
		t.Errorf("repeats %+v and %+v", f.Steps[0].View, f.Steps[1].HUD)
	}
}

func TestSubviewTracesAreDropped(t *testing.T) {
	w := New()
	for range 2 {
		w.Crop(Crop{Width: 256, Height: 256})
	}
	for range 2 {
		w.Capture("_scratch")
		w.Uncrop()
	}
	w.Crop(Crop{Width: 512, Height: 256})
	w.RenderView(&View{})
	w.Capture("_scratch")
	w.Uncrop()
	checkSteps(t, end(t, w), StepCrop, StepView, StepCapture, StepUncrop)
}

func TestFrameTimesDoNotDrift(t *testing.T) {
	for _, rate := range []time.Duration{24, 30, 60, 90, 144, 1000} {
		w := New()
		var next time.Duration
		for range 100 * rate {
			f, err := w.EndFrame(time.Second / rate)
			if err != nil || f.Time != next {
				t.Fatalf("frame %d starts at %v, want %v; %v", f.Index, f.Time, next, err)
			}
			next += f.Duration
		}
		if next != 100*time.Second {
			t.Errorf("100 seconds at %d fps last %v", rate, next)
		}
	}
}

func TestHandles(t *testing.T) {
	w := New()
	e := &Entity{Model: "m"}
	before := w.Generation()
	w.LoadMap(Map{}, 2)
	a, b := w.AddEntity(e), w.AddEntity(e)
	w.FreeEntity(0)
	w.FreeEntity(a)
	if c := w.AddEntity(e); a != 2 || b != 3 || c != 2 || w.EntityOrder(c) <= w.EntityOrder(b) {
		t.Errorf("handles %d, %d, %d", a, b, c)
	}
	if w.Untouched(0) || !w.Untouched(1) || w.Generation() == before {
		t.Error("a freed area is not told from one that was left alone")
	}
	if w.LoadMap(Map{}, 0); !w.Untouched(0) || w.Entity(b) != nil || w.Entity(-1) != nil {
		t.Error("a map load left something")
	}
}

func TestMovedLightLosesItsPrelight(t *testing.T) {
	w := New()
	l := Light{Material: "lights/a", Prelight: "_prelight_a"}
	h := w.AddLight(&l)
	placed := w.LightOrder(h)
	l.Parms[0] = 1
	if w.UpdateLight(h, &l); w.Light(h).Prelight == "" || w.LightOrder(h) != placed {
		t.Error("a change of colour counts as a move")
	}
	l.Origin[0] = 1
	for range 2 {
		if w.UpdateLight(h, &l); w.Light(h).Prelight != "" || w.LightOrder(h) == placed {
			t.Error("a moved light keeps its prelight model")
		}
	}
	w.FreeLight(h)
	if w.Light(w.AddLight(&l)).Prelight == "" {
		t.Error("a new light has no prelight model")
	}
}

func TestWorldKeepsItsOwnCopies(t *testing.T) {
	w := New()
	joints, vertices := make([][12]float32, 1), make([]Vertex, 1)
	m := &Model{Name: "Gem", Surfaces: []Surface{{Vertices: vertices}}}
	w.DefineModel(m)
	first := w.Model("gem")
	w.UpdateEntity(0, &Entity{Model: "gem", Joints: joints})
	w.DrawHUD(&HUD{Vertices: vertices})
	joints[0][0], vertices[0].Position[0] = 1, 1
	w.DefineModel(m)
	if w.Entity(0).Joints[0][0]+first.Surfaces[0].Vertices[0].Position[0]+end(t, w).Steps[0].HUD.Vertices[0].Position[0] != 0 {
		t.Error("the world points into its caller's memory")
	}
	if w.Model("GEM") == first {
		t.Error("a redefinition does not show")
	}
}

func TestInvalidCallsAreReportedOnce(t *testing.T) {
	repeat := func(n int, call func()) {
		for range n {
			call()
		}
	}
	for want, call := range map[string]func(*World){
		"handle: 10001 is outside":    func(w *World) { w.UpdateEntity(10001, &Entity{Model: "m"}) },
		"handle: -1 is outside":       func(w *World) { w.FreeLight(-1) },
		"model: is required":          func(w *World) { w.AddEntity(&Entity{}) },
		"joints: more than the limit": func(w *World) { w.AddEntity(&Entity{Model: "m", Joints: make([][12]float32, 1025)}) },
		"limit of 1024 bytes":         func(w *World) { w.AddLight(&Light{Material: strings.Repeat("x", 1025)}) },
		"limit of 255 bytes":          func(w *World) { w.LoadMap(Map{Name: strings.Repeat("x", 256)}, 0) },
		"portal: 65537":               func(w *World) { w.SetPortal(65537, 0) },
		"no crop to undo":             (*World).Uncrop,
		"nested past the limit of 7":  func(w *World) { repeat(8, func() { w.Crop(Crop{Width: 1, Height: 1}) }) },
		"limit of 1024 views":         func(w *World) { repeat(1025, func() { w.RenderView(&View{}) }) },
		"surfaces[0].numVertices":     func(w *World) { w.DrawHUD(&HUD{Surfaces: []HUDSurface{{NumVertices: 1}}}) },
		"surfaces[0].indexes: 3 is": func(w *World) {
			w.DefineModel(&Model{Surfaces: []Surface{{Vertices: make([]Vertex, 3), Indexes: []int32{1, 2, 3}}}})
		},
	} {
		w := New()
		call(w)
		if _, err := w.EndFrame(0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
		if end(t, w); w.Entity(0) != nil || w.Light(0) != nil {
			t.Errorf("%s: the call took effect", want)
		}
	}
	if _, err := New().EndFrame(-time.Second); err == nil {
		t.Error("time runs backwards")
	}
}
