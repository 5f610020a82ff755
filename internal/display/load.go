//go:build cgo

package display

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Locking during initialisation keeps main.main on the process's first thread,
// the only one on which macOS opens windows.
func init() { runtime.LockOSThread() }

// functions guards the entry points of package gl, which are global. One set
// serves every context, since each call goes to the thread's current one.
var functions struct {
	sync.Mutex
	loaded bool
}

// load readies package gl for the current context and describes its driver.
func load(procAddress func(name string) unsafe.Pointer) (Driver, error) {
	functions.Lock()
	defer functions.Unlock()
	if !functions.loaded {
		if err := gl.InitWithProcAddrFunc(procAddress); err != nil {
			return Driver{}, fmt.Errorf("%w (it lacks %w)", ErrOldOpenGL, err)
		}
		functions.loaded = true
	}
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	return Driver{Renderer: text(gl.RENDERER), Vendor: text(gl.VENDOR), Version: text(gl.VERSION)}, nil
}
