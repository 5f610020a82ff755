package sound

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// decodeWAV reads 16-bit PCM. Many tools leave wrong sizes in the header, so a
// chunk that claims more than there is ends with the file.
func decodeWAV(data []byte) ([]int16, format, error) {
	if len(data) < 12 || string(data[8:12]) != "WAVE" {
		return nil, format{}, errors.New("it is a RIFF file but not a WAV file")
	}
	le := binary.LittleEndian
	header, body := chunk(data[12:], "fmt "), chunk(data[12:], "data")
	if len(header) < 16 {
		return nil, format{}, errors.New("it has no format chunk")
	}
	if tag, bits := le.Uint16(header), le.Uint16(header[14:]); tag != 1 || bits != 16 {
		return nil, format{}, Unsupported(fmt.Sprintf("it has %d-bit samples in format %d, not 16-bit PCM (format 1)", bits, tag))
	}
	f := format{channels: int(le.Uint16(header[2:])), rate: int(le.Uint32(header[4:]))}
	if err := f.check(); err != nil {
		return nil, f, err
	}
	n := len(body) / (2 * f.channels) * f.channels
	if n > f.maxValues() {
		return nil, f, ErrTooLong
	}
	pcm := make([]int16, n)
	for i := range pcm {
		pcm[i] = int16(le.Uint16(body[2*i:]))
	}
	return pcm, f, nil
}

// chunk returns the body of the first RIFF chunk of that name.
func chunk(data []byte, name string) []byte {
	for len(data) >= 8 {
		rest := data[8:]
		size := int(min(uint64(binary.LittleEndian.Uint32(data[4:])), uint64(len(rest))))
		if string(data[:4]) == name {
			return rest[:size]
		}
		data = rest[min(size+size&1, len(rest)):]
	}
	return nil
}
