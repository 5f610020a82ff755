package wire

// A Port is embedded in a public type, to give this module a side of it that
// stays out of the public surface.
type Port[T any] struct{ side T }

// NewPort returns a port that leads to side.
func NewPort[T any](side T) Port[T] { return Port[T]{side} }

func (p Port[T]) inside() T { return p.side }

// Inside returns what is behind the port of a public type.
func Inside[T any](public interface{ inside() T }) T { return public.inside() }
