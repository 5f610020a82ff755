//go:build !cgo

package sound

func decodeVorbis([]byte, int) ([]int16, error) {
	return nil, unsupported("Ogg Vorbis needs a build with cgo (CGO_ENABLED=1) and libvorbisfile")
}
