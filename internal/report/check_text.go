package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/rdemo/rdemo/internal/golden"
)

const (
	// listedFailures is how many of a demo's failures the terminal shows.
	listedFailures = 10

	unplayable = "could not be checked"
)

// CheckDemo writes the outcome for one demo: a line, and one for each failure.
// An error's text is left to the caller, since it belongs on stderr.
func CheckDemo(w io.Writer, d golden.Demo) error {
	var out lines
	label := map[golden.Status]string{golden.Passed: "ok", golden.Updated: "wrote", golden.Failed: "FAIL", golden.Errored: "ERROR"}
	text := demoText(d)
	if d.Status == golden.Errored {
		text = unplayable
	}
	out.add("%-6s%s: %s", label[d.Status], d.Name, text)
	failures := d.Failures()
	for _, f := range failures[:min(len(failures), listedFailures)] {
		out.add("      %s: %s", f.Golden, f.Problem)
	}
	if more := len(failures) - listedFailures; more > 0 {
		out.add("      and %d more", more)
	}
	return out.writeTo(w)
}

// CheckTotal writes the line that closes a check.
func CheckTotal(w io.Writer, r golden.Report) error {
	_, err := fmt.Fprintln(w, totalText(r))
	return err
}

func demoText(d golden.Demo) string {
	frames := count(len(d.Frames), "frame")
	switch {
	case d.Problem != "":
		return d.Problem
	case d.Status == golden.Failed:
		return fmt.Sprintf("%d of %s failed", len(d.Failures()), frames)
	case d.Status == golden.Updated:
		return frames
	}
	var pixels int
	var worst, mean float64
	for _, f := range d.Frames {
		pixels, worst, mean = pixels+f.Pixels, max(worst, f.Worst), max(mean, f.Mean)
	}
	if pixels == 0 {
		return frames + ", identical"
	}
	return fmt.Sprintf("%s, worst region %.4f, worst mean %.4f", frames, worst, mean)
}

func totalText(r golden.Report) string {
	var parts []string
	for _, kind := range []struct {
		status golden.Status
		text   string
	}{
		{golden.Passed, "passed"}, {golden.Updated, "updated"}, {golden.Failed, "failed"}, {golden.Errored, unplayable},
	} {
		if n := r.Count(kind.status); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, kind.text))
		}
	}
	if len(parts) == 0 {
		return "no demos to check"
	}
	return count(len(r.Demos), "demo") + ": " + strings.Join(parts, ", ")
}
