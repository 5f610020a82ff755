package search

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rdemo/rdemo/internal/asset/parallel"
)

// Folders opens game folders as one layer, in which a later folder wins. Each may also be an
// install folder with base/ inside it, or a single .pk4 file. What is wrong within a folder, such
// as a damaged archive, goes to warn, which may be called from any goroutine.
func Folders(dirs []string, warn func(string)) (*Path, error) {
	p := &Path{layers: make([][]source, 1)}
	for _, dir := range slices.Backward(dirs) {
		if err := p.addFolder(dir, warn); err != nil {
			var cause *fs.PathError
			if errors.As(err, &cause) {
				err = cause.Err
			}
			return nil, errors.Join(fmt.Errorf("game folder %s: %w", dir, err), p.Close())
		}
	}
	return p, nil
}

// FS opens a file system, with the archives at its top, as one layer. name is for messages.
func FS(name string, fsys fs.FS, warn func(string)) *Path {
	p := &Path{layers: make([][]source, 1)}
	p.add(name, fsys, fsys, warn)
	return p
}

func (p *Path) addFolder(dir string, warn func(string)) error {
	info, err := os.Stat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		if !isArchive(dir) {
			return errors.New("not a folder or a .pk4 file")
		}
		a, err := openArchive(os.DirFS(filepath.Dir(dir)), filepath.Base(dir), dir)
		if err == nil {
			p.layers[0], p.places, p.closers = append(p.layers[0], a), append(p.places, dir), append(p.closers, a)
		}
		return err
	}
	for _, game := range gameFolders(dir) {
		root, err := os.OpenRoot(game)
		if err != nil {
			return err
		}
		p.closers = append(p.closers, root)
		// Loose files are confined to the folder. Archives are not, because people link to the
		// retail game's, and no name in a demo can choose one.
		p.add(game, root.FS(), os.DirFS(game), warn)
	}
	return nil
}

// add appends a folder's loose files and then its archives, in descending order of name.
func (p *Path) add(name string, loose, archives fs.FS, warn func(string)) {
	p.layers[0], p.places = append(p.layers[0], newTree(name, loose, warn)), append(p.places, name)
	entries, _ := fs.ReadDir(archives, ".") // the tree warns of a folder that cannot be listed
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() || !isArchive(e.Name()) })
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int {
		return strings.Compare(strings.ToLower(b.Name()), strings.ToLower(a.Name()))
	})
	opened := make([]*archive, len(entries))
	parallel.For(len(entries), func(i int) {
		file := filepath.Join(name, entries[i].Name())
		var err error
		if opened[i], err = openArchive(archives, entries[i].Name(), file); err != nil {
			warn(fmt.Sprintf("%s is left out: %v", file, err))
		}
	})
	for _, a := range opened {
		if a == nil {
			continue
		}
		if p.closers = append(p.closers, a); a.searched() {
			p.layers[0] = append(p.layers[0], a)
		}
	}
}

func isArchive(name string) bool { return strings.EqualFold(filepath.Ext(name), archiveExt) }

// HasGameData reports whether dir is a game folder or the install folder above one.
func HasGameData(dir string) bool { return slices.ContainsFunc(gameFolders(dir), holdsAssets) }

// gameFolders returns what dir stands for: itself, its base/, or both, the first winning.
func gameFolders(dir string) []string {
	entries, _ := os.ReadDir(dir) // opening it reports the failure
	for _, e := range entries {
		base := filepath.Join(dir, e.Name())
		switch {
		case !strings.EqualFold(e.Name(), "base") || !holdsAssets(base):
		case holdsAssets(dir):
			return []string{dir, base}
		default:
			return []string{base}
		}
	}
	return []string{dir}
}

func holdsAssets(dir string) bool {
	folders := []string{"materials", "maps", "textures", "models", "sound", "particles", "skins", "dds", "glprogs"}
	entries, _ := os.ReadDir(dir) // what cannot be listed holds nothing of use
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool {
		return isArchive(e.Name()) || !e.Type().IsRegular() && slices.Contains(folders, strings.ToLower(e.Name()))
	})
}
