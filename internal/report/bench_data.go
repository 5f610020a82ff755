package report

import (
	"cmp"
	"encoding/csv"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/rdemo/rdemo/internal/bench"
	"github.com/rdemo/rdemo/internal/safetext"
)

// JSON writes results in the form that [bench.Read] reads.
func JSON(w io.Writer, results []bench.Result) error {
	return writeJSON(w, bench.File{Schema: bench.Schema, Results: append([]bench.Result{}, results...)})
}

// CSV writes a row for each frame of each run.
func CSV(w io.Writer, results []bench.Result) error {
	ms := func(d time.Duration) string { return strconv.FormatFloat(bench.Millis(d), 'f', 4, 64) }
	out := csv.NewWriter(w)
	// A failed write sticks, and Error reports it.
	_ = out.Write([]string{
		"demo", "run", "frame", "wall_ms", "cpu_ms", "decode_ms", "front_end_ms", "submit_ms", "gpu_ms",
		"draws", "triangles", "lights",
	})
	for _, r := range results {
		demo := textCell(r.Demo)
		for i, run := range r.Runs {
			for _, f := range run.Samples {
				_ = out.Write([]string{
					demo, strconv.Itoa(i + 1), strconv.Itoa(f.Index),
					ms(f.Wall), ms(f.CPU()), ms(f.Decode), ms(f.FrontEnd), ms(f.Submit), ms(f.GPU),
					strconv.Itoa(f.Draws), strconv.Itoa(f.Triangles), strconv.Itoa(f.Lights),
				})
			}
		}
	}
	out.Flush()
	return out.Error()
}

// textCell keeps a spreadsheet from taking s for a formula.
func textCell(s string) string {
	s = safetext.Line(s)
	if strings.IndexAny(strings.TrimSpace(s), "=+-@") == 0 {
		return "'" + s
	}
	return s
}

// BenchFmt writes a line for each run in Go's benchmark format, which
// benchstat reads. One operation is one frame.
func BenchFmt(w io.Writer, results []bench.Result) error {
	var out lines
	var system *bench.System
	for _, r := range results {
		if system == nil || *system != r.System {
			system = &r.System
			out.add("goos: %s", system.OS)
			out.add("goarch: %s", system.Arch)
			out.add("cpu: %s", system.CPU)
			out.add("gpu: %s", cmp.Or(system.GPU, "none"))
		}
		for _, run := range r.Runs {
			if run.Frames > 0 {
				out.add("%s %d %.0f ns/op %.3f frames/s", benchmarkName(r), run.Frames, 1e9*run.Seconds/float64(run.Frames), run.FPS)
			}
		}
	}
	return out.writeTo(w)
}

// benchmarkName includes the settings that change the work, so that benchstat
// never pools unlike runs.
func benchmarkName(r bench.Result) string {
	demo := strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '.' {
			return c
		}
		return '_'
	}, strings.TrimSuffix(filepath.Base(r.Demo), ".demo"))
	s := r.Settings
	name := "BenchmarkTimedemo/demo=" + demo
	if s.Frames != "" { // not last, where the end of a range would read as GOMAXPROCS
		name += "/frames=" + strings.ReplaceAll(s.Frames, "/", ":")
	}
	name += "/renderer=" + s.Renderer + "/size=" + s.Size()
	if s.MSAA > 1 {
		name += "/msaa=" + strconv.Itoa(s.MSAA)
	}
	if s.Anisotropy > 1 {
		name += "/anisotropy=" + strconv.Itoa(s.Anisotropy)
	}
	if s.Audio {
		name += "/audio=on"
	}
	if r.Partial {
		name += "/partial=true"
	}
	return name
}
