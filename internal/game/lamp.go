package game

import (
	"github.com/rdemo/rdemo/internal/game/camera"
	"github.com/rdemo/rdemo/renderworld"
)

// Lamp reports whether the player carries a light.
func (g *Game) Lamp() bool { return g.player().Lamp }

// SetLamp gives the player a soft light, for maps too dark to see, or takes it away.
func (g *Game) SetLamp(on bool) { g.player().Lamp = on }

func (g *Game) presentLamp(at camera.Pose) {
	const reach = 1100
	handle := renderworld.Handle(g.Player.slot)
	if g.Lamp() {
		g.render.UpdateLight(handle, &renderworld.Light{
			Origin: at.Origin, Axis: renderworld.Identity(), Point: true, Radius: [3]float32{reach, reach, reach},
			Material: defaultPointLight, Parms: [12]float32{0.46, 0.45, 0.42, 1}, NoShadows: true,
		})
	} else if g.render.Light(handle) != nil {
		g.render.FreeLight(handle)
	}
}
