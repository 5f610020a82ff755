//go:build cgo

package display

/*
#cgo LDFLAGS: -lEGL
#define EGL_NO_X11
#include <stdlib.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

static EGLint query_devices(EGLDeviceEXT *devices, EGLint capacity) {
	PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
	EGLint count = 0;
	return query && query(capacity, devices, &count) ? count : 0;
}

static EGLDisplay platform_display(EGLenum platform, void *native) {
	PFNEGLGETPLATFORMDISPLAYEXTPROC get = (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
	return get ? get(platform, native, NULL) : EGL_NO_DISPLAY;
}

static EGLContext core_context(EGLDisplay display) {
	const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	const EGLint version[] = {
		EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 1,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE,
	};
	EGLConfig config;
	EGLint count = 0;
	if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, wanted, &config, 1, &count)) {
		return EGL_NO_CONTEXT;
	}
	return eglCreateContext(display, count ? config : EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"
	"unsafe"
)

// maxDevices is the most GPUs that are listed.
const maxDevices = 64

var errNoDriver = errors.New("no OpenGL driver could be started without a window (on Debian and Ubuntu, install libegl-mesa0 and libgl1-mesa-dri, or the GPU's own driver)")

// eglContext is a Context with no window.
type eglContext struct {
	display C.EGLDisplay
	context C.EGLContext
	driver  Driver
}

// OpenHeadless opens a context on a device of Devices, or on AnyGPU. Its errors
// include ErrOldOpenGL.
func OpenHeadless(gpu int) (Context, error) {
	displays := deviceDisplays()
	if gpu != AnyGPU {
		if gpu < 0 || gpu >= len(displays) {
			return nil, noSuchGPU(gpu, len(displays))
		}
		return openContext(displays[gpu])
	}
	displays = append(displays, C.platform_display(C.EGL_PLATFORM_SURFACELESS_MESA, nil))
	// Drivers list hardware first, but one driver's software device can come
	// before another driver's hardware.
	var software C.EGLDisplay
	failure := errNoDriver
	for i, display := range displays {
		last := i >= len(displays)-2 // of the devices
		h, err := openContext(display)
		switch {
		case errors.Is(err, ErrOldOpenGL):
			failure = err
		case err != nil:
		case last || !h.Driver().Software():
			return h, nil
		default:
			software = display
			h.Close()
		}
	}
	if software != 0 {
		return openContext(software)
	}
	return nil, failure
}

// Devices lists the GPUs, in the order that OpenHeadless numbers them.
func Devices() ([]Device, error) {
	var devices []Device
	for _, display := range deviceDisplays() {
		h, err := openContext(display)
		device := Device{Err: err}
		if err == nil {
			device.Driver = h.Driver()
			h.Close()
		}
		devices = append(devices, device)
	}
	if len(devices) == 0 {
		return nil, errNoDriver
	}
	return devices, nil
}

// quietMesa keeps Mesa from printing a warning for each device that is tried
// and passed over.
var quietMesa = sync.OnceFunc(func() {
	if os.Getenv("EGL_LOG_LEVEL") == "" {
		_ = os.Setenv("EGL_LOG_LEVEL", "fatal") // only the noise is at stake
	}
})

func deviceDisplays() []C.EGLDisplay {
	quietMesa()
	devices := make([]C.EGLDeviceEXT, maxDevices)
	displays := make([]C.EGLDisplay, C.query_devices(unsafe.SliceData(devices), maxDevices))
	for i := range displays {
		displays[i] = C.platform_display(C.EGL_PLATFORM_DEVICE_EXT, unsafe.Pointer(devices[i]))
	}
	return displays
}

// openContext never terminates the display, since EGL shares it among all the
// contexts of the process and does not count its users.
func openContext(display C.EGLDisplay) (Context, error) {
	if display == 0 || C.eglInitialize(display, nil, nil) == C.EGL_FALSE {
		return nil, errNoDriver
	}
	runtime.LockOSThread()
	h := &eglContext{display: display, context: C.core_context(display)}
	var err error
	switch {
	case h.context == nil:
		err = ErrOldOpenGL
	case C.eglMakeCurrent(display, nil, nil, h.context) == C.EGL_FALSE:
		err = fmt.Errorf("the OpenGL driver cannot draw without a window (EGL error %#x)", C.eglGetError())
	default:
		h.driver, err = load(procAddress)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	return h, nil
}

func procAddress(name string) unsafe.Pointer {
	cName := C.CString(name)
	defer C.free(unsafe.Pointer(cName))
	return unsafe.Pointer(C.eglGetProcAddress(cName))
}

func (h *eglContext) Driver() Driver { return h.driver }

func (h *eglContext) Close() {
	if h.context != nil {
		C.eglMakeCurrent(h.display, nil, nil, nil)
		C.eglDestroyContext(h.display, h.context)
	}
	runtime.UnlockOSThread()
}
