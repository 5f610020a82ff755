package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/report"
)

// maxRuns bounds --runs and --warmup.
const maxRuns = 10000

// benchmark is the root command.
type benchmark struct {
	demos        cli.DemoFlags
	screen       cli.ScreenFlags
	frames       framelist.List
	runs, warmup int
	renderer     string
	audio        bool
	reports      reports[[]bench.Result]
	profiles     profiles
}

func newBenchmarkCommand() *cobra.Command {
	var b benchmark
	cmd := &cobra.Command{
		Use:   "timedemo DEMO...",
		Short: "Play and time id Tech 4 render demos",
		Long: `Draw every frame of each demo once, as fast as possible, and print the frame rate.

DEMO is a path, with or without .demo, or a name under demos/ in a game folder.
With no --base, demo1.demo is the built-in demo. A report's FILE may be - for
standard output.`,
		Example: `  timedemo demo1.demo
  timedemo demo1 --base ~/doom3 --size 1920x1080 --warmup 1 --runs 5 --html result.html`,
		Args: someDemos,
		RunE: b.run,
	}
	b.demos.Add(cmd)
	b.screen.Add(cmd)
	cli.FramesFlag(cmd, &b.frames)
	flags := cmd.Flags()
	flags.IntVar(&b.runs, "runs", 1, "time each demo `N` times, and give the median")
	flags.IntVar(&b.warmup, "warmup", 0, "first play each demo `N` times without timing it")
	flags.BoolVar(&b.demos.Preload, "preload", false, "read the demo into memory before the clock starts")
	flags.StringVar(&b.renderer, "renderer", "gl", "draw with `NAME`: gl, or null for everything but OpenGL")
	flags.BoolVar(&b.audio, "audio", false, "mix the sound too, without playing it")
	b.reports.offer(cmd, "json", "write the results to `FILE` as JSON", report.JSON)
	b.reports.offer(cmd, "csv", "write each frame's times and counts to `FILE`", report.CSV)
	b.reports.offer(cmd, "html", "write a page with plots and the slowest frames to `FILE`", report.BenchHTML)
	b.reports.offer(cmd, "benchfmt", "write the runs to `FILE` in the format that benchstat reads", report.BenchFmt)
	b.profiles.add(cmd)
	return cmd
}

func (b *benchmark) checkFlags() error {
	switch {
	case b.runs < 1 || b.runs > maxRuns:
		return cli.Usagef("--runs takes a number from 1 to %d", maxRuns)
	case b.warmup < 0 || b.warmup > maxRuns:
		return cli.Usagef("--warmup takes a number from 0 to %d", maxRuns)
	case b.renderer != "gl" && b.renderer != bench.RendererNull:
		return cli.Usagef("--renderer is gl or null, not %q", b.renderer)
	}
	return nil
}

func (b *benchmark) run(cmd *cobra.Command, names []string) error {
	if err := b.checkFlags(); err != nil {
		return err
	}
	// The reports are opened first, so that a bad name does not cost a whole run.
	summaries, err := b.reports.open(cmd)
	defer b.reports.discard()
	if err != nil {
		return err
	}
	stopProfiles, err := b.profiles.start(cmd)
	if err != nil {
		return err
	}

	ctx := cli.Interruptible(cmd)
	var results []bench.Result
	var failures []error
	for _, name := range names {
		result, err := b.time(ctx, cmd, name)
		if result != nil {
			results = append(results, *result)
			for _, warning := range result.Warnings {
				cli.Warnf(cmd, "%s", warning)
			}
			err = errors.Join(err, report.Summary(summaries, *result))
		}
		if err != nil {
			failures = append(failures, err)
		}
		if errors.Is(err, context.Canceled) {
			break
		}
	}
	if len(failures) > 0 && len(names) > 1 {
		failures = append(failures, fmt.Errorf("timed %d of %d demos", len(results), len(names)))
	}
	if len(results) > 0 { // with none, any old reports are left alone
		failures = append(failures, b.reports.write(results))
	}
	return errors.Join(append(failures, stopProfiles())...)
}
