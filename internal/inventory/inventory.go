// Package inventory works out which game data a demo's commands use.
package inventory

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rdemo/rdemo/internal/asset"
	"github.com/rdemo/rdemo/internal/asset/pack"
	"github.com/rdemo/rdemo/internal/wire"
)

// maxNames bounds what an inventory keeps; it is four times a classic demo's limit.
const maxNames = 4 * wire.MaxNames

// An Inventory gathers the names of the assets that commands refer to.
type Inventory struct {
	codec wire.Codec
	seen  map[entry]bool
	names [wire.Sample + 1][]string
}

type entry struct {
	asset wire.Asset
	name  string
}

// New returns an empty inventory.
func New() *Inventory {
	v := &Inventory{seen: make(map[entry]bool)}
	v.codec.OnName = func(asset wire.Asset, name string) {
		if key := (entry{asset, name}); !v.seen[key] && len(v.seen) <= maxNames {
			v.seen[key] = true
			v.names[asset] = append(v.names[asset], name)
		}
	}
	return v
}

// Add takes the names in a command that has been read or checked already.
func (v *Inventory) Add(cmd wire.Command) { _ = v.codec.Check(cmd) }

// Maps returns the names of the maps, in order of first use.
func (v *Inventory) Maps() []string { return v.names[wire.Map] }

// Collect follows the names through a library, to all that they depend on. It
// fails if there were too many to keep.
func (v *Inventory) Collect(lib *asset.Library) (*pack.Set, error) {
	if len(v.seen) > maxNames {
		return nil, fmt.Errorf("the demo names more assets than the limit of %d", maxNames)
	}
	defined := make(map[string]bool)
	for _, name := range v.names[wire.DefinedModel] {
		defined[strings.ToLower(name)] = true
	}
	models := slices.DeleteFunc(slices.Clone(v.names[wire.Model]), func(name string) bool { return defined[strings.ToLower(name)] })
	return pack.Collect(lib, pack.Names{
		Maps: v.Maps(), Models: models, Materials: v.names[wire.Material],
		Skins: v.names[wire.Skin], Sounds: v.names[wire.SoundShader], Samples: v.names[wire.Sample],
	}), nil
}
