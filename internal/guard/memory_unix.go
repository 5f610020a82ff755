//go:build unix

package guard

import (
	"math"
	"syscall"
)

// canMap reports whether the address space has room for that many bytes.
func canMap(size int64) bool {
	block, err := syscall.Mmap(-1, 0, int(min(size, math.MaxInt)), syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return err == nil && syscall.Munmap(block) == nil
}
