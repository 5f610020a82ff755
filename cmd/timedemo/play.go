package main

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/framelist"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/safetext"
	"github.com/rdemo/rdemo/internal/speaker"
	"github.com/rdemo/rdemo/internal/viewer"
)

// play is one run of the play command.
type play struct {
	demos       cli.DemoFlags
	screen      cli.ScreenFlags
	frames      framelist.List
	fullScreen  bool
	screenshots string
	options     viewer.Options

	cmd  *cobra.Command
	demo *playback.Demo
}

const captureHint = "`timedemo capture DEMO -o OUT` writes a video, pictures or sound without one"

func newPlayCommand() *cobra.Command {
	var keys strings.Builder
	for _, row := range viewer.Keys {
		fmt.Fprintf(&keys, "\n  %-17s%s", row[0], row[1])
	}
	p := play{screenshots: "."}
	p.cmd = &cobra.Command{
		Use:   "play DEMO",
		Short: "Watch a demo in real time, with sound",
		Long: `Watch a demo in real time, with sound. The window closes at the end, unless you
have used a control or the demo has only one frame.
` + keys.String(),
		Example: `  timedemo play demo1.demo
  timedemo play demo1.demo --size 1280x720 --frames 300-450 --loop`,
		Args: oneDemo,
		RunE: func(_ *cobra.Command, args []string) error { return p.run(args[0]) },
	}
	p.demos.Add(p.cmd)
	p.screen.Add(p.cmd)
	cli.FramesFlag(p.cmd, &p.frames)
	flags := p.cmd.Flags()
	flags.Lookup("frames").Usage = "play only the frames `A-B`, counted from 0; also A- and A"
	flags.Lookup("headless").Hidden = true
	flags.Lookup("gpu").Hidden = true
	flags.BoolVar(&p.options.Paused, "paused", false, "start paused")
	flags.BoolVar(&p.options.Loop, "loop", false, "start again at the end")
	flags.BoolVar(&p.options.Muted, "mute", false, "start with the sound off")
	flags.BoolVar(&p.options.Stay, "stay", false, "keep the window open at the end")
	flags.BoolVar(&p.fullScreen, "fullscreen", false, "start in full screen")
	flags.Var((*cli.Path)(&p.screenshots), "screenshots", "save screenshots in `DIR`")
	return p.cmd
}

func (p *play) run(name string) (err error) {
	if p.screen.Headless {
		return cli.Usagef("play needs a window; %s", captureHint)
	}
	first, last, ok := p.frames.Range()
	if !ok {
		return cli.Usagef("play takes one range of frames, such as --frames 100-200")
	}
	if p.demo, err = p.demos.Open(p.cmd, name); err != nil {
		return err
	}
	defer p.demo.Close()
	screen, err := p.screen.OpenWindow(p.demo.Name)
	if errors.Is(err, display.ErrNoDisplay) {
		return fmt.Errorf("%w; %s", err, captureHint)
	}
	if err != nil {
		return err
	}
	defer screen.Close()

	o := &p.options
	if o.Frames, o.Length, err = p.demo.Length(); err != nil {
		return err
	}
	if o.First, o.Last = first, last; last < 0 || last >= o.Frames {
		o.Last = o.Frames - 1
	}
	// Damage ends the frames early. Those before it are played, and then it is reported.
	damage := p.demo.CheckEnd(p.frames)
	if first >= o.Frames {
		return cmp.Or(damage, checkAllPlayed(p.demo, framelist.Of(first), 0))
	}
	if err := cmp.Or(p.watch(screen), damage); err != nil {
		return err
	}
	return p.demos.Finish(p.cmd, p.demo)
}

func (p *play) watch(screen *playback.Screen) error {
	o := &p.options
	o.Name, o.Picture, o.Library, o.Screenshot = safetext.Line(p.demo.Name), p.demo, p.demo.Library, p.saveScreenshot
	if out, err := speaker.Open(); err != nil {
		cli.Notef(p.cmd, "%v, so playing without sound", err)
	} else {
		defer func() { _ = out.Close() }() // nothing is left to lose
		sound, err := p.demo.Reopen()
		if err != nil {
			return err
		}
		defer sound.Close()
		o.Sound, o.Speaker = sound, out.Queue
	}
	if p.fullScreen {
		screen.Window().ToggleFullScreen()
	}
	return viewer.Play(screen, *o)
}

// saveScreenshot names the file after the demo and the frame, and numbers it if that name is taken.
func (p *play) saveScreenshot(frame int, picture image.Image) (string, error) {
	stem := filepath.Join(p.screenshots, fmt.Sprintf("%s_%05d", p.demo.Name, frame))
	name := stem + ".png"
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			break
		}
		name = fmt.Sprintf("%s_%d.png", stem, n)
	}
	if err := cli.WriteInFolder(p.cmd, name, false, func(w io.Writer) error { return png.Encode(w, picture) }); err != nil {
		cli.Report(p.cmd, err)
		return "", err
	}
	fmt.Fprintln(p.cmd.OutOrStdout(), "saved", safetext.Line(name))
	return filepath.Base(name), nil
}
