// Package dds decodes DirectDraw Surface images, with their mip levels, to RGBA.
package dds

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"

	"github.com/rdemo/rdemo/internal/asset/raster"
)

// Image is a decoded file.
type Image struct {
	Levels []raster.Picture // largest first; the chain may end before 1x1
	// Swizzled says that this is an RXGB normal map, whose x is already in alpha.
	Swizzled bool
}

type header struct {
	Magic                      [4]byte
	_                          uint32
	Flags, Height, Width, _, _ uint32
	Levels                     uint32
	_                          [12]uint32
	FormatFlags                uint32
	FourCC                     [4]byte
	Bits                       uint32
	Masks                      [4]uint32
	_, Caps2                   uint32
	_                          [3]uint32
}

const (
	hasLevels = 0x20000 // in Flags

	hasAlpha  = 0x1 // in FormatFlags
	alphaOnly = 0x2
	hasFourCC = 0x4
	luminance = 0x20000

	cubeOrVolume = 0x200200 // in Caps2

	extensionSize = 20 // of the header that follows the FourCC "DX10"
)

var errShort = errors.New("the DDS file is cut off")

// format stores squares of side×side texels in size bytes each.
type format struct {
	side, size int
	decode     func(dst *block, src []byte)
}

// block is the texels of a square, row by row.
type block [16][4]byte

// Decode reads a whole file. If its smaller levels are cut off, it returns those that are whole.
func Decode(data []byte) (Image, error) {
	var h header
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	if err != nil || string(h.Magic[:]) != "DDS " {
		return Image{}, errors.New("not a DDS file")
	}
	f, data, err := h.format(data[n:])
	if err != nil {
		return Image{}, err
	}
	width, height := int(h.Width), int(h.Height)
	if err := raster.Check(width, height); err != nil {
		return Image{}, err
	}
	levels := 1
	if h.Flags&hasLevels != 0 {
		levels = int(max(1, min(h.Levels, uint32(bits.Len32(h.Width|h.Height)))))
	}
	image := Image{Swizzled: string(h.FourCC[:]) == "RXGB"}
	for i := range levels {
		w, h := max(1, width>>i), max(1, height>>i)
		size := ((w + f.side - 1) / f.side) * ((h + f.side - 1) / f.side) * f.size
		if len(data) < size {
			break
		}
		image.Levels, data = append(image.Levels, f.level(w, h, data)), data[size:]
	}
	if image.Levels == nil {
		return Image{}, errShort
	}
	return image, nil
}

func (f format) level(width, height int, src []byte) raster.Picture {
	p := raster.New(width, height)
	var b block
	for top := 0; top < height; top += f.side {
		for left := 0; left < width; left += f.side {
			f.decode(&b, src)
			src = src[f.size:]
			for y := range min(f.side, height-top) {
				for x := range min(f.side, width-left) {
					*p.At(left+x, top+y) = b[4*y+x]
				}
			}
		}
	}
	return p
}

var (
	byFourCC = map[string]format{
		"DXT1": {4, 8, decodeDXT1}, "DXT3": {4, 16, decodeDXT3}, "DXT5": {4, 16, decodeDXT5},
		"RXGB": {4, 16, decodeDXT5}, "ATI2": {4, 16, decodeBC5}, "BC5U": {4, 16, decodeBC5},
		"BC7L": {4, 16, decodeBC7}, "BC70": {4, 16, decodeBC7},
	}
	// byDXGI names the formats of the extended header.
	byDXGI = map[uint32]string{71: "DXT1", 74: "DXT3", 77: "DXT5", 83: "ATI2", 98: "BC7L"}
)

// format returns the format of the texels, and the data from where they start.
func (h *header) format(data []byte) (format, []byte, error) {
	if h.Caps2&cubeOrVolume != 0 {
		return format{}, nil, fmt.Errorf("%w: a DDS cube map or volume", errors.ErrUnsupported)
	}
	if h.FormatFlags&hasFourCC == 0 {
		f, err := h.maskedFormat()
		return f, data, err
	}
	code := string(h.FourCC[:])
	if code == "DX10" {
		if len(data) < extensionSize {
			return format{}, nil, errShort
		}
		number := binary.LittleEndian.Uint32(data)
		if code, data = byDXGI[number], data[extensionSize:]; code == "" {
			code = fmt.Sprint("DXGI ", number)
		}
	}
	f, ok := byFourCC[code]
	if !ok {
		return format{}, nil, fmt.Errorf("%w: the DDS format %q", errors.ErrUnsupported, code)
	}
	if code == "DXT1" && h.FormatFlags&hasAlpha == 0 {
		f.decode = decodeOpaqueDXT1
	}
	return f, data, nil
}

func (h *header) maskedFormat() (format, error) {
	if h.Bits == 0 || h.Bits > 32 || h.Bits%8 != 0 {
		return format{}, fmt.Errorf("%w: DDS with %d bits a texel", errors.ErrUnsupported, h.Bits)
	}
	masks, size := h.Masks, int(h.Bits/8)
	switch {
	case h.FormatFlags&luminance != 0:
		masks[1], masks[2] = masks[0], masks[0]
	case size == 1:
		masks, h.FormatFlags = [4]uint32{3: 0xff}, alphaOnly
	}
	if h.FormatFlags&(hasAlpha|alphaOnly) == 0 {
		masks[3] = 0
	}
	return format{1, size, func(dst *block, src []byte) {
		var v uint32
		for i, b := range src[:size] {
			v |= uint32(b) << (8 * i)
		}
		dst[0] = [4]byte{3: 255}
		for c, mask := range masks {
			if mask != 0 {
				dst[0][c] = byte((uint64(v&mask)*255 + uint64(mask/2)) / uint64(mask))
			}
		}
	}}, nil
}
