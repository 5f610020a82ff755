package asset

import (
	"strings"
	"testing"

	"github.com/rdemo/rdemo/internal/asset/texture"
)

func TestAShedImageIsReadAgain(t *testing.T) {
	files := game{"a.tga": greyTexel}.fs()
	l, warnings := openLibrary(t, Options{Packed: files})
	image := l.Image(texture.Named("a"))
	red := func() byte { return image.Faces()[0][0].Pix[0] }
	loaded := l.Loaded()

	files["a.tga"].Data[len(greyTexel)-1] = 0x40
	if got := red(); got != 0x80 {
		t.Errorf("before it is shed, red is %#x", got)
	}
	if image.Shed(); red() != 0x40 || l.Loaded() != loaded || len(*warnings) != 0 {
		t.Errorf("after it is shed, red is %#x, with %d bytes more counted and warnings %q", red(), l.Loaded()-loaded, *warnings)
	}

	files["a.tga"].Data = nil
	if image.Shed(); red() != 0 || len(*warnings) != 1 || !strings.Contains((*warnings)[0], "a.tga") {
		t.Errorf("with its file spoilt, red is %#x, with warnings %q", red(), *warnings)
	}
}

func TestABuiltInImageOutlastsShedding(t *testing.T) {
	l, _ := openLibrary(t, Options{Packed: game{}.fs()})
	white := l.Image(texture.Named(texture.White))
	if white.Shed(); white.Faces()[0][0].Pix[0] != 255 {
		t.Error("white is not white")
	}
}
