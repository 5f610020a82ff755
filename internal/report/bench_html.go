package report

import (
	"bytes"
	"fmt"
	"html/template"
	"image/jpeg"
	"io"

	"github.com/rdemo/rdemo/internal/bench"
)

// A benchSection is one result with what the page derives from it.
type benchSection struct {
	bench.Result
	DrawnBy, RunsText, LimitText string

	Timeline     timeline
	Distribution histogram
	Pictures     []template.URL // one for each of Slowest; empty without a picture
}

// BenchHTML writes one self-contained page with, for each result, its figures,
// the frame-time plot, the distribution and the slowest frames.
func BenchHTML(w io.Writer, results []bench.Result) error {
	sections := make([]benchSection, len(results))
	for i, r := range results {
		s := benchSection{
			Result:  r,
			DrawnBy: drawnBy(r), RunsText: runsText(r), LimitText: limitText(r),
			Timeline:     newTimeline(r),
			Distribution: newHistogram(r),
			Pictures:     make([]template.URL, len(r.Slowest)),
		}
		for j, f := range r.Slowest {
			if f.Picture == nil {
				continue
			}
			var data bytes.Buffer
			if err := jpeg.Encode(&data, f.Picture, &jpeg.Options{Quality: 88}); err != nil {
				return fmt.Errorf("picture of frame %d: %w", f.Index, err)
			}
			s.Pictures[j] = dataURL("image/jpeg", data.Bytes())
		}
		sections[i] = s
	}
	return pages().ExecuteTemplate(w, "bench.html", sections)
}
