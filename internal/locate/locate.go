// Package locate finds the demo that a command line names, and the game
// folders that go with it.
package locate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/asset/builtin"
	"github.com/rdemo/rdemo/internal/asset/search"
)

const (
	extension = ".demo"
	// maxInMemory bounds a demo that cannot be read in place: one in a .pk4 or a pipe.
	maxInMemory = 512 << 20
)

// Demo is an open demo file. It can be read from several goroutines.
type Demo struct {
	io.ReaderAt
	Size int64
	// Path is the file as messages name it.
	Path string
	// Builtin says that nothing else had the name, so this is the built-in demo.
	Builtin bool
	// Folders are the game folders, the one that the demo's place implies included.
	Folders []string

	file io.Closer // nil for a demo in memory
}

// Find looks for a demo as a path, then with ".demo" added, then under demos/
// in the game folders and their archives, and with no folders, among what is
// built in. If there is none the error matches fs.ErrNotExist.
func Find(name string, folders []string) (*Demo, error) {
	names := []string{name, name + extension}
	for _, name := range names {
		if info, err := os.Stat(name); err == nil && !info.IsDir() {
			return openPath(name, folders)
		} else if errors.Is(err, fs.ErrPermission) {
			return nil, err
		}
	}
	if len(folders) > 0 {
		return openInGame(name, folders)
	}
	if slices.Contains(names, builtin.DemoName) {
		r := builtin.Demo()
		return &Demo{ReaderAt: r, Size: r.Size(), Path: builtin.DemoName, Builtin: true}, nil
	}
	return nil, notFound(name, "pass --base to look in a game folder's demos/")
}

func openPath(name string, folders []string) (*Demo, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	return open(file, name, withImplied(name, folders))
}

// withImplied puts X before the folders, where they win over it, for a demo at
// X/demos/NAME.
func withImplied(name string, folders []string) []string {
	dir, err := filepath.Abs(filepath.Dir(name))
	if err != nil || !strings.EqualFold(filepath.Base(dir), "demos") {
		return folders
	}
	game := filepath.Join(filepath.Dir(name), "..")
	given := func(folder string) bool {
		a, errA := os.Stat(folder)
		b, errB := os.Stat(game)
		return errA == nil && errB == nil && os.SameFile(a, b)
	}
	if !search.HasGameData(game) || slices.ContainsFunc(folders, given) {
		return folders
	}
	return append([]string{game}, folders...)
}

func openInGame(name string, folders []string) (*Demo, error) {
	// The library that is opened next warns of whatever is wrong in the folders.
	game, err := search.Folders(folders, func(string) {})
	if err != nil {
		return nil, err
	}
	defer func() { _ = game.Close() }() // only read
	inDemos := "demos/" + strings.TrimPrefix(search.Fold(name), "demos/")
	found, ok := game.First(inDemos, inDemos+extension)
	if !ok {
		return nil, notFound(name, "nor is it under demos/ in "+strings.Join(game.Places(), ", "))
	}
	file, err := game.Open(found)
	if err != nil {
		return nil, err
	}
	return open(file, found, folders)
}

// open takes over a file.
func open(file fs.File, name string, folders []string) (*Demo, error) {
	d := &Demo{Path: name, Folders: folders}
	if disk, ok := file.(*os.File); ok {
		if info, err := disk.Stat(); err == nil && info.Mode().IsRegular() {
			d.ReaderAt, d.Size, d.file = disk, info.Size(), disk
			return d, nil
		}
	}
	defer func() { _ = file.Close() }() // only read
	data, err := io.ReadAll(io.LimitReader(file, maxInMemory+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxInMemory {
		return nil, fmt.Errorf("%s: past the limit of %d MiB for a demo in a .pk4 or a pipe; save it as a file", name, maxInMemory>>20)
	}
	d.ReaderAt, d.Size = bytes.NewReader(data), int64(len(data))
	return d, nil
}

type notFoundError struct{ text string }

func (e notFoundError) Error() string { return e.text }
func (notFoundError) Unwrap() error   { return fs.ErrNotExist }

func notFound(name, hint string) error {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return notFoundError{name + " is a folder, not a demo"}
	}
	return notFoundError{name + ": no such file; " + hint}
}

// Name returns the demo's file name, less ".demo".
func (d *Demo) Name() string {
	name := path.Base(filepath.ToSlash(d.Path))
	if ext := path.Ext(name); strings.EqualFold(ext, extension) && ext != name {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// Reader returns a reader of the whole file, from its start.
func (d *Demo) Reader() *io.SectionReader { return io.NewSectionReader(d, 0, d.Size) }

// Library opens the demo's game: its folders, then the assets packed in it,
// which may be nil, then the built-in game.
func (d *Demo) Library(packed fs.FS, warn func(string)) (*asset.Library, error) {
	return asset.Open(asset.Options{Folders: d.Folders, Packed: packed, Builtin: builtin.Game(), Warn: warn})
}

// Close closes the file.
func (d *Demo) Close() {
	if d.file != nil {
		_ = d.file.Close() // only read
	}
}
