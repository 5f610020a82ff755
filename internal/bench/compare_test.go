package bench

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		name          string
		before, after []float64
		want          Verdict
		p             float64
	}{
		{"three a side", []float64{10, 11, 12}, []float64{90, 91, 92}, TooFewRuns, 1},
		{"one against many", []float64{10}, []float64{90, 91, 92, 93, 94, 95, 96, 97}, TooFewRuns, 1},
		{"no runs", nil, []float64{10}, TooFewRuns, 1},
		{"four a side", []float64{10, 11, 12, 13}, []float64{20, 21, 22, 23}, Slower, 2.0 / 70},
		{"three against five", []float64{20, 21, 22}, []float64{10, 11, 12, 13, 14}, Faster, 2.0 / 56},
		{"overlapping", []float64{10, 12, 14, 16}, []float64{11, 13, 15, 17}, NoChange, 48.0 / 70},
		{"all equal", []float64{10, 10, 10, 10}, []float64{10, 10, 10, 10}, NoChange, 1},
	} {
		got := compare(resultOf(c.before...), resultOf(c.after...))
		if got.Verdict != c.want || math.Abs(got.P-c.p) > 1e-9 {
			t.Errorf("%s: verdict %d with p=%v, want %d with p=%v", c.name, got.Verdict, got.P, c.want, c.p)
		}
	}
}

func TestSlowerThanNeedsBothSizeAndSignificance(t *testing.T) {
	significant := compare(resultOf(9.8, 9.9, 10, 10.1, 10.2), resultOf(11.8, 11.9, 12, 12.1, 12.2))
	near(t, "change", significant.Change(), 20)
	near(t, "past 19% and 21%", []bool{significant.SlowerThan(19), significant.SlowerThan(21)}, []bool{true, false})
	near(t, "single runs", compare(resultOf(10), resultOf(50)).SlowerThan(5), false)
	near(t, "faster", compare(significant.New, significant.Old).SlowerThan(0), false)
}

func TestStretchesLocateTheChange(t *testing.T) {
	times := make([]float64, 25)
	before := runOf(times...)
	times[13] = 7
	parts := stretches(before.Frames, runOf(times...).Frames)
	near(t, "the stretch", parts[5], Stretch{First: 12, Last: 14, New: 7 * time.Millisecond})
	near(t, "the ends", []int{len(parts), parts[0].First, parts[9].Last}, []int{10, 0, 24})
	near(t, "other frames", stretches(before.Frames, before.Frames[1:]), nil)
}

func TestPair(t *testing.T) {
	demo := func(name, hash string) Result { return Result{Demo: name, SHA256: hash} }
	pairs, unpaired := Pair(
		[]Result{demo("renamed", "1"), demo("edited", "2"), demo("gone", "3")},
		[]Result{demo("added", "4"), demo("edited", "5"), demo("new name", "1")})
	near(t, "pairs", column(pairs, func(c Comparison) string { return c.Old.Demo + ">" + c.New.Demo }),
		[]string{"renamed>new name", "edited>edited"})
	near(t, "unpaired", unpaired, []string{"gone", "added"})

	pairs, _ = Pair([]Result{demo("a", "1")}, []Result{demo("b", "2")})
	near(t, "two lone results", len(pairs), 1)
}

func TestUnlikeSidesAreWarnedOf(t *testing.T) {
	near(t, "like sides", differences(resultOf(1), resultOf(2)), nil)
	for word, change := range map[string]func(*Result){
		"demo differs": func(r *Result) { r.SHA256 = "bb" },
		"1280x720":     func(r *Result) { r.Settings.Width, r.Settings.Height = 1280, 720 },
		"MSAA":         func(r *Result) { r.Settings.MSAA = 4 },
		"GPU":          func(r *Result) { r.System.GPU = "another" },
		"missing":      func(r *Result) { r.MissingAssets = []string{"a"} },
		"partial":      func(r *Result) { r.Partial = true },
	} {
		after := resultOf(1)
		change(&after)
		if got := differences(resultOf(1), after); len(got) != 1 || !strings.Contains(got[0], word) {
			t.Errorf("want one warning with %q, got %q", word, got)
		}
	}
}
