package asset

import (
	"github.com/rdemo/rdemo/internal/asset/decl"
	"github.com/rdemo/rdemo/internal/asset/material"
	"github.com/rdemo/rdemo/internal/asset/particle"
	"github.com/rdemo/rdemo/internal/asset/skin"
	"github.com/rdemo/rdemo/internal/asset/table"
	"github.com/rdemo/rdemo/internal/asset/texture"
)

// DefaultMaterial is the material of what has no other. It needs no declaration.
const DefaultMaterial = "_default"

// Decl returns a declaration, not yet parsed, or nil if there is none of that type and name.
func (l *Library) Decl(t decl.Type, name string) *decl.Decl {
	return l.decls().Find(t, decl.Canonical(name))
}

// Table returns a table, or nil if none is declared.
func (l *Library) Table(name string) *table.Table {
	return l.tables.get(name, decl.Canonical, func(name string) *table.Table {
		d := l.decls().Find(decl.Table, name)
		if d == nil {
			return nil
		}
		t, err := table.Parse(d.Lexer())
		if err != nil {
			l.ReportBroken("table", name, err)
			return table.Default()
		}
		return t
	})
}

// Material returns a material. An undeclared name stands for the image of that name. The
// material's images are not loaded until Image is asked for them.
func (l *Library) Material(name string) *material.Material {
	return l.materials.get(name, decl.Canonical, l.loadMaterial)
}

func (l *Library) loadMaterial(name string) *material.Material {
	d := l.decls().Find(decl.Material, name)
	switch {
	case d != nil:
	case name == DefaultMaterial:
		return material.Default(name)
	case l.hasImage(name):
		return material.Implicit(name, texture.Named(name))
	default:
		l.ReportMissing("material", name)
		return material.Implicit(name, texture.Named(texture.Default))
	}
	m, err := material.Parse(name, d.Lexer(), l.Table)
	if err != nil {
		l.ReportBroken("material", name, err)
		return material.Default(name)
	}
	for _, what := range m.Unsupported {
		l.ReportUnsupported(what)
	}
	return m
}

func (l *Library) hasImage(name string) bool {
	_, err := texture.Sources(texture.Named(name), l)
	return err == nil
}

func (l *Library) hasMaterial(name string) bool {
	return l.Decl(decl.Material, name) != nil || l.hasImage(decl.Canonical(name))
}

// Skin returns a skin. Remap applies it.
func (l *Library) Skin(name string) *skin.Skin { return l.skins.get(name, decl.Canonical, l.loadSkin) }

func (l *Library) loadSkin(name string) *skin.Skin {
	switch d := l.decls().Find(decl.Skin, name); {
	case d != nil:
		s, err := skin.Parse(name, d.Lexer())
		if err == nil {
			return s
		}
		l.ReportBroken("skin", name, err)
	case l.hasMaterial(name):
		return &skin.Skin{Name: name, Rules: []skin.Rule{{From: DefaultMaterial, To: name}}}
	default:
		l.ReportMissing("skin", name)
	}
	return &skin.Skin{Name: name, Rules: []skin.Rule{{From: skin.Any, To: DefaultMaterial}}}
}

// Remap returns what a skin, which may be nil, makes of a material. One that is not drawn stays.
func (l *Library) Remap(s *skin.Skin, m *material.Material) *material.Material {
	if s != nil && m.Drawn {
		if name, ok := s.Replacement(m.Name); ok {
			return l.Material(name)
		}
	}
	return m
}

// Particle returns a particle system.
func (l *Library) Particle(name string) *particle.System {
	return l.particles.get(name, decl.Canonical, func(name string) *particle.System {
		d := l.decls().Find(decl.Particle, name)
		if d == nil {
			l.ReportMissing("particle", name)
			return particle.Default(name, l)
		}
		system, err := particle.Parse(name, d.Lexer(), l)
		if err != nil {
			l.ReportBroken("particle", name, err)
			return particle.Default(name, l)
		}
		return system
	})
}
