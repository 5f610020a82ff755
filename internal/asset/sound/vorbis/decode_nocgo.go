//go:build !cgo

package vorbis

import "github.com/rdemo/rdemo/internal/asset/sound"

// Decode is a sound.Vorbis that always fails, since this build has no decoder.
func Decode([]byte, int) ([]int16, error) {
	return nil, sound.Unsupported("Ogg Vorbis needs a build with cgo (CGO_ENABLED=1) and libvorbisfile")
}
