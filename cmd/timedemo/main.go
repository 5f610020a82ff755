// Timedemo plays id Tech 4 render demos through OpenGL: to benchmark a GPU, to
// watch them, to export pictures, sound and video, and to compare their
// pictures with golden ones.
package main

import (
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
)

// gcPercent keeps the heap close to what is in use. Collecting that often costs little, since
// assets hold few pointers and a frame allocates nothing.
const gcPercent = 25

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	os.Exit(cli.Main(newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := newBenchmarkCommand()
	root.AddCommand(newPlayCommand(), newCaptureCommand(), newCheckCommand(), newCompareCommand())
	return root
}
