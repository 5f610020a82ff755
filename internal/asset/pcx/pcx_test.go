package pcx

import (
	"slices"
	"testing"
)

// file returns an image of 3x2 whose rows are padded to four bytes.
func file(body string) []byte {
	header := [headerSize]byte{0x0a, 5, 1, 8, 8: 2, 10: 1, 65: 1, 66: 4}
	palette := [paletteSize]byte{1, 2, 3, 4, 5, 6}
	return slices.Concat(header[:], []byte(body), palette[:])
}

const rows = "\x00\xc3\x01" + "\xc4\x00"

func TestDecode(t *testing.T) {
	p, err := Decode(file(rows))
	if err != nil || p.Width != 3 || *p.At(2, 0) != [4]byte{4, 5, 6, 255} || *p.At(0, 1) != [4]byte{1, 2, 3, 255} {
		t.Errorf("got %v, %v", p, err)
	}
	if _, err := Decode(file(rows[:4])); err == nil {
		t.Error("a cut-off file was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(file(rows))
	f.Fuzz(func(t *testing.T, data []byte) {
		if p, err := Decode(data); err == nil && len(p.Pix) != 4*p.Width*p.Height {
			t.Errorf("%d bytes for %dx%d", len(p.Pix), p.Width, p.Height)
		}
	})
}
