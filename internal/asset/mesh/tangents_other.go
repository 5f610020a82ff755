//go:build !amd64

package mesh

func addFrames(vertices []Vertex, indexes []uint32) { addFaces(vertices, indexes, true) }

func unitFrames(vertices []Vertex) { squareUp(vertices, true) }
