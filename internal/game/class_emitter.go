package game

import "github.com/rdemo/rdemo/internal/asset/def"

var _ = register(class{name: "func_emitter", spawnClass: "idFuncEmitter", construct: func() entity { return new(emitter) }, interest: 0.4})

// emitter is a particle system that can be switched.
type emitter struct {
	static
	Off bool `save:"off"`
	// Restarts makes every activation start it afresh.
	Restarts bool `save:"restarts"`
}

func (e *emitter) spawn(g *Game, keys def.Keys) {
	e.static.spawn(g, keys)
	if e.Off, e.Restarts = keys.Bool("start_off"), keys.Bool("cycletrigger"); e.Off {
		// Particles stop at a time on the game's clock, where 0 means never. Beginning a second
		// after that leaves none that were born before it.
		e.Look.Parms[parmStopTime], e.Look.Parms[parmTimeOffset] = 0.001, -1
	}
}

func (e *emitter) activate(g *Game) {
	if e.Off = !e.Off && !e.Restarts; e.Off {
		e.Look.Parms[parmStopTime] = g.now()
	} else {
		e.Look.Parms[parmStopTime], e.Look.Parms[parmTimeOffset] = 0, -g.now()
	}
	e.touch(g)
}
