package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/golden"
	"github.com/rdemo/rdemo/internal/imagediff"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/report"
)

// check is the check command.
type check struct {
	demos   cli.DemoFlags
	screen  cli.ScreenFlags
	folder  string
	update  bool
	shard   shard
	checker golden.Checker
	reports reports[golden.Report]
	outcome golden.Report
}

func newCheckCommand() *cobra.Command {
	var c check
	cmd := &cobra.Command{
		Use:   "check DEMO... --golden DIR",
		Short: "Compare a demo's frames with golden pictures",
		Long: `Compare frames of each demo with DIR/NAME/00042.png, NAME being the demo's file
name less .demo. The goldens that are there give the frames and the size.

The exit code is 1 if a picture differs or a golden is missing, and 3 if a demo
could not be played. A report's FILE may be - for standard output.`,
		Example: `  timedemo check demo1.demo --golden golden --update
  timedemo check demo1.demo --golden golden --html report.html --junit report.xml`,
		Args: someDemos,
		RunE: c.run,
	}
	c.demos.Add(cmd)
	c.screen.Add(cmd)
	cli.FramesFlag(cmd, &c.checker.Frames)
	flags := cmd.Flags()
	flags.Var((*cli.Path)(&c.folder), "golden", "the folder `DIR` that holds a folder of goldens for each demo")
	flags.BoolVar(&c.update, "update", false, fmt.Sprintf("write the goldens: %d evenly spread, or those of --frames", golden.SpreadCount))
	flags.Float64Var(&c.checker.Tolerance, "tolerance", imagediff.DefaultTolerance,
		"allow a FLIP error of `X`, from 0 to 1, in the worst region, and its square in the mean")
	flags.BoolVar(&c.checker.Exact, "exact", false, "allow no pixel to differ")
	flags.Var(&c.shard, "shard", "take only part I of N of the demos, counted from 1")
	c.reports.offer(cmd, "html", "write a page that shows the failures to `FILE`", report.CheckHTML)
	c.reports.offer(cmd, "junit", "write the results to `FILE` as JUnit XML", report.JUnit)
	c.reports.offer(cmd, "json", "write the results to `FILE` as JSON", report.CheckJSON)
	_ = cmd.MarkFlagDirname("golden") // fails only for a flag that does not exist
	return cmd
}

func (c *check) checkFlags(cmd *cobra.Command) error {
	switch inRange := c.checker.Tolerance >= 0 && c.checker.Tolerance <= 1; {
	case c.folder == "":
		return cli.Usagef("name the folder of golden frames with --golden DIR")
	case !inRange:
		return cli.Usagef("--tolerance takes a number from 0 to 1")
	case c.checker.Exact && cmd.Flags().Changed("tolerance"):
		return cli.Usagef("--exact leaves no room for a --tolerance; give one or the other")
	}
	return nil
}

func (c *check) run(cmd *cobra.Command, args []string) error {
	if err := c.checkFlags(cmd); err != nil {
		return err
	}
	args, err := c.shard.take(args)
	if err != nil {
		return err
	}
	summaries, err := c.reports.open(cmd)
	defer c.reports.discard()
	if err != nil {
		return err
	}
	if c.checker.Exact || c.checker.Tolerance == 0 {
		c.checker.Criteria = golden.Criteria{Exact: true}
	}
	c.checker.Size, c.checker.ForceSize = c.screen.Size.Point(), cmd.Flags().Changed("size")
	c.checker.KeepPictures = c.reports.wanted("html")
	c.outcome.Criteria = c.checker.Criteria

	ctx := cli.Interruptible(cmd)
	var problems []error
	for _, arg := range args {
		start := time.Now()
		d := c.one(ctx, cmd, arg)
		if err := ctx.Err(); err != nil {
			return err
		}
		d.Seconds = time.Since(start).Seconds()
		c.outcome.Demos = append(c.outcome.Demos, d)
		for _, warning := range d.Warnings {
			cli.Warnf(cmd, "%s", warning)
		}
		// A fault of the machine's is the same for every demo, and is told once.
		told := func(err error) bool { return err.Error() == d.Problem }
		if d.Status == golden.Errored && !slices.ContainsFunc(problems, told) {
			problems = append(problems, errors.New(d.Problem))
		}
		if err := report.CheckDemo(summaries, d); err != nil {
			return err
		}
	}
	problems = append(problems, report.CheckTotal(summaries, c.outcome), c.reports.write(c.outcome))
	if err := errors.Join(problems...); err != nil || c.outcome.Status() != golden.Failed {
		return err
	}
	return cli.Nof("")
}

// one checks or updates one demo. Whatever goes wrong is in the outcome.
func (c *check) one(ctx context.Context, cmd *cobra.Command, arg string) golden.Demo {
	d := golden.Demo{Name: demoName(arg)}
	demo, err := c.demos.Open(cmd, arg)
	if err != nil {
		d.Abandon(err)
		return d
	}
	defer demo.Close()
	frames, err := c.admit(demo)
	if err != nil {
		d.Abandon(err)
		return d
	}

	source := golden.Source{Name: demo.Name, Frames: frames}
	source.Draw = func(size image.Point, list []int, each func(int, *image.RGBA) error) error {
		return c.draw(ctx, cmd, demo, size, list, each)
	}
	folder := golden.Folder(filepath.Join(c.folder, demo.Name))
	if c.update {
		d = c.checker.Update(source, folder, func(path string, write func(io.Writer) error) error {
			if err := c.demos.Refusal(demo); err != nil {
				return err
			}
			return cli.WriteInFolder(cmd, path, true, write)
		})
	} else {
		d = c.checker.Check(source, folder)
	}
	if err := c.demos.Finish(cmd, demo); err != nil && d.Status != golden.Errored {
		d.Abandon(err)
	}
	return d
}

// admit returns a demo's length, if the demo is fit to be checked. Damage must
// not pass for an early end, past which --update would remove the goldens.
func (c *check) admit(demo *playback.Demo) (frames int, err error) {
	if demo.Name == "." || !filepath.IsLocal(demo.Name) {
		return 0, fmt.Errorf("%s: %q cannot name a folder of goldens; rename the demo", demo.Path, demo.Name)
	}
	if err := cmp.Or(demo.CheckEnd(c.checker.Frames), c.demos.Refusal(demo)); err != nil {
		return 0, err
	}
	return demo.Count()
}

// draw is a [golden.Source]'s Draw. Each call has a screen of its own, so that
// no demo's picture depends on those checked before it.
func (c *check) draw(ctx context.Context, cmd *cobra.Command, demo *playback.Demo, size image.Point, frames []int, each func(int, *image.RGBA) error) error {
	c.screen.Size = cli.Size{Width: size.X, Height: size.Y}
	screen, err := c.screen.OpenOffscreen()
	if err != nil {
		return err
	}
	defer screen.Close()
	c.outcome.GPU = cmp.Or(c.outcome.GPU, screen.Driver().Renderer)
	loop := playback.NewLoop(demo, demo.Library, screen)
	defer loop.Close()
	bar := cli.NewProgress(cmd, demo.Name, int64(len(frames)))
	defer bar.Close()

	done := 0
	err = loop.Pictures(ctx, framelist.Of(frames...), 1, func(frame int, picture *image.RGBA) error {
		done++
		bar.Set(int64(done))
		return each(frame, picture)
	})
	if err == nil && done < len(frames) {
		err = fmt.Errorf("%s: the demo ended before frame %d", demo.Path, frames[done])
	}
	return err
}
