package asset

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/rdemo/rdemo/internal/asset/ase"
	"github.com/rdemo/rdemo/internal/asset/lwo"
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/md5mesh"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/asset/proc"
)

// defaultModel is the cube that stands in for a model that cannot be loaded.
const defaultModel = "_default"

// emptyModels are the models that need no file and have no surfaces of their own. The snapshots
// are those that the game rebuilds each frame and never records.
var emptyModels = map[string]model.Kind{
	"":                           model.Static,
	"_sprite":                    model.Sprite,
	"_beam":                      model.Beam,
	"_smokeparticle_snapshot_":   model.Static,
	"_brittlefracture_snapshot_": model.Static,
}

// IsBuiltinModel reports whether a model needs no file or declaration.
func IsBuiltinModel(name string) bool {
	_, empty := emptyModels[foldName(name)]
	return empty || foldName(name) == defaultModel
}

func foldName(name string) string { return strings.ReplaceAll(strings.ToLower(name), `\`, "/") }

// Model returns a model from a file, a particle system ("NAME.prt") or a built-in model. Those of
// a map are in the Map, where callers must look first.
func (l *Library) Model(name string) *model.Model { return l.models.get(name, foldName, l.loadModel) }

func (l *Library) loadModel(name string) *model.Model {
	if kind, ok := emptyModels[name]; ok {
		return model.Empty(name, kind)
	}
	if name == defaultModel {
		return model.Default(name, l.Material(DefaultMaterial))
	}
	parse, materials := lwo.Parse, l.Material
	switch ext := path.Ext(name); ext {
	case ".prt":
		m := model.Empty(name, model.Particles)
		m.Particles = l.Particle(name)
		return m
	case ".lwo":
	case ".ase":
		parse, materials = ase.Parse, l.bitmapMaterial
	case ".md5mesh":
		parse = md5mesh.Parse
	case ".md3", ".ma", ".flt", ".liquid", ".obj", ".dae":
		l.ReportUnsupported("model " + name)
		return l.Model(defaultModel)
	default:
		l.ReportMissing("model", name)
		return l.Model(defaultModel)
	}
	data, err := l.readWithinBudget(name)
	if err == nil {
		var m *model.Model
		if m, err = parse(name, data, materials); err == nil {
			if l.memory.spend(m.Size()); m.Dropped > 0 {
				l.Warn(fmt.Sprintf("%s: %d polygons are not triangles and are left out", name, m.Dropped))
			}
			return m
		}
	}
	l.ReportBroken("model", name, err)
	return l.Model(defaultModel)
}

// bitmapMaterial finds the material that an ASE file means by the path of a bitmap on the artist's
// machine: it is what follows the game folder. That folder is "base", or a mod's, whose name may
// have changed since, so failing the first the longest tail that names a material is taken.
func (l *Library) bitmapMaterial(bitmap string) *material.Material {
	const longest = 260 // a path on Windows
	if bitmap = foldName(bitmap); bitmap == "" {
		return l.Material(DefaultMaterial)
	}
	if _, name, ok := strings.Cut("/"+bitmap, "/base/"); ok && l.hasMaterial(name) {
		return l.Material(name)
	}
	for tail, more := bitmap, len(bitmap) <= longest; more; _, tail, more = strings.Cut(tail, "/") {
		if l.hasMaterial(tail) {
			return l.Material(tail)
		}
	}
	if _, name, ok := strings.Cut("/"+bitmap, "/base/"); ok {
		bitmap = name
	}
	return l.Material(bitmap)
}

// ErrNoMap is matched by the error for a map that no game folder has.
var ErrNoMap = errors.New("map not found")

type loadedMap struct {
	*proc.Map
	err error
}

// MapFile returns the name of the compiled file of a map such as "maps/tour" or "maps/tour.map".
func MapFile(name string) string {
	name = foldName(name)
	return strings.TrimSuffix(name, path.Ext(name)) + ".proc"
}

// Map returns a compiled map, named as for MapFile.
func (l *Library) Map(name string) (*proc.Map, error) {
	m := l.maps.get(name, MapFile, l.loadMap)
	return m.Map, m.err
}

func (l *Library) loadMap(file string) loadedMap {
	if !l.Exists(file) {
		places := "no game folder was given"
		if len(l.Places()) > 0 {
			places = "searched " + strings.Join(l.Places(), ", ")
		}
		return loadedMap{err: fmt.Errorf("%w: %s (%s); pass --base with the game folder that holds it", ErrNoMap, file, places)}
	}
	data, err := l.readWithinBudget(file)
	if err != nil {
		return loadedMap{err: fmt.Errorf("map %s: %w", file, err)}
	}
	m, err := proc.Parse(file, data, l.Material)
	if err == nil {
		l.memory.spend(len(data)) // for its nodes, portals and shadows
		for _, one := range m.Models {
			l.memory.spend(one.Size())
		}
	}
	return loadedMap{m, err}
}
