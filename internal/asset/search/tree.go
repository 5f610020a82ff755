package search

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

// maxSpellings bounds the folders of one name, in different letter cases, that are merged.
const maxSpellings = 8

// tree finds loose files in any letter case. It lists a folder when a name first leads there.
type tree struct {
	fsys fs.FS
	name string
	warn func(string)

	mu   sync.Mutex
	root folder
}

type folder struct {
	spellings []string           // its real paths
	files     map[string]string  // real paths by folded name; nil until listed
	folders   map[string]*folder // by folded name
}

func newTree(name string, fsys fs.FS, warn func(string)) *tree {
	return &tree{fsys: fsys, name: name, warn: warn, root: folder{spellings: []string{"."}}}
}

// folder returns the listing of dir, which no longer changes. It is empty if there is no such folder.
func (t *tree) folder(dir string) *folder {
	t.mu.Lock()
	defer t.mu.Unlock()
	f := t.listed(&t.root)
	for part := range strings.FieldsFuncSeq(dir, func(r rune) bool { return r == '/' }) {
		if f = f.folders[part]; f == nil {
			return &folder{}
		}
		t.listed(f)
	}
	return f
}

func (t *tree) listed(f *folder) *folder {
	if f.files != nil {
		return f
	}
	f.files, f.folders = map[string]string{}, map[string]*folder{}
	for _, dir := range f.spellings {
		entries, err := fs.ReadDir(t.fsys, dir)
		if err != nil {
			t.warn(fmt.Sprintf("%s: %v", t.name, err))
		}
		for _, e := range entries {
			t.enter(f, path.Join(dir, e.Name()), e.Type())
		}
	}
	return f
}

func (t *tree) enter(f *folder, spelling string, mode fs.FileMode) {
	key := strings.ToLower(path.Base(spelling))
	if mode&fs.ModeSymlink != 0 && !strings.HasSuffix(key, archiveExt) {
		info, err := fs.Stat(t.fsys, spelling)
		if err != nil {
			t.warn(fmt.Sprintf("%s: the link %s is not followed: it must be relative and end inside the folder", t.name, spelling))
			return
		}
		mode = info.Mode()
	}
	switch {
	case mode.IsRegular(): // opening a pipe or a device could block
		f.files[key] = spelling
	case !mode.IsDir():
	case f.folders[key] == nil:
		f.folders[key] = &folder{spellings: []string{spelling}}
	case len(f.folders[key].spellings) < maxSpellings:
		f.folders[key].spellings = append(f.folders[key].spellings, spelling)
	}
}

func (t *tree) spelling(name string) string {
	dir, file := path.Split(name)
	return t.folder(dir).files[file]
}

func (t *tree) has(name string) bool { return t.spelling(name) != "" }

func (t *tree) open(name string) (fs.File, error) { return t.fsys.Open(t.spelling(name)) }

func (t *tree) list(dir string) (names []string) {
	for name := range t.folder(dir).files {
		names = append(names, name)
	}
	return names
}
