package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rdemo/rdemo/internal/bench"
)

// Summary writes the engine's line, which scripts parse, and a short table.
func Summary(w io.Writer, r bench.Result) error {
	var out lines
	out.add("%d frames rendered in %.1f seconds = %.1f fps", r.Frames, r.Seconds, r.FPS)
	row := func(name, format string, args ...any) { out.add("  %-12s%s", name, fmt.Sprintf(format, args...)) }

	demo := r.Demo
	if r.Partial {
		demo += " (partial: interrupted)"
	}
	row("demo", "%s", demo)
	row("drawn by", "%s", drawnBy(r))
	if r.Interval != nil {
		row("runs", "%s", runsText(r))
	}
	if r.Frames == 0 {
		return out.writeTo(w)
	}
	t, m := r.FrameTime, r.Mean
	row("frame time", "median %.2f ms, 95%% %.2f, 99%% %.2f, 99.9%% %.2f, max %.2f", t.Median, t.P95, t.P99, t.P999, t.Max)
	row("lows", "%.1f fps over the slowest 1%%, %.1f over the slowest 0.1%%", r.Lows.Slowest1, r.Lows.Slowest01)
	row("CPU", "%.2f ms a frame: decode %.2f, front end %.2f, submit %.2f", m.CPU(), m.Decode, m.FrontEnd, m.Submit)
	if m.GPU > 0 {
		row("GPU", "%.2f ms a frame", m.GPU)
	}
	row("load", "%.0f draws, %.0f triangles, %.1f lights a frame", m.Draws, m.Triangles, m.Lights)
	row("limited by", "%s", limitText(r))
	var slowest []string
	for _, f := range r.Slowest {
		slowest = append(slowest, fmt.Sprintf("%d (%.1f ms)", f.Index, bench.Millis(f.Wall)))
	}
	row("slowest", "frame %s", strings.Join(slowest, ", "))
	return out.writeTo(w)
}

func drawnBy(r bench.Result) string {
	s := r.Settings
	if s.Renderer == bench.RendererNull {
		return "nothing (null renderer), " + s.Size()
	}
	text := r.System.GPU + ", " + s.Size()
	if s.MSAA > 1 {
		text += fmt.Sprintf(", %dx MSAA", s.MSAA)
	}
	if s.Anisotropy > 1 {
		text += fmt.Sprintf(", %dx anisotropy", s.Anisotropy)
	}
	return text
}

func runsText(r bench.Result) string {
	i := r.Interval
	if i == nil {
		return count(len(r.Runs), "run")
	}
	return fmt.Sprintf("median of %d, %.1f to %.1f fps at %.0f%% confidence", len(r.Runs), i.Low, i.High, 100*i.Confidence)
}

func limitText(r bench.Result) string {
	switch r.Limit {
	case bench.LimitCPU:
		return "the CPU"
	case bench.LimitGPU:
		if r.System.Software {
			return "the rasteriser"
		}
		return "the GPU"
	}
	return "unknown"
}
