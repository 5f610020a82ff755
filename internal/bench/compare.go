package bench

import (
	"fmt"
	"slices"
	"time"

	"golang.org/x/perf/benchmath"
)

const (
	// alpha is the p-value below which a difference counts as real.
	alpha = 0.05
	// RunsNeeded is the fewest runs a side with which equal sides can differ significantly.
	RunsNeeded = 4
	// stretchCount is how many parts a demo is cut into to show where time went.
	stretchCount = 10
)

// A Verdict says what a comparison shows.
type Verdict int

// The values of a [Verdict].
const (
	TooFewRuns Verdict = iota // no outcome of so few runs could be significant
	NoChange                  // the difference may be noise
	Faster
	Slower
)

// A Comparison sets two results for one demo side by side.
type Comparison struct {
	Old, New Result
	// OldTime and NewTime are the median run's milliseconds a frame.
	OldTime, NewTime float64
	// P is the p-value of a two-sided Mann-Whitney U test on the runs.
	P       float64
	Verdict Verdict
	// Stretches cover the demo in order. There are none if the two sides
	// timed different frames.
	Stretches []Stretch
	// Warnings say why the two sides may not be alike.
	Warnings []string
}

// A Stretch is a range of frames with the time that it took on each side.
type Stretch struct {
	First, Last int
	Old, New    time.Duration
}

// Change returns by how many percent a frame takes longer than it did.
func (c Comparison) Change() float64 { return PercentChange(c.OldTime, c.NewTime) }

// SlowerThan reports whether there is a significant slowdown of more than percent.
func (c Comparison) SlowerThan(percent float64) bool {
	return c.Verdict == Slower && c.Change() > percent
}

// PercentChange returns how far after is above before, or 0 if before is 0.
func PercentChange(before, after float64) float64 { return 100 * ratio(after-before, before) }

// Pair compares each old result with the new one for the same demo: that of
// the same name, or else of the same contents. Two lone results are compared
// whatever they are. It also returns the names of the demos left over.
func Pair(before, after []Result) (pairs []Comparison, unpaired []string) {
	lone := len(before) == 1 && len(after) == 1
	partner := slices.Repeat([]int{-1}, len(before))
	taken := make([]bool, len(after))
	for _, same := range []func(a, b *Result) bool{
		func(a, b *Result) bool { return a.Demo == b.Demo && a.SHA256 == b.SHA256 },
		func(a, b *Result) bool { return a.Demo == b.Demo },
		func(a, b *Result) bool { return lone || a.SHA256 != "" && a.SHA256 == b.SHA256 },
	} {
		for i := range before {
			for j := range after {
				if partner[i] < 0 && !taken[j] && same(&before[i], &after[j]) {
					partner[i], taken[j] = j, true
				}
			}
		}
	}
	for i, j := range partner {
		if j < 0 {
			unpaired = append(unpaired, before[i].Demo)
		} else {
			pairs = append(pairs, compare(before[i], after[j]))
		}
	}
	for j, r := range after {
		if !taken[j] {
			unpaired = append(unpaired, r.Demo)
		}
	}
	return pairs, unpaired
}

func compare(before, after Result) Comparison {
	a, b := frameTimes(before), frameTimes(after)
	c := Comparison{
		Old: before, New: after,
		OldTime: median(a), NewTime: median(b),
		P:         1,
		Stretches: stretches(before.PerFrame, after.PerFrame),
		Warnings:  differences(before, after),
	}
	if smallestP(len(a), len(b)) >= alpha {
		return c
	}
	c.P = min(1, benchmath.AssumeNothing.Compare(sample(a), sample(b)).P)
	switch {
	case c.P >= alpha || c.OldTime == c.NewTime:
		c.Verdict = NoChange
	case c.NewTime < c.OldTime:
		c.Verdict = Faster
	default:
		c.Verdict = Slower
	}
	return c
}

// frameTimes returns the milliseconds a frame of each run that drew something.
func frameTimes(r Result) []float64 {
	var times []float64
	for _, run := range r.Runs {
		if run.Frames > 0 {
			times = append(times, 1000*run.Seconds/float64(run.Frames))
		}
	}
	return times
}

// smallestP is the U test's p-value when samples of n and m do not overlap:
// two of the (n+m choose n) orders are that extreme.
func smallestP(n, m int) float64 {
	p := 2.0
	for i := 1; i <= n; i++ {
		p *= float64(i) / float64(m+i)
	}
	return p
}

func stretches(before, after []Frame) []Stretch {
	if !slices.EqualFunc(before, after, func(a, b Frame) bool { return a.Index == b.Index }) {
		return nil
	}
	parts := make([]Stretch, min(stretchCount, len(before)))
	for i := range parts {
		from, to := i*len(before)/len(parts), (i+1)*len(before)/len(parts)
		parts[i] = Stretch{First: before[from].Index, Last: before[to-1].Index}
		for j := from; j < to; j++ {
			parts[i].Old += before[j].Wall
			parts[i].New += after[j].Wall
		}
	}
	return parts
}

// differences lists what, besides the program, could explain a change.
func differences(a, b Result) []string {
	var list []string
	differ := func(what, before, after string) {
		if before != after {
			list = append(list, fmt.Sprintf("%s differs: %q, then %q", what, before, after))
		}
	}
	if a.SHA256 != b.SHA256 {
		list = append(list, fmt.Sprintf("the demo differs: SHA-256 %.12s, then %.12s", a.SHA256, b.SHA256))
	}
	differ("the frame count", fmt.Sprint(a.Frames), fmt.Sprint(b.Frames))
	differ("the count of missing assets", fmt.Sprint(len(a.MissingAssets)), fmt.Sprint(len(b.MissingAssets)))
	theirs := b.Conditions()
	for i, ours := range a.Conditions() {
		differ("the "+ours.Name, ours.Value, theirs[i].Value)
	}
	if a.Partial {
		list = append(list, "the old result is partial")
	}
	if b.Partial {
		list = append(list, "the new result is partial")
	}
	return list
}
