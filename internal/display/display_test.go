//go:build cgo

package display_test

import (
	"errors"
	"image"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rdemo/rdemo/internal/display"
	"github.com/rdemo/rdemo/internal/display/displaytest"
)

func TestEachListedDeviceOpensByItsNumber(t *testing.T) {
	devices, err := display.Devices()
	if err != nil {
		t.Fatal(err)
	}
	usable := 0
	for gpu, device := range devices {
		if device.Err != nil {
			continue
		}
		usable++
		context, err := display.OpenHeadless(gpu)
		if err != nil {
			t.Fatal(err)
		}
		if got := context.Driver(); got != device.Driver || got.Renderer == "" {
			t.Errorf("GPU %d is %+v, but was listed as %+v", gpu, got, device.Driver)
		}
		context.Close()
	}
	if usable == 0 {
		t.Errorf("no usable device in %+v", devices)
	}
	if _, err := display.OpenHeadless(len(devices)); err == nil || !strings.Contains(err.Error(), "--gpu list") {
		t.Errorf("a device past the last gave %v", err)
	}
}

func TestSoftware(t *testing.T) {
	for name, want := range map[string]bool{
		"llvmpipe (LLVM 15.0.6, 256 bits)":      true,
		"Apple Software Renderer":               true,
		"D3D12 (Microsoft Basic Render Driver)": true,
		"AMD Radeon RX 6600 (navi23, LLVM 15)":  false,
		"NVIDIA GeForce RTX 3060/PCIe/SSE2":     false,
	} {
		if got := (display.Driver{Renderer: name}).Software(); got != want {
			t.Errorf("Software of %q is %v", name, got)
		}
	}
}

func TestNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	for range 2 {
		if _, err := display.OpenWindow(display.WindowOptions{Width: 64, Height: 64}); !errors.Is(err, display.ErrNoDisplay) {
			t.Fatalf("got %v", err)
		}
	}
}

func TestWindow(t *testing.T) {
	t.Setenv("DISPLAY", displaytest.Xvfb(t))
	window, err := display.OpenWindow(display.WindowOptions{Title: "under test", Width: 2560, Height: 720})
	if err != nil {
		t.Fatal(err)
	}
	defer window.Close()
	if got := window.Size(); got != image.Pt(1280, 360) {
		t.Errorf("a window twice as wide as the screen is %v", got)
	}

	expect := func(xdotool string, want display.Event) {
		t.Helper()
		if said, err := exec.Command("xdotool", strings.Fields(xdotool)...).CombinedOutput(); err != nil {
			t.Fatalf("xdotool %s: %v: %s", xdotool, err, said)
		}
		var seen []display.Event
		for start := time.Now(); !slices.Contains(seen, want); seen = append(seen, window.Wait(time.Second)...) {
			if time.Since(start) > 20*time.Second {
				t.Fatalf("after %q came %+v, without %+v", xdotool, seen, want)
			}
		}
	}
	const onWindow = "search --name under.test "
	expect(onWindow+"mousemove --window %1 30 40 click 3", display.Event{Kind: display.ButtonDown, Button: display.ButtonRight, X: 30, Y: 40})
	expect("mousemove_relative 5 7", display.Event{Kind: display.MouseMove, X: 35, Y: 47, DX: 5, DY: 7})
	expect("click 4", display.Event{Kind: display.Scroll, DY: 1})
	expect("key shift+Left", display.Event{Kind: display.KeyDown, Key: display.KeyLeft, Shift: true})
	expect("key question", display.Event{Kind: display.Text, Rune: '?'})
	expect("keydown w", display.Event{Kind: display.KeyDown, Key: 'W'})
	if !window.Held('W') || window.Held('S') {
		t.Error("W alone should be held")
	}
	expect("keyup w", display.Event{Kind: display.KeyUp, Key: 'W'})
	expect(onWindow+"windowsize %1 300 200", display.Event{Kind: display.Redraw})
	if got := window.Size(); got != image.Pt(300, 200) {
		t.Errorf("resized to %v", got)
	}

	window.ToggleFullScreen()
	expect("getmouselocation", display.Event{Kind: display.Redraw})
	if got := window.Size(); got != image.Pt(1280, 720) {
		t.Errorf("full screen is %v", got)
	}
	window.ToggleFullScreen()
	expect("getmouselocation", display.Event{Kind: display.Redraw})
	if got := window.Size(); got != image.Pt(300, 200) {
		t.Errorf("back from full screen it is %v", got)
	}
}
