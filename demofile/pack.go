package demofile

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
)

// Limits of a pack. The sizes are those of its files before compression.
const (
	maxPackBytes = 1 << 30
	maxPackFiles = 1 << 16
	maxPackName  = 1024
)

var errPackLimit = fmt.Errorf("the packed assets are past the limit of %d MiB, %d files or %d bytes in a name",
	maxPackBytes>>20, maxPackFiles, maxPackName)

// zipFiles returns a zip archive that depends only on the files' names and contents.
func zipFiles(files fs.FS, names []string) ([]byte, error) {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > maxPackFiles || slices.ContainsFunc(names, func(name string) bool { return len(name) > maxPackName }) {
		return nil, errPackLimit
	}
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	room := int64(maxPackBytes)
	for _, name := range names {
		n, err := zipFile(archive, files, name, room+1)
		if err != nil {
			return nil, fmt.Errorf("packing assets: %w", err)
		}
		if room -= n; room < 0 {
			return nil, errPackLimit
		}
	}
	err := archive.Close()
	return buf.Bytes(), err
}

func zipFile(archive *zip.Writer, files fs.FS, name string, most int64) (int64, error) {
	if !fs.ValidPath(name) {
		return 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	in, err := files.Open(name)
	if err != nil {
		return 0, err
	}
	defer in.Close() //nolint:errcheck // it was only read
	out, err := archive.Create(name)
	if err != nil {
		return 0, err
	}
	return io.Copy(out, io.LimitReader(in, most))
}

func (r *nativeReader) Assets() (fs.FS, error) {
	x, err := r.index()
	if err != nil || x.pack == 0 {
		return nil, err
	}
	c, err := r.file.chunkAt(x.pack)
	if err != nil {
		return nil, err
	}
	body := io.NewSectionReader(r.file.SectionReader, c.body(), int64(c.size))
	sum := crc32.New(castagnoli)
	if _, err := io.Copy(sum, body); err != nil {
		return nil, err
	}
	if !c.is(kindPack) || sum.Sum32() != c.bodySum {
		return nil, badSum(c)
	}
	archive, err := zip.NewReader(body, body.Size())
	if err != nil {
		return nil, fault(ErrCorrupt, c.at, "the packed assets are no zip archive: %v", err)
	}
	var total uint64
	for _, f := range archive.File {
		total += min(f.UncompressedSize64, maxPackBytes+1)
		if total > maxPackBytes || len(archive.File) > maxPackFiles || len(f.Name) > maxPackName {
			return nil, fault(ErrUnsupported, c.at, "%v", errPackLimit)
		}
	}
	return archive, nil
}
