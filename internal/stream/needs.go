package stream

import (
	"slices"
	"strings"

	"github.com/rdemo/rdemo/internal/wire"
)

// maxNeeds bounds the names that [Needs] keeps.
const maxNeeds = 1 << 18

// Needs gathers the names of the assets that commands refer to.
type Needs struct {
	codec wire.Codec
	seen  map[need]bool
	names [wire.Sample + 1][]string
}

type need struct {
	asset wire.Asset
	name  string
}

// NewNeeds returns an empty collection.
func NewNeeds() *Needs {
	n := &Needs{seen: make(map[need]bool)}
	n.codec.OnName = func(asset wire.Asset, name string) {
		if key := (need{asset, name}); !n.seen[key] && len(n.seen) < maxNeeds {
			n.seen[key] = true
			n.names[asset] = append(n.names[asset], name)
		}
	}
	return n
}

// Add takes the names in a valid command.
func (n *Needs) Add(cmd wire.Command) { _ = n.codec.Check(cmd) }

// Names returns those of one kind, in order of first use. The models leave out
// those that the demo defines.
func (n *Needs) Names(asset wire.Asset) []string {
	names := slices.Clone(n.names[asset])
	if asset != wire.Model {
		return names
	}
	defined := make(map[string]bool)
	for _, name := range n.names[wire.DefinedModel] {
		defined[strings.ToLower(name)] = true
	}
	return slices.DeleteFunc(names, func(name string) bool { return defined[strings.ToLower(name)] })
}
