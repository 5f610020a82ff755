package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/game"
	"github.com/rdemo/rdemo/internal/game/camera"
	"github.com/rdemo/rdemo/internal/game/save"
	"github.com/rdemo/rdemo/internal/geom"
	"github.com/rdemo/rdemo/internal/guard"
)

// sessionFiles is what the window's keys write besides takes. Each session has its own numbered
// files, so that none from an earlier one is overwritten.
type sessionFiles struct {
	saveName string     // "" until the first save; the writer's while saving is set
	saving   chan error // nil unless a save is being written
	pathName string
	keys     camera.Path
}

// writeNumbered replaces the file *name. If that is "", it sets it to that of a new numbered file.
func (s *session) writeNumbered(name *string, prefix, extension string, write func(io.Writer) error) error {
	if *name != "" {
		return cli.WriteFile(s.cmd, *name, true, write)
	}
	f, err := createNumbered(prefix, extension)
	if err != nil {
		return err
	}
	if err := cmp.Or(f.Close(), cli.WriteFile(s.cmd, f.Name(), true, write)); err != nil {
		return cmp.Or(err, os.Remove(f.Name()))
	}
	*name = f.Name()
	return nil
}

// quickSave takes the game's state now, and compresses and writes it while the game goes on.
func (l *live) quickSave() {
	l.complain(l.awaitSave())
	doc, done := l.game.Save(), make(chan error, 1)
	l.saving = done
	go func() {
		var err error
		defer func() { done <- err }()
		defer guard.Recover(&err)
		err = l.writeNumbered(&l.saveName, "save", ".save", doc.Write)
	}()
}

// pollSave tells how a save went, once it is over.
func (l *live) pollSave() {
	if len(l.saving) > 0 {
		l.complain(l.awaitSave())
	}
}

func (l *live) awaitSave() error {
	if l.saving == nil {
		return nil
	}
	err := <-l.saving
	if l.saving = nil; err == nil {
		l.tell("saved " + l.saveName)
	}
	return err
}

// quickLoad goes back to the last save. If a take is running it ends, and the next begins there.
func (l *live) quickLoad() error {
	l.complain(l.awaitSave())
	name := cmp.Or(l.saveName, l.flags.load)
	if name == "" {
		l.say("nothing to load: F5 saves")
		return nil
	}
	g, err := l.load(name)
	if err != nil {
		l.complain(err)
		return nil
	}
	recording := l.take != nil
	if err := l.stopRecording(); err != nil {
		return err
	}
	l.adopt(g)
	l.watch()
	l.tell("loaded " + name)
	if recording {
		l.startRecording()
	}
	return nil
}

func (l *live) load(name string) (*game.Game, error) {
	saved, err := readFile(name, save.Read)
	if err != nil {
		return nil, err
	}
	return l.resume(name, saved)
}

// takeSnapshot writes the present frame as a demo. It records a copy of the game, since a world
// takes one recorder at a time and a take may be running.
func (l *live) takeSnapshot() error {
	g, err := game.Load(l.level, l.game.Save())
	if err != nil {
		return err
	}
	shot := *l.session
	shot.adopt(g)
	t, err := shot.beginTake("")
	if err != nil {
		return err
	}
	_, err = g.Present()
	t.frames = 1
	l.say("wrote " + t.name)
	return cmp.Or(err, shot.endTake(t))
}

// addKeyframe adds the view to the session's camera path, at a walking pace from the one before.
func (l *live) addKeyframe() {
	const speed = 150
	key := camera.Key{Pose: l.game.View()}
	if n := len(l.keys.Keys); n > 0 {
		last := l.keys.Keys[n-1]
		distance := geom.V(key.Origin).Sub(geom.V(last.Origin)).Len()
		key.Time = last.Time + max(math.Round(float64(distance/speed)*4)/4, camera.DefaultGap)
	}
	l.keys.Keys = append(l.keys.Keys, key)
	if err := l.writeNumbered(&l.pathName, "path", ".json", l.keys.Write); err != nil {
		l.complain(err)
		return
	}
	l.tell(fmt.Sprintf("keyframe %d is in %s", len(l.keys.Keys), l.pathName))
}
