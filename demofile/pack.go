package demofile

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"

	"github.com/rdemo/rdemo/internal/wire"
)

// pieces is an [io.Writer] that keeps its bytes in memory and never moves them,
// so that a large pack takes no more than its size.
type pieces [][]byte

func (ps *pieces) Write(p []byte) (int, error) {
	*ps = append(*ps, bytes.Clone(p))
	return len(p), nil
}

// zipFiles returns a zip archive that depends only on the files' names and contents.
func zipFiles(files fs.FS, names []string) (pieces, error) {
	var body pieces
	var budget wire.PackBudget
	archive := zip.NewWriter(bufio.NewWriterSize(&body, 1<<16))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if err := zipFile(archive, files, name, &budget); err != nil {
			return nil, fmt.Errorf("packing assets: %w", err)
		}
	}
	err := archive.Close()
	return body, err
}

func zipFile(archive *zip.Writer, files fs.FS, name string, budget *wire.PackBudget) error {
	if !fs.ValidPath(name) {
		return &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if err := budget.AddFile(name); err != nil {
		return err
	}
	in, err := files.Open(name)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // it was only read
	out, err := archive.Create(name)
	if err != nil {
		return err
	}
	n, err := io.Copy(out, io.LimitReader(in, int64(budget.Room())+1))
	return cmp.Or(err, budget.AddBytes(uint64(n)))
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
	var budget wire.PackBudget
	for _, f := range archive.File {
		if err := cmp.Or(budget.AddFile(f.Name), budget.AddBytes(f.UncompressedSize64)); err != nil {
			return nil, fault(ErrUnsupported, c.at, "%v", err)
		}
	}
	return archive, nil
}
