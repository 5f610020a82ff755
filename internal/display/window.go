//go:build cgo

package display

import (
	"errors"
	"fmt"
	"image"
	"io"
	"log"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/rdemo/rdemo/internal/guard"
)

// glfwWindow is the Window of a build with cgo.
type glfwWindow struct {
	window   *glfw.Window
	driver   Driver
	vsync    bool
	size     image.Point     // in pixels
	windowed image.Rectangle // where to return to from full screen
	input
}

// OpenWindow opens a window. Its errors include ErrNoDisplay and ErrOldOpenGL.
func OpenWindow(o WindowOptions) (Window, error) { return openWindow(o, true) }

func openWindow(o WindowOptions, visible bool) (Window, error) {
	runtime.LockOSThread()
	w := &glfwWindow{vsync: o.VSync}
	err := startGLFW()
	if err == nil {
		err = w.create(o, visible)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func startGLFW() (err error) {
	// The binding logs the platform's errors rather than returning them.
	log.SetOutput(io.Discard)
	// With no display Init reports success, and the next call panics.
	defer func() {
		if recover() != nil {
			err = ErrNoDisplay
		}
	}()
	if glfw.Init() != nil {
		return ErrNoDisplay
	}
	glfw.DefaultWindowHints()
	return nil
}

func (w *glfwWindow) create(o WindowOptions, visible bool) (err error) {
	defer guard.Recover(&err)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	// The window only ever receives a finished picture.
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	glfw.WindowHint(glfw.AlphaBits, 0)
	if !visible {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	size := fitScreen(image.Pt(o.Width, o.Height))
	w.window, err = glfw.CreateWindow(size.X, size.Y, o.Title, nil, nil)
	if e, ok := errors.AsType[*glfw.Error](err); ok && (e.Code == glfw.VersionUnavailable || e.Code == glfw.APIUnavailable) {
		return fmt.Errorf("%w (%s)", ErrOldOpenGL, e.Desc)
	}
	if err != nil {
		return fmt.Errorf("cannot open a window: %w", err)
	}
	if w.window == nil {
		return errors.New("cannot open a window: the display refused it")
	}
	w.window.MakeContextCurrent()
	w.applyVSync()
	w.size = image.Pt(w.window.GetFramebufferSize())
	w.listen()
	w.driver, err = load(glfw.GetProcAddress)
	return err
}

// fitScreen scales a size down, keeping its shape, until the screen holds it.
func fitScreen(size image.Point) image.Point {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return size
	}
	_, _, width, height := monitor.GetWorkarea()
	scale := min(float64(width)/float64(size.X), float64(height)/float64(size.Y))
	if scale <= 0 || scale >= 1 {
		return size
	}
	return image.Pt(max(1, int(float64(size.X)*scale)), max(1, int(float64(size.Y)*scale)))
}

func (w *glfwWindow) applyVSync() {
	if w.vsync {
		glfw.SwapInterval(1)
	} else {
		glfw.SwapInterval(0)
	}
}

func (w *glfwWindow) Driver() Driver { return w.driver }

func (w *glfwWindow) Size() image.Point { return w.size }

func (w *glfwWindow) Swap() { w.window.SwapBuffers() }

func (w *glfwWindow) SetTitle(title string) { w.window.SetTitle(title) }

func (w *glfwWindow) CloseRequested() bool { return w.window.ShouldClose() }

func (w *glfwWindow) ToggleFullScreen() {
	if w.window.GetMonitor() != nil {
		r := w.windowed
		w.window.SetMonitor(nil, r.Min.X, r.Min.Y, r.Dx(), r.Dy(), glfw.DontCare)
	} else if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		corner := image.Pt(w.window.GetPos())
		w.windowed = image.Rectangle{corner, corner.Add(image.Pt(w.window.GetSize()))}
		mode := monitor.GetVideoMode()
		w.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
	w.applyVSync() // some drivers forget it
}

func (w *glfwWindow) Close() {
	if w.window != nil {
		w.window.Destroy()
	}
	glfw.Terminate()
	runtime.UnlockOSThread()
}
