package guard

import (
	"image"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// limitAddressSpace lets the process grow by no more than room until the test ends.
func limitAddressSpace(t *testing.T, room uint64) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	sizes, err := os.ReadFile("/proc/self/statm")
	must(err)
	pages, err := strconv.ParseUint(strings.Fields(string(sizes))[0], 10, 64)
	must(err)
	var old syscall.Rlimit
	must(syscall.Getrlimit(syscall.RLIMIT_AS, &old))
	must(syscall.Setrlimit(syscall.RLIMIT_AS, &syscall.Rlimit{Cur: pages*uint64(os.Getpagesize()) + room, Max: old.Max}))
	t.Cleanup(func() { must(syscall.Setrlimit(syscall.RLIMIT_AS, &old)) })
}

func TestPicturesPastTheLimitAreRefused(t *testing.T) {
	limitAddressSpace(t, 1<<30)
	size := image.Pt(7680, 4320)
	if err := RoomForPictures(2, size); err != nil {
		t.Errorf("2 pictures: %v", err)
	}
	if err := RoomForPictures(8, size); err == nil || !strings.Contains(err.Error(), "not enough memory for pictures of 7680x4320") {
		t.Errorf("8 pictures: %v", err)
	}
}
