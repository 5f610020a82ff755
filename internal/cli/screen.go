package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/playback"
	"github.com/rdemo/rdemo/internal/safetext"
)

// ScreenFlags are the flags of a command that draws.
type ScreenFlags struct {
	Size             Size
	Headless         bool
	MSAA, Anisotropy int

	gpu             int
	requireHardware bool
}

var errListGPUs = errors.New("--gpu list")

// Add adds --size, --headless, --gpu, --require-hardware, --msaa and
// --anisotropy to a command.
func (f *ScreenFlags) Add(cmd *cobra.Command) {
	f.gpu = display.AnyGPU
	SizeFlag(cmd, &f.Size)
	flags := cmd.Flags()
	flags.BoolVar(&f.Headless, "headless", false, "open no window")
	flags.Func("gpu", "draw without a window on device `N`; --gpu list shows them", f.setGPU)
	flags.BoolVar(&f.requireHardware, "require-hardware", false, "fail rather than use a software rasteriser")
	flags.Func("msaa", "multisample with `N` samples a pixel", qualityLevel(&f.MSAA, 32))
	flags.Func("anisotropy", "filter textures with `N` times anisotropy", qualityLevel(&f.Anisotropy, 16))
	// Like --help, --gpu list needs none of the command's arguments.
	cmd.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if errors.Is(err, errListGPUs) {
			return listGPUs(cmd)
		}
		return err
	})
}

func (f *ScreenFlags) setGPU(text string) error {
	if text == "list" {
		return errListGPUs
	}
	n, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return errors.New(`it takes a device's number, or "list"`)
	}
	f.gpu = int(n)
	return nil
}

// qualityLevel reads a power of two. A level of 1 is off, like 0.
func qualityLevel(level *int, most int) func(string) error {
	return func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 || n > most || n&(n-1) != 0 {
			return fmt.Errorf("it takes 0 for off, or a power of two up to %d", most)
		}
		*level = n &^ 1
		return nil
	}
}

func listGPUs(cmd *cobra.Command) error {
	devices, err := display.Devices()
	if err != nil {
		return &exitError{ExitFailed, err}
	}
	for n, device := range devices {
		text := device.Driver.Renderer + ", OpenGL " + device.Driver.Version
		if device.Err != nil {
			text = "not usable: " + device.Err.Error()
		} else if device.Driver.Software() {
			text += " (software)"
		}
		fmt.Fprintf(cmd.OutOrStdout(), "%d: %s\n", n, safetext.Line(text))
	}
	return nil
}

// OpenWindow opens a screen for a person to watch, with vsync. Its errors
// include display.ErrNoDisplay.
func (f *ScreenFlags) OpenWindow(title string) (*playback.Screen, error) {
	if f.gpu != display.AnyGPU {
		return nil, Usagef("--gpu chooses a device only without a window; a window is drawn by the display's own")
	}
	return f.screen(f.window(title, true))
}

// OpenOffscreen opens a screen for pictures that nobody watches. It has a
// window only if no driver works without one, and the flags allow it.
func (f *ScreenFlags) OpenOffscreen() (*playback.Screen, error) {
	context, err := display.OpenHeadless(f.gpu)
	if err != nil && !f.Headless && f.gpu == display.AnyGPU {
		if window, windowErr := f.window("timedemo", false); windowErr == nil {
			return f.screen(window, nil)
		}
	}
	return f.screen(context, err)
}

// OpenFastest opens a screen without vsync: in a window, unless the flags say
// otherwise or there is no display. In that case it says so and sets Headless.
func (f *ScreenFlags) OpenFastest(cmd *cobra.Command, title string) (*playback.Screen, error) {
	if !f.Headless && f.gpu == display.AnyGPU {
		window, err := f.window(title, false)
		if !errors.Is(err, display.ErrNoDisplay) {
			return f.screen(window, err)
		}
		Notef(cmd, "there is no display, so drawing headless")
	}
	f.Headless = true
	return f.OpenOffscreen()
}

func (f *ScreenFlags) window(title string, vsync bool) (display.Window, error) {
	return display.OpenWindow(display.WindowOptions{Title: safetext.Line(title), Width: f.Size.Width, Height: f.Size.Height, VSync: vsync})
}

// screen makes a screen of the results of opening a context.
func (f *ScreenFlags) screen(context display.Context, err error) (*playback.Screen, error) {
	if err != nil {
		return nil, err
	}
	if driver := context.Driver(); f.requireHardware && driver.Software() {
		context.Close()
		return nil, fmt.Errorf("%s is a software rasteriser (refused by --require-hardware)", driver.Renderer)
	}
	return playback.NewScreen(context, playback.ScreenOptions{Size: f.Size.Point(), MSAA: f.MSAA, Anisotropy: f.Anisotropy})
}
