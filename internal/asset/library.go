// Package asset loads game data by name. Its subpackages read one format each.
//
// Loading is lazy, and each asset is loaded once. Lookups are safe for concurrent use, so callers
// load in parallel simply by asking in parallel. A repeated lookup allocates nothing. What is
// missing or broken gets the engine's default and one warning, so only Map can fail.
package asset

import (
	"errors"
	"io/fs"
	"sync"

	"github.com/rdemo/rdemo/internal/asset/arb"
	"github.com/rdemo/rdemo/internal/asset/decl"
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/asset/particle"
	"github.com/rdemo/rdemo/internal/asset/search"
	"github.com/rdemo/rdemo/internal/asset/skin"
	"github.com/rdemo/rdemo/internal/asset/sound"
	"github.com/rdemo/rdemo/internal/asset/table"
	"github.com/rdemo/rdemo/internal/asset/texture"
)

// Options says where a Library looks. Each of the three sources supplies only the files and the
// declared names that those before it lack. Any may be left out.
type Options struct {
	// Folders are game folders, install folders with base/ inside, or .pk4 files. A later one wins.
	Folders []string
	Packed  fs.FS // the assets packed in a demo, or any other game folder
	Builtin fs.FS // the built-in game
	// Warn is given each warning once, as one line, and never by two goroutines at a time.
	Warn func(message string)
}

// Library is the assets of one game.
type Library struct {
	*search.Path // Open, Exists, First and List
	report
	opened               []*search.Path
	decls                func() *decl.Index
	memory, work, copies budget

	tables    cache[string, *table.Table]
	materials cache[string, *material.Material]
	skins     cache[string, *skin.Skin]
	particles cache[string, *particle.System]
	images    cache[texture.Ref, *texture.Image]
	glossy    cache[imagePair, *texture.Image]
	programs  cache[programKey, *arb.Shader]
	models    cache[string, *model.Model]
	maps      cache[string, loadedMap]
	sounds    cache[string, *sound.Shader]
	samples   cache[sampleRef, *sound.Sample]
}

// Open lists the folders and their archives. It fails only if a folder cannot be opened.
func Open(o Options) (*Library, error) {
	l := &Library{
		report: report{output: o.Warn},
		memory: budget{what: "the assets already loaded", limit: maxMemory},
		work:   budget{what: "the files already read and decoded", limit: maxWork},
		copies: budget{what: "the copies of normal maps", limit: maxCopies},
	}
	folders, err := search.Folders(o.Folders, l.Warn)
	if err != nil {
		return nil, err
	}
	l.opened = []*search.Path{folders}
	if o.Packed != nil {
		l.opened = append(l.opened, search.FS("the packed assets", o.Packed, l.Warn))
	}
	if o.Builtin != nil {
		l.opened = append(l.opened, search.FS("the built-in game", o.Builtin, l.Warn))
	}
	l.Path = search.Join(l.opened...)
	l.decls = sync.OnceValue(func() *decl.Index { return decl.Scan(l.Path, l.Warn) })
	return l, nil
}

// Close closes the folders and archives. What has been loaded stays valid.
func (l *Library) Close() (err error) {
	for _, p := range l.opened {
		err = errors.Join(err, p.Close())
	}
	return err
}
