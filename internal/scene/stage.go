package scene

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/asset/parallel"
	"github.com/rdemo/rdemo/internal/asset/proc"
	"github.com/rdemo/rdemo/internal/level"
	"github.com/rdemo/rdemo/renderworld"
)

// stage is the world as the front end needs it: its names resolved to assets, and its entities
// and lights sorted into areas.
type stage struct {
	world      *renderworld.World
	generation uint64

	level    *level.Level
	loaded   *proc.Map // nil for a world without a map
	areaDefs []renderworld.Entity
	areaOf   map[*model.Model]int
	defined  map[string]definition
	named    map[string]*model.Model // every model that an entity has asked for

	// By handle. Those that the world no longer has stay, for their memory.
	entities []*entity
	lights   []*light
	areas    []area

	liveEntities []*entity
	liveLights   []*light
	names        []string
	flow         flow
}

// area lists what reaches into an area, in the order in which portal flow meets it.
type area struct {
	entities []*entity
	lights   []*light
}

// definition is a model that the demo holds.
type definition struct {
	source *renderworld.Model
	form   *form
}

// update brings the stage up to date with the world.
func (s *stage) update(w *renderworld.World, c *catalog) error {
	if w != s.world || w.Generation() != s.generation {
		if err := s.restart(w, c); err != nil {
			return err
		}
	}
	s.loadModels(c)

	s.liveEntities, s.liveLights = s.liveEntities[:0], s.liveLights[:0]
	for i := range s.areaDefs {
		if h := renderworld.Handle(i); w.Untouched(h) {
			s.keepEntity(h, &s.areaDefs[i], untouched, c)
		}
	}
	for h, def := range w.Entities() {
		s.keepEntity(h, def, w.EntityOrder(h), c)
	}
	for h, def := range w.Lights() {
		l := slot(&s.lights, h)
		if l.handle, l.def = h, def; l.order != w.LightOrder(h) {
			l.order = w.LightOrder(h)
			s.placeLight(l, c)
		}
		s.liveLights = append(s.liveLights, l)
	}
	s.fillAreas()
	return nil
}

// untouched stands for the order of an area that only the map load has put in the world.
const untouched = 1<<64 - 1

// slot returns the element for a handle, making it if need be.
func slot[T entity | light](table *[]*T, h renderworld.Handle) *T {
	for len(*table) <= int(h) {
		*table = append(*table, new(T))
	}
	return (*table)[h]
}

// restart forgets what was derived from the world, after a map load or a seek.
func (s *stage) restart(w *renderworld.World, c *catalog) error {
	var loaded *proc.Map
	if name := w.Map().Name; name != "" {
		var err error
		if loaded, err = c.lib.Map(name); err != nil {
			return err
		}
	}
	if loaded != s.loaded || s.level == nil {
		s.setMap(loaded)
	}
	s.world, s.generation = w, w.Generation()
	clear(s.defined)
	for _, e := range s.entities {
		e.order = 0
	}
	for _, l := range s.lights {
		l.order = 0
	}
	return nil
}

func (s *stage) setMap(m *proc.Map) {
	s.loaded, s.level, s.areaDefs = m, level.Single(), nil
	s.areaOf, s.named, s.defined = map[*model.Model]int{}, map[string]*model.Model{}, map[string]definition{}
	if m != nil {
		s.level = m.Level
		for i, world := range m.AreaModels {
			s.areaOf[world] = i
			s.areaDefs = append(s.areaDefs, renderworld.Entity{
				Model: "_area" + strconv.Itoa(i), Axis: renderworld.Identity(), Parms: [12]float32{1, 1, 1, 1},
			})
		}
	}
	s.areas = make([]area, len(s.level.Areas))
}

// loadModels loads the models that entities name for the first time, on all cores.
func (s *stage) loadModels(c *catalog) {
	s.names = s.names[:0]
	for h, def := range s.world.Entities() {
		if slot(&s.entities, h).order == s.world.EntityOrder(h) {
			continue
		}
		if _, known := s.named[def.Model]; !known && s.world.Model(def.Model) == nil {
			s.named[def.Model] = nil
			s.names = append(s.names, def.Model)
		}
	}
	if len(s.names) > 1 {
		parallel.For(len(s.names), func(i int) { s.findModel(s.names[i], c) })
	}
}

func (s *stage) findModel(name string, c *catalog) *model.Model {
	if s.loaded != nil {
		if m := s.loaded.Model(name); m != nil {
			return m
		}
	}
	return c.lib.Model(name)
}

// formOf returns the model with a name. source is the demo's own model of that name, if any.
func (s *stage) formOf(name string, source *renderworld.Model, c *catalog) *form {
	if source != nil {
		if s.defined[source.Name].source != source {
			s.defined[source.Name] = definition{source, c.define(source)}
		}
		return s.defined[source.Name].form
	}
	m := s.named[name]
	if m == nil {
		m = s.findModel(name, c)
		s.named[name] = m
	}
	return c.form(m)
}

func (s *stage) keepEntity(h renderworld.Handle, def *renderworld.Entity, order uint64, c *catalog) {
	e, source := slot(&s.entities, h), s.world.Model(def.Model)
	if e.handle, e.def = h, def; e.order != order || e.source != source {
		e.order, e.source = order, source
		s.placeEntity(e, s.formOf(def.Model, source, c), c)
	}
	s.liveEntities = append(s.liveEntities, e)
}

// fillAreas lists in each area its own model, then the entities from the least recently updated,
// and the lights from the most recently placed.
func (s *stage) fillAreas() {
	rank := func(e *entity) uint64 {
		if e.isArea {
			return 0
		}
		return e.order
	}
	slices.SortFunc(s.liveEntities, func(a, b *entity) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.handle, b.handle))
	})
	slices.SortFunc(s.liveLights, func(a, b *light) int { return cmp.Compare(b.order, a.order) })
	for i := range s.areas {
		a := &s.areas[i]
		a.entities, a.lights = a.entities[:0], a.lights[:0]
	}
	for _, e := range s.liveEntities {
		for _, i := range e.areas {
			s.areas[i].entities = append(s.areas[i].entities, e)
		}
	}
	for _, l := range s.liveLights {
		for _, i := range l.areas {
			s.areas[i].lights = append(s.areas[i].lights, l)
		}
	}
}
