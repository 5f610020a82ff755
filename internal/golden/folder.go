// Package golden checks the frames of a demo against stored pictures, and
// stores them. A demo's golden frames are the files NNNNN.png of one folder.
package golden

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	// maxPixels bounds the memory of a comparison, and leaves room for 8K frames.
	maxPixels = 8192 * 8192
	// maxFileSize is that of the largest picture, stored without compression.
	maxFileSize = 4*maxPixels + 1<<20

	// lfsPointer begins what a checkout without Git LFS has in place of a picture.
	lfsPointer = "version https://git-lfs"
)

// A Folder holds the golden frames of one demo.
type Folder string

// Path returns the file of a frame.
func (f Folder) Path(frame int) string {
	return filepath.Join(string(f), fmt.Sprintf("%05d.png", frame))
}

// list returns the frames that have a golden, and the pictures whose names are
// no frame's. A folder that does not exist is empty.
func (f Folder) list() (frames []int, strays []string, err error) {
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		path := filepath.Join(string(f), name)
		n, err := strconv.ParseUint(strings.TrimSuffix(name, ".png"), 10, 30)
		switch {
		case err == nil && path == f.Path(int(n)):
			frames = append(frames, int(n))
		case strings.EqualFold(filepath.Ext(name), ".png") && name[0] != '.':
			strays = append(strays, path)
		}
	}
	return frames, strays, nil
}

// size reads no more of a golden than its header.
func (f Folder) size(frame int) (image.Point, error) {
	path := f.Path(frame)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return image.Point{}, err
	case !info.Mode().IsRegular():
		return image.Point{}, errors.New("not a plain file")
	case info.Size() > maxFileSize:
		return image.Point{}, fmt.Errorf("larger than the limit of %d MiB", maxFileSize>>20)
	}
	file, err := os.Open(path)
	if err != nil {
		return image.Point{}, err
	}
	defer func() { _ = file.Close() }() // only read
	config, err := png.DecodeConfig(file)
	if err != nil {
		start := make([]byte, len(lfsPointer))
		if n, _ := file.ReadAt(start, 0); string(start[:n]) == lfsPointer {
			return image.Point{}, errors.New("a Git LFS pointer and not a picture; run git lfs pull")
		}
		return image.Point{}, err
	}
	size := image.Pt(config.Width, config.Height)
	return size, checkSize(size)
}

func checkSize(size image.Point) error {
	if int64(size.X)*int64(size.Y) > maxPixels {
		return fmt.Errorf("%dx%d is more than the limit of %d pixels in a golden frame", size.X, size.Y, maxPixels)
	}
	return nil
}

// load returns a golden whose size has been read, and the bytes of its file.
func (f Folder) load(frame int) (image.Image, []byte, error) {
	data, err := os.ReadFile(f.Path(frame))
	if err != nil {
		return nil, nil, err
	}
	img, err := png.Decode(bytes.NewReader(data))
	return img, data, err
}
