package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/safetext"
	"github.com/rdemo/rdemo/internal/video"
)

// capture is one run of the capture command.
type capture struct {
	demos  cli.DemoFlags
	screen cli.ScreenFlags
	frames framelist.List
	output string
	force  bool

	cmd  *cobra.Command
	demo *playback.Demo
}

// exporter writes one kind of output, and returns the number of frames in it.
type exporter func(context.Context) (int, error)

func newCaptureCommand() *cobra.Command {
	var c capture
	c.cmd = &cobra.Command{
		Use:   "capture DEMO -o OUT",
		Short: "Export a demo as pictures, sound or video",
		Long: `Export a demo. The name of the output says as what:

  DIR/                 a picture of each frame, such as DIR/00042.png
  .png                 a picture of one frame
  .wav                 the sound, which needs no OpenGL
  .mp4, .webm, .gif    a video, which needs ffmpeg`,
		Example: `  timedemo capture demo1.demo -o tour.mp4 --size 1280x720
  timedemo capture demo1.demo -o shots/ --frames 0-600/50`,
		Args: oneDemo,
		RunE: func(_ *cobra.Command, args []string) error { return c.run(args[0]) },
	}
	c.demos.Add(c.cmd)
	c.screen.Add(c.cmd)
	cli.FramesFlag(c.cmd, &c.frames)
	cli.ForceFlag(c.cmd, &c.force)
	c.cmd.Flags().VarP((*cli.Path)(&c.output), "output", "o", "the folder or file `OUT` to write")
	return c.cmd
}

func (c *capture) run(name string) error {
	export, err := c.exporter()
	if err != nil {
		return err
	}
	if c.demo, err = c.demos.Open(c.cmd, name); err != nil {
		return err
	}
	defer c.demo.Close()
	count, err := export(cli.Interruptible(c.cmd))
	if err != nil {
		return err
	}
	fmt.Fprintf(c.cmd.OutOrStdout(), "%s written to %s\n", cli.Plural(count, "frame"), safetext.Line(c.output))
	return nil
}

func (c *capture) exporter() (exporter, error) {
	const kinds = "a folder (DIR/), or a .png, .wav, .mp4, .webm or .gif file"
	if c.output == "" || c.output == cli.Stdio {
		return nil, cli.Usagef("-o must name %s", kinds)
	}
	if info, err := os.Stat(c.output); err == nil && info.IsDir() || os.IsPathSeparator(c.output[len(c.output)-1]) {
		return c.toFolder, nil
	}
	switch ext := strings.ToLower(filepath.Ext(c.output)); ext {
	case "":
		return c.toFolder, nil
	case ".png":
		return c.toFile(c.writePicture), c.chooseOneFrame()
	case ".wav":
		return c.toFile(c.writeWAV), nil
	case ".mp4", ".webm", ".gif":
		return c.toFile(func(ctx context.Context, out *cli.Output) (int, error) {
			return c.writeVideo(ctx, out, video.Format(ext[1:]))
		}), nil
	default:
		return nil, cli.Usagef("cannot write a %s file: -o must name %s", ext, kinds)
	}
}

// toFile returns an exporter that keeps what write wrote only if all went well.
func (c *capture) toFile(write func(context.Context, *cli.Output) (int, error)) exporter {
	return func(ctx context.Context) (int, error) {
		out, err := cli.Create(c.cmd, c.output, c.force)
		if err != nil {
			return 0, err
		}
		defer out.Discard()
		count, err := write(ctx, out)
		if err == nil {
			err = c.demos.Finish(c.cmd, c.demo)
		}
		if err == nil {
			err = out.Commit()
		}
		return count, err
	}
}

// checkCount fails unless a pass that yielded count frames found all that were
// asked for, and at least one.
func (c *capture) checkCount(count int) error {
	frames := c.frames
	if frames.All() {
		frames = framelist.Of(0)
		count = min(count, 1)
	}
	return checkAllPlayed(c.demo, frames, count)
}
