package report

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/rdemo/rdemo/internal/bench"
)

// barWidth is the length of the bar beside the stretch that changed most.
const barWidth = 20

// Comparisons writes each comparison's verdict, then where the time went: by
// stage, and by stretch of the demo.
func Comparisons(w io.Writer, comparisons []bench.Comparison) error {
	var out lines
	for i, c := range comparisons {
		if i > 0 {
			out.add("")
		}
		out.add("%s: %s", c.New.Demo, verdictText(c))
		stageTable(&out, c)
		stretchTable(&out, c.Stretches)
	}
	return out.writeTo(w)
}

func verdictText(c bench.Comparison) string {
	runs := fmt.Sprintf("%d and %d runs", len(c.Old.Runs), len(c.New.Runs))
	switch c.Verdict {
	case bench.Slower:
		return fmt.Sprintf("slower, %+.1f%% time a frame (significant: p=%.3f, %s)", c.Change(), c.P, runs)
	case bench.Faster:
		return fmt.Sprintf("faster, %+.1f%% time a frame (significant: p=%.3f, %s)", c.Change(), c.P, runs)
	case bench.NoChange:
		return fmt.Sprintf("no significant change (%+.1f%% time a frame, p=%.3f, %s)", c.Change(), c.P, runs)
	}
	return fmt.Sprintf("too few runs to tell (%+.1f%% time a frame, %s); use --runs %d or more on both sides",
		c.Change(), runs, bench.RunsNeeded)
}

func tableHead(out *lines, title string) {
	out.add("")
	out.add("  %-18s %10s %10s %9s", title, "old", "new", "change")
}

func tableRow(out *lines, name string, before, after float64, note string) {
	change := "-"
	if before != 0 {
		change = fmt.Sprintf("%+.1f%%", bench.PercentChange(before, after))
	}
	out.add("  %-18s %10.2f %10.2f %9s  %s", name, before, after, change, note)
}

func stageTable(out *lines, c bench.Comparison) {
	tableHead(out, "")
	a, b := c.Old.Mean, c.New.Mean
	for _, row := range []struct {
		name          string
		before, after float64
	}{
		{"fps", c.Old.FPS, c.New.FPS},
		{"slowest 1%, fps", c.Old.Lows.Slowest1, c.New.Lows.Slowest1},
		{"frame, ms", c.OldTime, c.NewTime},
		{"  decode", a.Decode, b.Decode},
		{"  front end", a.FrontEnd, b.FrontEnd},
		{"  submit", a.Submit, b.Submit},
		{"  GPU", a.GPU, b.GPU},
		{"draws", a.Draws, b.Draws},
		{"triangles", a.Triangles, b.Triangles},
	} {
		if row.before != 0 || row.after != 0 {
			tableRow(out, row.name, row.before, row.after, "")
		}
	}
}

func stretchTable(out *lines, stretches []bench.Stretch) {
	if len(stretches) < 2 {
		return
	}
	delta := func(s bench.Stretch) float64 { return bench.Millis(s.New) - bench.Millis(s.Old) }
	largest := math.SmallestNonzeroFloat64
	for _, s := range stretches {
		largest = max(largest, math.Abs(delta(s)))
	}
	tableHead(out, "ms spent in frames")
	for _, s := range stretches {
		sign := "+"
		if delta(s) < 0 {
			sign = "-"
		}
		bar := strings.Repeat(sign, int(math.Round(math.Abs(delta(s))/largest*barWidth)))
		tableRow(out, fmt.Sprintf("%d-%d", s.First, s.Last), bench.Millis(s.Old), bench.Millis(s.New), bar)
	}
}
