package mesh

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/rdemo/rdemo/internal/geom"
)

func TestFastFramesEqualThePlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// Few distinct values, so that some triangles have no area in space or in the texture.
	value := func() float32 { return float32(random.IntN(5)) * 1.37 }
	fast := make([]Vertex, 200)
	for i := range fast {
		fast[i] = Vertex{Pos: geom.Vec3{X: value(), Y: value(), Z: value()}, ST: [2]float32{value(), value()}, Color: White}
	}
	indexes := make([]uint32, 900)
	for i := range indexes {
		indexes[i] = random.Uint32N(uint32(len(fast) - 1)) // the last vertex is unused
	}
	plain := slices.Clone(fast)

	addFrames(fast, indexes)
	addFaces(plain, indexes, true)
	if !slices.Equal(fast, plain) {
		t.Fatal("the sums differ")
	}
	unitFrames(fast)
	squareUp(plain, true)
	if !slices.Equal(fast, plain) {
		t.Fatal("the unit frames differ")
	}
}
