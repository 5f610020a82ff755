// Package cli is what the timedemo and demorec commands share: exit codes,
// common flags, messages, progress bars and output files.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/guard"
)

// Main runs a command on the process's arguments and returns its exit code.
func Main(root *cobra.Command) int {
	stop := watchSignals(root)
	defer stop()
	return Run(root, os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs a command, prints its error as one line, and returns its exit code.
// An error from before the command's RunE is wrong usage. A failed write to
// stdout fails the command even if the command took no notice.
func Run(root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	out := &checkedWriter{w: stdout}
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(out)
	root.SetErr(stderr)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = Version()
	root.SetVersionTemplate("{{.Name}} {{.Version}}\n")
	started := false
	noteStart(root, &started)

	cmd, err := execute(root)
	_, hasCode := errors.AsType[*exitError](err)
	switch {
	case out.err != nil:
		err = out.err
	case err != nil && !started && !hasCode && !errors.Is(err, guard.ErrInternal):
		err = &exitError{ExitUsage, err}
	}
	if err == nil {
		return ExitOK
	}
	Report(root, err)
	code := ExitCode(err)
	if code == ExitUsage && cmd != nil {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
	}
	return code
}

func execute(root *cobra.Command) (cmd *cobra.Command, err error) {
	defer guard.Recover(&err)
	return root.ExecuteC()
}

// noteStart makes every command of the tree set *started when its work begins.
func noteStart(cmd *cobra.Command, started *bool) {
	if run := cmd.RunE; run != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			*started = true
			return run(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		noteStart(sub, started)
	}
}

// Report prints an error, for a command that carries on after it.
func Report(cmd *cobra.Command, err error) {
	text := err.Error()
	if errors.Is(err, context.Canceled) {
		text = strings.ReplaceAll(text, context.Canceled.Error(), "interrupted")
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, "\n"); line != "" {
			Notef(cmd, "%s", strings.ReplaceAll(line, "\t", "  "))
		}
	}
}

// checkedWriter is stdout. It remembers its first failure.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.w.Write(p)
	if err != nil {
		c.err = WriteError("standard output", err)
	}
	return n, c.err
}
