package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/game/save"
)

// CreateReport is Create for a file that each run makes anew. It replaces an
// old one without being forced, but not a demo or a save: in "--json a.demo"
// the report's name has been left out.
func CreateReport(cmd *cobra.Command, name string, force bool) (*Output, error) {
	return Create(cmd, name, force || !irreplaceable(name))
}

func irreplaceable(name string) bool {
	if strings.EqualFold(filepath.Ext(name), ".demo") {
		return true
	}
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer func() { _ = file.Close() }() // only read
	head, _ := io.ReadAll(io.LimitReader(file, 32))
	// Every engine's magic ends in RDEMO.
	return save.Is(head) || strings.Contains(string(head), "RDEMO")
}
