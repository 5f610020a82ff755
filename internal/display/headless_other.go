//go:build cgo && !linux

package display

// OpenHeadless opens a context in a hidden window, since there is no EGL, on
// the one device that the system chooses. Its errors include ErrOldOpenGL.
func OpenHeadless(gpu int) (Context, error) {
	if gpu != AnyGPU && gpu != 0 {
		return nil, noSuchGPU(gpu, 1)
	}
	return openWindow(WindowOptions{Width: 1, Height: 1}, false)
}

// Devices lists the GPUs, in the order that OpenHeadless numbers them.
func Devices() ([]Device, error) {
	h, err := OpenHeadless(AnyGPU)
	if err != nil {
		return nil, err
	}
	defer h.Close()
	return []Device{{Driver: h.Driver()}}, nil
}
