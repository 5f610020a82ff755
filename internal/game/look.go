package game

import (
	"strconv"

	"github.com/rdemo/rdemo/internal/asset/def"
	"github.com/rdemo/rdemo/internal/asset/model"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/renderworld"
)

// The material parameters that have a meaning by convention.
const (
	parmTimeOffset = 4
	parmDiversity  = 5
	parmMode       = 7
	parmStopTime   = 8 // of particles
	parmBeamEnd    = 8 // and the next two
	parmBeamWidth  = 11
)

// look is how an entity is drawn.
type look struct {
	Model                 string      `save:"model"`
	Skin                  string      `save:"skin"`
	Material              string      `save:"material"`
	ReferenceMaterial     string      `save:"reference_material"`
	Parms                 [12]float32 `save:"parms"`
	NoShadow              bool        `save:"no_shadow"`
	NoSelfShadow          bool        `save:"no_self_shadow"`
	NoDynamicInteractions bool        `save:"no_dynamic_interactions"`
	// Inline says that the model was compiled into the world, which draws it.
	Inline bool `save:"inline"`

	model  *model.Model // nil if there is nothing to draw
	joints [][12]float32
	bounds geom.Bounds
}

func (k *look) read(l *Level, keys def.Keys) {
	k.Model, k.Skin, k.Material = keys["model"], keys["skin"], keys["shader"]
	if d := l.modelDef(k.Model); d != nil {
		if k.Model = d.Mesh; k.Skin == "" {
			k.Skin = d.Skin
		}
	}
	k.setColor(keys.Vec3("_color", geom.Vec3{X: 1, Y: 1, Z: 1}))
	for i := 3; i < len(k.Parms); i++ {
		k.Parms[i] = keys.Float("shaderparm"+strconv.Itoa(i), k.Parms[i])
	}
	k.NoShadow, k.NoSelfShadow = keys.Bool("noshadows"), keys.Bool("noselfshadows")
	k.NoDynamicInteractions, k.Inline = keys.Bool("nodynamicinteractions"), keys.Bool("inline")
}

func (k *look) setColor(c geom.Vec3) { k.Parms[0], k.Parms[1], k.Parms[2] = c.X, c.Y, c.Z }

// prepare finds the model. A skinned one stands in its bind pose until a class animates it.
func (k *look) prepare(l *Level) {
	if k.model = l.model(k.Model); k.model == nil {
		return
	}
	if !k.model.Bounds.Empty() {
		k.bounds = k.model.Bounds
	}
	for _, j := range k.model.Joints {
		k.joints = append(k.joints, j.Bind)
	}
}

// handle returns the render world's number for an entity. The map's areas have the lowest.
func (g *Game) handle(b *base) renderworld.Handle {
	return renderworld.Handle(len(g.level.compiled.Areas) + int(b.self.slot))
}

func (g *Game) presentModel(b *base) {
	k := &b.Look
	if k.model == nil || k.Inline || b.Hidden {
		g.withdrawModel(b)
		return
	}
	g.render.UpdateEntity(g.handle(b), &renderworld.Entity{
		Model: k.Model, Skin: k.Skin, Material: k.Material, ReferenceMaterial: k.ReferenceMaterial,
		Origin: b.frame.Origin.Array(), Axis: b.frame.Axis.Array(),
		Bounds: [2][3]float32{k.bounds.Min.Array(), k.bounds.Max.Array()}, Joints: k.joints,
		Parms: k.Parms, Emitter: b.Voice.emitter, EntityNum: b.self.slot,
		NoShadow: k.NoShadow, NoSelfShadow: k.NoSelfShadow, NoDynamicInteractions: k.NoDynamicInteractions,
	})
}

func (g *Game) withdrawModel(b *base) {
	if g.render.Entity(g.handle(b)) != nil {
		g.render.FreeEntity(g.handle(b))
	}
}
