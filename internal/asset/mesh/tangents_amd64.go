package mesh

// Skinned meshes need their tangents anew in every frame, which in plain Go is a fifth of the
// front end's time. The assembly gives the same bits as the Go that other processors run.

func addFrames(vertices []Vertex, indexes []uint32) {
	// The assembly checks no bounds, so it stops at a bad index and leaves that to the Go.
	done := addFramesSSE(vertices, indexes)
	addFaces(vertices, indexes[done:], true)
}

func unitFrames(vertices []Vertex) { unitFramesSSE(vertices) }

//go:noescape
func addFramesSSE(vertices []Vertex, indexes []uint32) (done int)

//go:noescape
func unitFramesSSE(vertices []Vertex)
