package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rdemo/rdemo/internal/bench"
)

const (
	// Charts are drawn in a box of this many units a side, which the page
	// stretches, so a position is also a percentage.
	chartSize = 100
	// maxPoints keeps the page small for a demo of any length.
	maxPoints = 1500
	binCount  = 60
)

// A mark is a labelled position along an axis.
type mark struct {
	At    float64
	Label string
}

// An axis maps the values from low to high onto a side of the chart.
type axis struct{ low, high float64 }

func (a axis) at(v float64) float64 {
	if a.high <= a.low {
		return chartSize / 2
	}
	return math.Round(100*chartSize*(v-a.low)/(a.high-a.low)) / 100
}

// step returns a round distance that cuts the axis into at most n parts.
func (a axis) step(n float64) float64 {
	least := max((a.high-a.low)/n, 1e-6)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}

func (a axis) ticks(step float64) []mark {
	var ticks []mark
	decimals := max(0, int(-math.Floor(math.Log10(step))))
	for i := math.Ceil(a.low / step); i*step <= a.high+step/1000; i++ {
		ticks = append(ticks, mark{a.at(i * step), strconv.FormatFloat(i*step, 'f', decimals, 64)})
	}
	return ticks
}

// axisUpTo returns an axis from 0 to a round value no less than top, with
// about n ticks that are at least finest apart.
func axisUpTo(top, n, finest float64) (axis, []mark) {
	step := max(axis{0, top}.step(n), finest)
	a := axis{0, max(1, math.Ceil(top/step)) * step}
	return a, a.ticks(step)
}

// A grid is the ticks of both axes.
type grid struct{ X, Y []mark }

// A timeline plots each frame's times against its number.
type timeline struct {
	Grid    grid
	Series  []series
	Slowest []point
	Readout []readout
}

type series struct{ Class, Name, Points string }

type point struct{ X, Y float64 }

// A readout is what the page says when the pointer is at X.
type readout struct {
	X    float64 `json:"x"`
	Text string  `json:"text"`
}

func newTimeline(r bench.Result) timeline {
	frames := thin(r.PerFrame)
	if len(frames) == 0 {
		return timeline{}
	}
	var top time.Duration
	for _, f := range frames {
		top = max(top, f.Wall, f.CPU(), f.GPU)
	}
	x := axis{float64(r.PerFrame[0].Index), float64(r.PerFrame[len(r.PerFrame)-1].Index)}
	y, yTicks := axisUpTo(bench.Millis(top), 5, 0)
	t := timeline{Grid: grid{x.ticks(max(1, x.step(10))), yTicks}}

	plot := func(class, name string, of func(bench.Frame) time.Duration) {
		var points strings.Builder
		for _, f := range frames {
			fmt.Fprintf(&points, "%g,%g ", x.at(float64(f.Index)), y.at(bench.Millis(of(f))))
		}
		t.Series = append(t.Series, series{class, name, points.String()})
	}
	plot("cpu", "CPU", bench.Frame.CPU)
	if r.Mean.GPU > 0 {
		plot("gpu", "GPU", func(f bench.Frame) time.Duration { return f.GPU })
	}
	plot("wall", "Frame", func(f bench.Frame) time.Duration { return f.Wall })

	for _, f := range r.Slowest {
		t.Slowest = append(t.Slowest, point{x.at(float64(f.Index)), y.at(bench.Millis(f.Wall))})
	}
	for _, f := range frames {
		t.Readout = append(t.Readout, readout{x.at(float64(f.Index)), fmt.Sprintf(
			"Frame %d: %.2f ms, CPU %.2f, GPU %.2f; %s, %s, %s",
			f.Index, bench.Millis(f.Wall), bench.Millis(f.CPU()), bench.Millis(f.GPU),
			count(f.Draws, "draw"), count(f.Triangles, "triangle"), count(f.Lights, "light"))})
	}
	return t
}

// thin keeps at most maxPoints frames: the slowest of each group, so that no
// spike is lost.
func thin(frames []bench.Frame) []bench.Frame {
	var kept []bench.Frame
	for group := range slices.Chunk(frames, max(1, (len(frames)+maxPoints-1)/maxPoints)) {
		kept = append(kept, slices.MaxFunc(group, func(a, b bench.Frame) int { return cmp.Compare(a.Wall, b.Wall) }))
	}
	return kept
}

// A histogram counts the frames of all runs by their time.
type histogram struct {
	Grid        grid
	Bins        []bin
	Percentiles []mark
}

type bin struct {
	X, Width, Height float64
	Title            string
}

func newHistogram(r bench.Result) histogram {
	x, xTicks := axisUpTo(r.FrameTime.Max, 10, 0)
	width := x.high / binCount
	var counts [binCount]int
	for _, run := range r.Runs {
		for _, f := range run.Samples {
			counts[min(max(int(bench.Millis(f.Wall)/width), 0), binCount-1)]++
		}
	}
	y, yTicks := axisUpTo(float64(slices.Max(counts[:])), 4, 1)
	h := histogram{
		Grid:        grid{xTicks, yTicks},
		Percentiles: []mark{{x.at(r.FrameTime.Median), "median"}, {x.at(r.FrameTime.P99), "99%"}},
	}
	for i, n := range counts {
		if n > 0 {
			from := float64(i) * width
			// A lone slow frame is what the reader looks for, so it stays visible.
			h.Bins = append(h.Bins, bin{x.at(from), x.at(width), max(y.at(float64(n)), 1.5),
				fmt.Sprintf("%s from %.2f to %.2f ms", count(n, "frame"), from, from+width)})
		}
	}
	return h
}
