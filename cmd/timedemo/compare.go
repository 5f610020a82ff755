package main

import (
	"errors"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/report"
)

func newCompareCommand() *cobra.Command {
	var limit slowdownLimit
	cmd := &cobra.Command{
		Use:   "compare OLD.json NEW.json",
		Short: "Tell whether two benchmark results really differ",
		Long: fmt.Sprintf(`Compare two files that timedemo --json wrote: the change in time a frame, its
significance, and where in the demo the time went. It takes %d runs a side to
tell a change from noise.`, bench.RunsNeeded),
		Example: `  timedemo demo1.demo --runs 6 --json old.json
  timedemo demo1.demo --runs 6 --json new.json
  timedemo compare old.json new.json --fail-slower 5`,
		Args:              twoResults,
		ValidArgsFunction: cobra.FixedCompletions([]string{"json"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) error {
			return compareResults(cmd, args[0], args[1], limit)
		},
	}
	cmd.Flags().Var(&limit, "fail-slower", "exit 1 if a frame takes significantly longer, by more than this")
	return cmd
}

func compareResults(cmd *cobra.Command, oldName, newName string, limit slowdownLimit) error {
	if oldName == cli.Stdio && newName == cli.Stdio {
		return cli.Usagef("only one result can come from standard input")
	}
	before, err := readResults(cmd, oldName)
	if err != nil {
		return err
	}
	after, err := readResults(cmd, newName)
	if err != nil {
		return err
	}
	pairs, unpaired := bench.Pair(before, after)
	if len(pairs) == 0 {
		return fmt.Errorf("%s and %s have no demo in common", oldName, newName)
	}
	if err := report.Comparisons(cmd.OutOrStdout(), pairs); err != nil {
		return err
	}

	for _, demo := range unpaired {
		cli.Warnf(cmd, "%s is in only one of the two files", demo)
	}
	slower := 0
	for _, c := range pairs {
		for _, warning := range c.Warnings {
			cli.Warnf(cmd, "%s: %s", c.New.Demo, warning)
		}
		switch {
		case !limit.set:
		case c.Verdict == bench.TooFewRuns:
			cli.Warnf(cmd, "%s: with so few runs, --fail-slower can never fail", c.New.Demo)
		case c.SlowerThan(limit.percent):
			cli.Notef(cmd, "%s is %.1f%% slower; the limit is %s", c.New.Demo, c.Change(), &limit)
			slower++
		}
	}
	if slower > 0 {
		return cli.Nof("")
	}
	return nil
}

func readResults(cmd *cobra.Command, name string) ([]bench.Result, error) {
	input := cmd.InOrStdin()
	if name != cli.Stdio {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // only read
		input = file
	}
	results, err := bench.Read(input)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return results, nil
}

// slowdownLimit is the value of --fail-slower.
type slowdownLimit struct {
	percent float64
	set     bool
}

func (l *slowdownLimit) Set(text string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
	if err != nil || percent < 0 || math.IsNaN(percent) || math.IsInf(percent, 0) {
		return errors.New("it takes a percentage of 0 or more, such as 5 or 2.5")
	}
	*l = slowdownLimit{percent, true}
	return nil
}

func (l *slowdownLimit) String() string {
	if !l.set {
		return ""
	}
	return fmt.Sprintf("%g%%", l.percent)
}

func (*slowdownLimit) Type() string { return "PERCENT" }
