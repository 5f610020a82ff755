package report

import (
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"strings"

	"github.com/rdemo/rdemo/internal/golden"
	"github.com/rdemo/rdemo/internal/imagediff"
)

type checkPage struct {
	golden.Report
	Total     string
	MeanLimit float64
	HeatScale template.CSS
	Failed    []*golden.Frame       // worst first
	Rank      map[*golden.Frame]int // a failure's place in Failed
	Pictured  int
}

// CheckHTML writes one self-contained page with each failure, worst first: the
// golden, the actual frame and the heat map, with a slider between the two.
func CheckHTML(w io.Writer, r golden.Report) error {
	page := checkPage{
		Report:    r,
		Total:     totalText(r),
		MeanLimit: imagediff.MeanLimit(r.Tolerance),
		HeatScale: heatScale(),
		Failed:    r.Failures(),
		Rank:      map[*golden.Frame]int{},
		Pictured:  golden.MaxPictured,
	}
	for i, f := range page.Failed {
		page.Rank[f] = i
	}
	return pages().ExecuteTemplate(w, "check.html", page)
}

// Summary describes a demo's outcome in one line.
func (checkPage) Summary(d golden.Demo) string { return demoText(d) }

// FileName returns the last element of a path.
func (checkPage) FileName(path string) string { return filepath.Base(path) }

// PNG embeds a picture.
func (checkPage) PNG(data []byte) template.URL { return dataURL("image/png", data) }

func heatScale() template.CSS {
	var stops []string
	for _, c := range imagediff.HeatColours {
		stops = append(stops, fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B))
	}
	return template.CSS("linear-gradient(to right, " + strings.Join(stops, ", ") + ")")
}
