//go:build !unix

package guard

// canMap is true where there is no limit on the address space to find.
func canMap(int64) bool { return true }
