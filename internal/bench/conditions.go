package bench

import (
	"cmp"
	"fmt"
	"strconv"
)

// A Condition is one circumstance of a measurement, in words.
type Condition struct{ Name, Value string }

// Conditions lists the system and the settings, always in the same order.
func (r Result) Conditions() []Condition {
	sys, set := r.System, r.Settings
	return []Condition{
		{"GPU", cmp.Or(sys.GPU, "none")},
		{"driver", cmp.Or(sys.Driver, "none")},
		{"CPU", fmt.Sprintf("%s, %d cores", sys.CPU, sys.Cores)},
		{"platform", sys.OS + "/" + sys.Arch},
		{"renderer", set.Renderer},
		{"size", set.Size()},
		{"MSAA setting", level(set.MSAA)},
		{"anisotropy setting", level(set.Anisotropy)},
		{"headless setting", onOff(set.Headless)},
		{"vsync setting", onOff(set.VSync)},
		{"preload setting", onOff(set.Preload)},
		{"audio setting", onOff(set.Audio)},
		{"warm-up count", strconv.Itoa(set.Warmup)},
		{"frame list", cmp.Or(set.Frames, "all")},
	}
}

// Size returns the picture size as WxH.
func (s Settings) Size() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

func level(n int) string {
	if n <= 1 {
		return "off"
	}
	return strconv.Itoa(n) + "x"
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
