//go:build cgo

package opengl

import (
	"testing"

	"github.com/rdemo/rdemo/internal/display/displaytest"
	"github.com/rdemo/rdemo/internal/draw"
)

func TestAnEmptyFrameIsNotBusyForLongerThanItLasts(t *testing.T) {
	displaytest.Context(t)
	r, err := New(Options{Width: 640, Height: 480})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	timer := NewTimer()
	defer timer.Close()
	for frame := range 20 {
		timer.Begin()
		if err := r.Draw(&draw.List{}); err != nil {
			t.Fatal(err)
		}
		timer.End()
		if busy, interval := timer.Take(); busy > interval {
			t.Fatalf("frame %d was busy for %v of %v", frame, busy, interval)
		}
	}
}
