package video

import (
	"errors"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestNoFFmpeg(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := NewEncoder(t.Context(), MP4); !errors.Is(err, ErrNoFFmpeg) {
		t.Errorf("got %v", err)
	}
}

func TestChooseFallsBack(t *testing.T) {
	listing := []byte(" V....D libx264rgb  RGB\n V.S... mpeg4  MPEG-4 part 2\n")
	if got, err := choose(listing, recipes[MP4].video); err != nil || !slices.Equal(got, []string{"mpeg4", "-q:v", "2"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := choose(listing, recipes[WebM].video); err == nil || !strings.Contains(err.Error(), "libvpx-vp9") {
		t.Errorf("got %v", err)
	}
}

func TestFailureGivesFFmpegsReason(t *testing.T) {
	encoder, err := NewEncoder(t.Context(), MP4)
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, 16, 16))
	w, err := encoder.Start(t.Context(), Options{Path: filepath.Join(t.TempDir(), "no", "film"), Size: picture.Rect.Max, Rate: 30})
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(w.Write(picture), w.Close()); err == nil || !strings.Contains(err.Error(), "No such file") {
		t.Errorf("got %v", err)
	}
}
