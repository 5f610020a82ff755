package bench

import (
	"math"
	"slices"
	"time"

	"golang.org/x/perf/benchmath"
)

// confidence is the level that intervals aim for.
const confidence = 0.95

// Millis returns d in milliseconds, with its fraction.
func Millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// ratio is a over b, or 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}

func column[Row, Value any](rows []Row, of func(Row) Value) []Value {
	values := make([]Value, len(rows))
	for i, row := range rows {
		values[i] = of(row)
	}
	return values
}

// median sorts values and returns their middle, or 0 if there are none.
func median[T float64 | time.Duration](values []T) T {
	n := len(values)
	if n == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(n-1)/2] + values[n/2]) / 2
}

// medianInterval assumes nothing about the distribution. Fewer than six
// values cannot reach 95%; they get their range, at its true confidence.
func medianInterval(values []float64) *Interval {
	n := len(values)
	if n < 2 {
		return nil
	}
	s := benchmath.AssumeNothing.Summary(sample(values), confidence)
	if math.IsInf(s.Lo, 0) || math.IsInf(s.Hi, 0) {
		return &Interval{slices.Min(values), slices.Max(values), 1 - math.Ldexp(1, 1-n)}
	}
	return &Interval{s.Lo, s.Hi, s.Confidence}
}

func sample(values []float64) *benchmath.Sample {
	return benchmath.NewSample(values, &benchmath.DefaultThresholds)
}

// share returns how many of n items make up perMille thousandths, rounded up.
// Integers keep 99.9% of 1000 at exactly 999.
func share(n, perMille int) int { return int((int64(n)*int64(perMille) + 999) / 1000) }

func percentiles(sorted []time.Duration) Percentiles {
	if len(sorted) == 0 {
		return Percentiles{}
	}
	at := func(perMille int) float64 { return Millis(sorted[max(share(len(sorted), perMille), 1)-1]) }
	return Percentiles{Min: at(0), Median: at(500), P95: at(950), P99: at(990), P999: at(999), Max: at(1000)}
}

// slowestFPS returns the frame rate over the slowest perMille thousandths of
// the frames.
func slowestFPS(sorted []time.Duration, perMille int) float64 {
	n := share(len(sorted), perMille)
	var total time.Duration
	for _, d := range sorted[len(sorted)-n:] {
		total += d
	}
	return ratio(float64(n), total.Seconds())
}
