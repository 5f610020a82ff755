package replay_test

import (
	"bytes"
	"fmt"
	"log"
	"time"

	"github.com/rdemo/rdemo/renderworld"
	"github.com/rdemo/rdemo/replay"
)

// A tracker is a renderer that only follows entity 0.
type tracker struct{}

func (tracker) Render(w *renderworld.World, f *replay.Frame) error {
	fmt.Println("frame", f.Index, "at", f.Time, w.Entity(0).Origin)
	return nil
}

// This records three frames and plays them to a renderer of its own.
func Example() {
	var demo bytes.Buffer
	world := renderworld.New()
	recorder, err := replay.NewRecorder(&demo, world, nil, replay.RecordOptions{})
	if err != nil {
		log.Fatal(err)
	}
	for x := range 3 {
		world.UpdateEntity(0, &renderworld.Entity{Model: "models/crate.lwo", Origin: [3]float32{float32(x)}, Axis: renderworld.Identity()})
		if _, err := world.EndFrame(20 * time.Millisecond); err != nil {
			log.Fatal(err)
		}
	}
	if err := recorder.Close(); err != nil {
		log.Fatal(err)
	}

	player, err := replay.NewPlayer("crate.demo", bytes.NewReader(demo.Bytes()), int64(demo.Len()), replay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := player.Play(tracker{}, nil); err != nil {
		log.Fatal(err)
	}
	// Output:
	// frame 0 at 0s [0 0 0]
	// frame 1 at 20ms [1 0 0]
	// frame 2 at 40ms [2 0 0]
}

func ExamplePlayer_SeekTime() {
	player, err := replay.Open("../testdata/demos/s07_portals.demo", replay.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := player.SeekTime(1500 * time.Millisecond); err != nil {
		log.Fatal(err)
	}
	frame, err := player.Next()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(frame.Index, player.RenderWorld().Map().Name, player.Close())
	// Output: 45 maps/s07_portals <nil>
}
