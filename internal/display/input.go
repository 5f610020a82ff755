//go:build cgo

package display

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// input collects a window's events between calls of Poll.
type input struct {
	events, spare []Event
	x, y          float64 // the cursor, in the window system's units
	tracking      bool    // x and y can be subtracted from the next position
}

func (w *glfwWindow) Poll() []Event {
	glfw.PollEvents()
	events := w.events
	w.events, w.spare = w.spare[:0], events
	return events
}

func (w *glfwWindow) Wait(timeout time.Duration) []Event {
	if timeout > 0 && len(w.events) == 0 {
		glfw.WaitEventsTimeout(timeout.Seconds())
	}
	return w.Poll()
}

func (w *glfwWindow) Held(key Key) bool { return w.window.GetKey(glfw.Key(key)) == glfw.Press }

func (w *glfwWindow) CaptureCursor(capture bool) {
	mode, raw := glfw.CursorNormal, glfw.False
	if capture {
		mode, raw = glfw.CursorDisabled, glfw.True
	}
	w.window.SetInputMode(glfw.CursorMode, mode)
	if glfw.RawMouseMotionSupported() {
		w.window.SetInputMode(glfw.RawMouseMotion, raw)
	}
	w.tracking = false
}

func (w *glfwWindow) add(e Event) { w.events = append(w.events, e) }

// addAtCursor adds an event that has the cursor's position.
func (w *glfwWindow) addAtCursor(e Event) {
	if width, height := w.window.GetSize(); width > 0 && height > 0 {
		e.X, e.Y = w.x*float64(w.size.X)/float64(width), w.y*float64(w.size.Y)/float64(height)
	}
	w.add(e)
}

func (w *glfwWindow) listen() {
	w.x, w.y = w.window.GetCursorPos()
	w.window.SetKeyCallback(w.onKey)
	w.window.SetMouseButtonCallback(w.onButton)
	w.window.SetCursorPosCallback(w.onMove)
	w.window.SetCharCallback(func(_ *glfw.Window, r rune) { w.add(Event{Kind: Text, Rune: r}) })
	w.window.SetScrollCallback(func(_ *glfw.Window, dx, dy float64) { w.add(Event{Kind: Scroll, DX: dx, DY: dy}) })
	w.window.SetRefreshCallback(func(*glfw.Window) { w.add(Event{Kind: Redraw}) })
	w.window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		w.size = image.Pt(width, height)
		w.add(Event{Kind: Redraw})
	})
	w.window.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.tracking = false
		if !focused {
			w.add(Event{Kind: FocusLost})
		}
	})
}

func (w *glfwWindow) onKey(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
	e := Event{
		Kind: KeyDown, Key: Key(key), Repeat: action == glfw.Repeat,
		Shift: mods&glfw.ModShift != 0, Control: mods&glfw.ModControl != 0,
	}
	if action == glfw.Release {
		e.Kind = KeyUp
	}
	w.add(e)
}

func (w *glfwWindow) onButton(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
	e := Event{Kind: ButtonDown, Button: Button(button)}
	if action == glfw.Release {
		e.Kind = ButtonUp
	}
	w.addAtCursor(e)
}

func (w *glfwWindow) onMove(_ *glfw.Window, x, y float64) {
	e := Event{Kind: MouseMove}
	if w.tracking {
		e.DX, e.DY = x-w.x, y-w.y
	}
	w.x, w.y, w.tracking = x, y, true
	w.addAtCursor(e)
}
