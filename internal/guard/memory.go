package guard

import (
	"fmt"
	"image"
	"runtime"
)

// headroom is for all that is allocated without asking, the driver's work included.
const headroom = 192 << 20

// RoomForPictures fails if the process cannot get memory for count pictures of
// four bytes a pixel, as under ulimit -v. A failed allocation would end it with
// a trace that nothing can catch.
func RoomForPictures(count int, size image.Point) error {
	needed := 4 * int64(count) * int64(size.X) * int64(size.Y)
	if canMap(needed + headroom) {
		return nil
	}
	runtime.GC()
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	if canMap(max(needed-int64(heap.HeapIdle), 0) + headroom) {
		return nil
	}
	return fmt.Errorf("not enough memory for pictures of %dx%d; use a smaller size, or raise the limit (ulimit -v)", size.X, size.Y)
}
