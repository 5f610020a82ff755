// Timedemo plays id Tech 4 render demos through OpenGL: to benchmark a GPU, to
// watch them, to export pictures, sound and video, and to compare their
// pictures with golden ones.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
)

func main() { os.Exit(cli.Main(newRootCommand())) }

func newRootCommand() *cobra.Command {
	root := newBenchmarkCommand()
	root.AddCommand(newPlayCommand(), newCaptureCommand(), newCheckCommand(), newCompareCommand())
	return root
}
