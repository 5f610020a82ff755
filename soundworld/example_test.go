package soundworld_test

import (
	"fmt"
	"log"
	"time"

	"github.com/rdemo/rdemo/soundworld"
)

func Example() {
	world := soundworld.New()
	fan := world.AddEmitter()
	world.UpdateEmitter(fan, [3]float32{100, 0, 0}, 0, soundworld.Parms{Volume: -6})
	world.Start(fan, 1, "sound/fan.wav", 0, soundworld.Looping)
	if err := world.EndFrame(time.Second); err != nil {
		log.Fatal(err)
	}
	world.Fade(fan, 1, -60, 2*time.Second)

	start, fade := world.Emitter(fan).Log[0], world.Emitter(fan).Log[1]
	fmt.Println(start.Shader, "starts at sample", start.Time, "at", start.Parms.Volume, "dB")
	fmt.Println("and fades from sample", fade.Time)
	// Output:
	// sound/fan.wav starts at sample 0 at -6 dB
	// and fades from sample 44100
}
