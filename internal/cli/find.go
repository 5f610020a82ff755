package cli

import (
	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/locate"
)

// FindDemo is locate.Find, with a line on stderr if the demo is the built-in one.
func FindDemo(cmd *cobra.Command, name string, bases []string) (*locate.Demo, error) {
	file, err := locate.Find(name, bases)
	if err == nil && file.Builtin {
		Notef(cmd, "using the built-in %s; for your game's own, pass --base DIR", file.Path)
	}
	return file, err
}
