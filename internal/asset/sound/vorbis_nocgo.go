//go:build !cgo

package sound

import "errors"

func decodeVorbis([]byte, int) ([]int16, error) {
	return nil, errors.New("is Ogg Vorbis, which needs a build with cgo (CGO_ENABLED=1) and libvorbisfile")
}
