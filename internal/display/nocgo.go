//go:build !cgo

package display

// OpenWindow returns ErrNoOpenGL.
func OpenWindow(WindowOptions) (Window, error) { return nil, ErrNoOpenGL }

// OpenHeadless returns ErrNoOpenGL.
func OpenHeadless(int) (Context, error) { return nil, ErrNoOpenGL }

// Devices returns ErrNoOpenGL.
func Devices() ([]Device, error) { return nil, ErrNoOpenGL }
