package renderworld_test

import (
	"fmt"
	"log"
	"time"

	"github.com/rdemo/rdemo/renderworld"
)

func Example() {
	world := renderworld.New()
	world.LoadMap(renderworld.Map{Name: "maps/hall"}, 3) // its areas take handles 0 to 2
	crate := world.AddEntity(&renderworld.Entity{Model: "models/crate.lwo", Axis: renderworld.Identity()})
	world.RenderView(&renderworld.View{
		Width: renderworld.ScreenWidth, Height: renderworld.ScreenHeight,
		FovX: 90, FovY: 74, Axis: renderworld.Identity(),
	})
	frame, err := world.EndFrame(time.Second / 50)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(crate, world.Entity(crate).Model)
	fmt.Println(frame.Index, frame.Duration, frame.Steps[0].View.FovX)
	// Output:
	// 3 models/crate.lwo
	// 0 20ms 90
}
