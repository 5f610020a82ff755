// Package bench turns frame timings into benchmark results, stores them as
// JSON and compares two sets of them. It measures nothing itself.
package bench

import "time"

// A Measurement is all that was observed while one demo was timed.
// [Summarize] makes a [Result] of it.
type Measurement struct {
	Demo     string // the demo's name, as reports show it
	SHA256   string // of the demo file, in hex
	System   System
	Settings Settings
	Runs     []Run // the timed runs, without the warm-up

	MissingAssets     []string
	UnsupportedAssets []string
	Truncated         bool // the demo file is cut off
	Partial           bool // the last run was interrupted
}

// A Run is one timed pass over a demo.
type Run struct {
	// Elapsed runs from the start of the first frame until the GPU has
	// finished the last one.
	Elapsed time.Duration
	Frames  []Frame
}

// A Frame is the cost of one frame. Its stages may overlap with those of its
// neighbours, so they need not add up to Wall.
type Frame struct {
	Index    int           `json:"frame"`
	Wall     time.Duration `json:"wall_ns"`      // since the frame before ended
	Decode   time.Duration `json:"decode_ns"`    // reading commands into the worlds
	FrontEnd time.Duration `json:"front_end_ns"` // building the draw list
	Submit   time.Duration `json:"submit_ns"`    // issuing OpenGL calls
	GPU      time.Duration `json:"gpu_ns"`       // from a timer query; 0 without one

	Draws     int `json:"draws"`
	Triangles int `json:"triangles"`
	Lights    int `json:"lights"`
}

// CPU returns the time that the three CPU stages took together.
func (f Frame) CPU() time.Duration { return f.Decode + f.FrontEnd + f.Submit }

// RendererNull is the [Settings.Renderer] that runs everything but OpenGL.
const RendererNull = "null"

// Settings are the options that bear on a result.
type Settings struct {
	Renderer   string `json:"renderer"` // "gl" or "null"
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	MSAA       int    `json:"msaa"`
	Anisotropy int    `json:"anisotropy"`
	Headless   bool   `json:"headless"`
	VSync      bool   `json:"vsync"` // asked for, or forced by the driver
	Preload    bool   `json:"preload"`
	Audio      bool   `json:"audio"`
	Warmup     int    `json:"warmup"`
	Frames     string `json:"frames"` // the frame list; empty for all
}
