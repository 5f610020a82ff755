package bench

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// runOf returns a run whose frames take the given milliseconds.
func runOf(millis ...float64) Run {
	var run Run
	for i, ms := range millis {
		wall := time.Duration(ms * float64(time.Millisecond))
		run.Frames = append(run.Frames, Frame{Index: i, Wall: wall})
		run.Elapsed += wall
	}
	return run
}

// resultOf returns a result with one run of ten even frames for each frame time.
func resultOf(millis ...float64) Result {
	m := Measurement{Demo: "a", SHA256: "aa"}
	for _, ms := range millis {
		m.Runs = append(m.Runs, runOf(slices.Repeat([]float64{ms}, 10)...))
	}
	return Summarize(m)
}

func near[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 0.05)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestFiguresOfAKnownRun(t *testing.T) {
	times := slices.Concat([]float64{50}, slices.Repeat([]float64{10}, 990), []float64{100}, slices.Repeat([]float64{20}, 8))
	r := Summarize(Measurement{Runs: []Run{runOf(times...)}})
	near(t, "frames, seconds, fps", []float64{float64(r.Frames), r.Seconds, r.FPS}, []float64{1000, 10.21, 97.9})
	near(t, "lows", r.Lows, Lows{Slowest1: 32.3, Slowest01: 10, AtP99: 100, AtP999: 20})
	near(t, "frame times", r.FrameTime, Percentiles{Min: 10, Median: 10, P95: 10, P99: 10, P999: 50, Max: 100})
	near(t, "slowest", column(r.Slowest, func(f SlowFrame) int { return f.Index }), []int{991, 0, 992, 993, 994})
	near(t, "interval", r.Interval, nil)
}

func TestFewFramesGiveFiniteFigures(t *testing.T) {
	for name, runs := range map[string][]Run{
		"no runs": nil, "no frames": {{}, {}}, "one frame": {runOf(4)}, "no time": {runOf(0), runOf(0)},
	} {
		// The encoder refuses NaN and infinity.
		data, err := json.Marshal(Summarize(Measurement{Runs: runs}))
		if err != nil || strings.Contains(string(data), "null") {
			t.Errorf("%s: %v: %s", name, err, data)
		}
	}
	near(t, "one frame", Summarize(Measurement{Runs: []Run{runOf(4)}}).Lows, Lows{250, 250, 250, 250})
}

func TestRunsGiveAMedianAndItsInterval(t *testing.T) {
	r := resultOf(10, 40, 20)
	near(t, "fps", r.FPS, 50)
	near(t, "a frame's median", r.PerFrame[3].Wall, 20*time.Millisecond)
	if want := (Interval{25, 100, 0.75}); *r.Interval != want {
		t.Errorf("three runs: %+v, want %+v", *r.Interval, want)
	}

	// Of nine runs, the second and the eighth hold the median 96.1% of the time.
	i := resultOf(1, 8, 10, 10, 10, 10, 10, 20, 500).Interval
	if i.Low != 50 || i.High != 125 || math.Abs(i.Confidence-0.961) > 0.001 {
		t.Errorf("nine runs: %+v", *i)
	}
}

func TestAnInterruptedRunCountsOnlyAlone(t *testing.T) {
	whole, cut := runOf(10, 10, 10), runOf(50)
	r := Summarize(Measurement{Runs: []Run{whole, cut}, Partial: true})
	near(t, "after a whole run", []float64{r.FPS, float64(len(r.Runs))}, []float64{100, 1})
	r = Summarize(Measurement{Runs: []Run{cut}, Partial: true})
	near(t, "alone", []float64{r.FPS, float64(r.Frames)}, []float64{20, 1})
	near(t, "partial", r.Partial, true)
}

func TestLimit(t *testing.T) {
	for _, c := range []struct {
		renderer string
		mean     Means
		want     Limit
	}{
		{"gl", Means{Wall: 10, FrontEnd: 1, Submit: 1, GPU: 9.9}, LimitGPU},
		{"gl", Means{Wall: 10, FrontEnd: 3, Submit: 9.9, GPU: 9.5}, LimitGPU}, // submission waits
		{"gl", Means{Wall: 10, FrontEnd: 9, Submit: 1, GPU: 2}, LimitCPU},
		{"gl", Means{Wall: 10, FrontEnd: 9}, LimitUnknown},
		{RendererNull, Means{Wall: 10, FrontEnd: 9}, LimitCPU},
		{RendererNull, Means{}, LimitUnknown},
	} {
		if got := limit(c.mean, Settings{Renderer: c.renderer}); got != c.want {
			t.Errorf("%s %+v: %s, want %s", c.renderer, c.mean, got, c.want)
		}
	}
}

func TestWarnings(t *testing.T) {
	near(t, "a clean run", warnings(Measurement{}), []string{})
	for word, m := range map[string]Measurement{
		"software":    {System: System{Software: true}},
		"vsync":       {Settings: Settings{VSync: true}},
		"missing":     {MissingAssets: []string{"a"}},
		"unsupported": {UnsupportedAssets: []string{"a"}},
		"cut off":     {Truncated: true},
		"partial":     {Partial: true},
	} {
		if got := warnings(m); len(got) != 1 || !strings.Contains(got[0], word) {
			t.Errorf("want one warning with %q, got %q", word, got)
		}
	}
}
