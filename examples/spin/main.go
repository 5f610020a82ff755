// Spin records a lit, turning mesh into spin.demo, which timedemo plays.
package main

import (
	"embed"
	"errors"
	"log"
	"math"
	"os"
	"time"

	rw "github.com/rdemo/rdemo/renderworld"
	"github.com/rdemo/rdemo/replay"
)

//go:embed materials
var assets embed.FS

func main() {
	file, err := os.Create("spin.demo")
	check(err)
	world := rw.New()
	recorder, err := replay.NewRecorder(file, world, nil, replay.RecordOptions{Assets: assets})
	check(err)

	gem := rw.Surface{Material: "spin/copper"}
	for face := range 8 {
		x, y, z := float32(face&1*2-1), float32(face&2-1), float32(face&4/2-1)
		for _, corner := range [][3]float32{{45 * x, 0, 0}, {0, 45 * y, 0}, {0, 0, 45 * z}} {
			gem.Vertices = append(gem.Vertices, rw.Vertex{Position: corner, TexCoord: [2]float32(corner[:2]), Normal: [3]float32{x * 0.577, y * 0.577, z * 0.577}})
		}
		first, turn := int32(3*face), int32(x*y*z+1)/2 // clockwise, seen from outside
		gem.Indexes = append(gem.Indexes, first, first+1+turn, first+2-turn)
	}
	world.DefineModel(&rw.Model{Name: "gem", Surfaces: []rw.Surface{gem}})
	world.AddLight(&rw.Light{Point: true, Origin: [3]float32{-170, 20, 30}, Axis: rw.Identity(), Radius: [3]float32{500, 500, 500}, Parms: [12]float32{1, 1, 1}})

	for frame := range 180 {
		sin, cos := math.Sincos(float64(frame) * math.Pi / 90)
		world.UpdateEntity(0, &rw.Entity{Model: "gem", Axis: [3][3]float32{{float32(cos), float32(sin), 0}, {float32(-sin), float32(cos), 0}, {0, 0, 1}}})
		world.RenderView(&rw.View{Width: rw.ScreenWidth, Height: rw.ScreenHeight, FovX: 60, FovY: 47, Origin: [3]float32{-150, 0, 0}, Axis: rw.Identity()})
		_, err := world.EndFrame(time.Second / 60)
		check(err)
	}
	check(errors.Join(recorder.Close(), file.Close()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
