package bench

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const (
	// slowestCount is how many frames a result names as its slowest.
	slowestCount = 5
	// gpuBusyShare is the share of the wall time past which the GPU is the
	// limit whatever the CPU times say: a driver makes submission wait for a
	// GPU that is behind, and that wait reads as CPU time.
	gpuBusyShare = 0.8
)

// Summarize computes the statistics of a measurement. Every figure is finite,
// however few frames there are.
func Summarize(m Measurement) Result {
	runs := m.Runs
	// An interrupted run covers other frames than the rest, so it counts only
	// when there is nothing else.
	if n := len(runs); m.Partial && n > 1 && len(runs[n-1].Frames) < len(runs[0].Frames) {
		runs = runs[:n-1]
	}
	r := Result{
		Demo:              m.Demo,
		SHA256:            m.SHA256,
		Runs:              []RunSummary{},
		MissingAssets:     append([]string{}, m.MissingAssets...),
		UnsupportedAssets: append([]string{}, m.UnsupportedAssets...),
		Truncated:         m.Truncated,
		Partial:           m.Partial,
		Warnings:          warnings(m),
		System:            m.System,
		Settings:          m.Settings,
		PerFrame:          medianFrames(runs),
	}
	var walls []time.Duration
	for _, run := range runs {
		frames, seconds := len(run.Frames), run.Elapsed.Seconds()
		r.Runs = append(r.Runs, RunSummary{frames, seconds, ratio(float64(frames), seconds), run.Frames})
		for _, f := range run.Frames {
			walls = append(walls, f.Wall)
		}
	}
	slices.Sort(walls)

	r.Frames = len(r.PerFrame)
	r.Seconds = median(column(r.Runs, func(s RunSummary) float64 { return s.Seconds }))
	r.FPS = ratio(float64(r.Frames), r.Seconds)
	r.Interval = medianInterval(column(r.Runs, func(s RunSummary) float64 { return s.FPS }))
	r.FrameTime = percentiles(walls)
	r.Lows = Lows{
		Slowest1:  slowestFPS(walls, 10),
		Slowest01: slowestFPS(walls, 1),
		AtP99:     ratio(1000, r.FrameTime.P99),
		AtP999:    ratio(1000, r.FrameTime.P999),
	}
	r.Mean = means(runs)
	r.Limit = limit(r.Mean, m.Settings)
	r.Slowest = slowest(r.PerFrame)
	return r
}

// medianFrames gives each frame its median times, which a hiccup in one run
// does not move. The counts are the same in every run.
func medianFrames(runs []Run) []Frame {
	frames := []Frame{}
	if len(runs) > 0 {
		frames = append(frames, runs[0].Frames...)
	}
	var values []time.Duration
	for i := range frames {
		for stage, out := range frames[i].times() {
			values = values[:0]
			for _, run := range runs {
				if i < len(run.Frames) {
					values = append(values, *run.Frames[i].times()[stage])
				}
			}
			*out = median(values)
		}
	}
	return frames
}

func (f *Frame) times() [5]*time.Duration {
	return [...]*time.Duration{&f.Wall, &f.Decode, &f.FrontEnd, &f.Submit, &f.GPU}
}

func means(runs []Run) Means {
	mean := func(of func(Frame) float64) float64 {
		var sum, n float64
		for _, run := range runs {
			for _, f := range run.Frames {
				sum += of(f)
				n++
			}
		}
		return ratio(sum, n)
	}
	return Means{
		Wall:      mean(func(f Frame) float64 { return Millis(f.Wall) }),
		Decode:    mean(func(f Frame) float64 { return Millis(f.Decode) }),
		FrontEnd:  mean(func(f Frame) float64 { return Millis(f.FrontEnd) }),
		Submit:    mean(func(f Frame) float64 { return Millis(f.Submit) }),
		GPU:       mean(func(f Frame) float64 { return Millis(f.GPU) }),
		Draws:     mean(func(f Frame) float64 { return float64(f.Draws) }),
		Triangles: mean(func(f Frame) float64 { return float64(f.Triangles) }),
		Lights:    mean(func(f Frame) float64 { return float64(f.Lights) }),
	}
}

func limit(m Means, s Settings) Limit {
	switch {
	case m.Wall == 0:
		return LimitUnknown
	case s.Renderer == RendererNull:
		return LimitCPU
	case m.GPU == 0:
		return LimitUnknown
	case m.GPU >= gpuBusyShare*m.Wall || m.GPU > m.CPU():
		return LimitGPU
	}
	return LimitCPU
}

func slowest(frames []Frame) []SlowFrame {
	frames = slices.Clone(frames)
	slices.SortStableFunc(frames, func(a, b Frame) int { return cmp.Compare(b.Wall, a.Wall) })
	return column(frames[:min(len(frames), slowestCount)], func(f Frame) SlowFrame { return SlowFrame{Frame: f} })
}

// warnings lists what makes the figures less than they seem.
func warnings(m Measurement) []string {
	list := []string{}
	warn := func(when bool, text string) {
		if when {
			list = append(list, text)
		}
	}
	warn(m.Partial, "the run was interrupted, so the result is partial")
	warn(m.System.Software, "a software rasteriser drew the frames, so this measures the CPU and not a GPU")
	warn(m.Settings.VSync, "vsync is on, so the display caps the frame rate")
	warn(len(m.MissingAssets) > 0, fmt.Sprintf("missing assets (%d) were replaced by defaults, which changes the load", len(m.MissingAssets)))
	warn(len(m.UnsupportedAssets) > 0, fmt.Sprintf("unsupported assets (%d) were not drawn as the engine draws them, which changes the load", len(m.UnsupportedAssets)))
	warn(m.Truncated, "the demo is cut off, so only its whole frames were timed")
	return list
}
