package sound

import "math"

const (
	// reach is the number of source frames that count on each side of a new one.
	reach = 16
	// kaiserBeta puts the images of the source's spectrum about 80 dB down.
	kaiserBeta = 8
	// upsampleScale is by how much the result is made quieter. A wave peaks
	// between its samples, so a loud file would otherwise clip.
	upsampleScale = 2
)

// upsample raises the rate by a whole factor with a windowed sinc filter.
func upsample(pcm []int16, channels, factor int, looped bool) []int16 {
	frames := len(pcm) / channels
	out := make([]int16, len(pcm)*factor)
	padded := make([]int16, frames+2*reach)
	for c := range channels {
		for i := range padded {
			at := i - reach + 1
			if at < 0 || at >= frames {
				if !looped {
					continue
				}
				at = (at%frames + frames) % frames
			}
			padded[i] = pcm[at*channels+c]
		}
		for phase := range factor {
			taps := sincTaps(float64(phase) / float64(factor))
			for i := range frames {
				out[(i*factor+phase)*channels+c] = convolve((*[2 * reach]int16)(padded[i:]), &taps)
			}
		}
	}
	return out
}

// tapBits is the number of fractional bits in a tap. Whole numbers give the
// same samples on every processor.
const tapBits = 24

func convolve(window *[2 * reach]int16, taps *[2 * reach]int64) int16 {
	sum := int64(1) << (tapBits - 1)
	for k, tap := range taps {
		sum += int64(window[k]) * tap
	}
	return int16(min(max(sum>>tapBits, math.MinInt16), math.MaxInt16))
}

// sincTaps returns the filter for a point that fraction of the way from tap
// reach-1 to the next.
func sincTaps(fraction float64) (taps [2 * reach]int64) {
	for k := range taps {
		x := float64(k-reach+1) - fraction
		weight := bessel(kaiserBeta*math.Sqrt(1-x*x/(reach*reach))) / bessel(kaiserBeta)
		if x != 0 {
			weight *= math.Sin(math.Pi*x) / (math.Pi * x)
		}
		taps[k] = int64(math.Round(weight / upsampleScale * (1 << tapBits)))
	}
	return taps
}

// bessel is the modified Bessel function of the first kind and order zero.
func bessel(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-12; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}
