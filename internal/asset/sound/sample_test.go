package sound_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/rdemo/rdemo/internal/asset/sound"
	"github.com/rdemo/rdemo/internal/asset/sound/soundtest"
	"github.com/rdemo/rdemo/internal/asset/sound/vorbis"
)

func decode(t *testing.T, file []byte, looped bool) *sound.Sample {
	t.Helper()
	s, err := sound.Decode(file, looped, vorbis.Decode)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestWAV(t *testing.T) {
	pcm := []int16{1, -2, 32767, -32768}
	plain := soundtest.WAV(44100, 2, pcm)
	for name, file := range map[string][]byte{
		"plain":              plain,
		"an odd chunk first": slices.Concat(plain[:12], []byte("LIST\x03\x00\x00\x00abc\x00"), plain[12:]),
		"a chunk after":      slices.Concat(plain, []byte("LIST\x04\x00\x00\x00abcd")),
		"size from a pipe":   slices.Concat(plain[:40], []byte("\xff\xff\xff\xff"), plain[44:], []byte("odd")),
	} {
		if s := decode(t, file, false); !slices.Equal(s.PCM, pcm) || s.Channels != 2 || s.Scale != 1 {
			t.Errorf("%s: got %+v", name, s)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	good := soundtest.WAV(44100, 1, []int16{1})
	for want, file := range map[string][]byte{
		"neither a WAV":       []byte("ID3"),
		"not a WAV":           []byte("RIFF\x00\x00\x00\x00AVI "),
		"no format chunk":     good[:30],
		"no sound":            good[:44],
		"48000 Hz":            soundtest.WAV(48000, 1, []int16{1}),
		"6 channels":          soundtest.WAV(44100, 6, make([]int16, 6)),
		"8-bit":               bytes.Replace(good, []byte("\x10\x00data"), []byte("\x08\x00data"), 1),
		"limit of 20 minutes": slices.Concat(soundtest.WAV(11025, 1, nil)[:40], []byte("\xff\xff\xff\xff"), make([]byte, 2*11025*1201)),
		"Vorbis headers":      []byte("OggS"),
	} {
		if _, err := sound.Decode(file, false, vorbis.Decode); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want it to mention %q", err, want)
		}
	}
}

// Repeating frames, as the engine does, leaves an image 13 dB below a tone at 0.14 of the rate.
func TestLowRatesAreResampledCleanly(t *testing.T) {
	for _, rate := range []int{11025, 22050} {
		for _, share := range []float64{0.02, 0.14, 0.4} {
			hertz := share * float64(rate)
			s := decode(t, soundtest.WAV(rate, 1, soundtest.Sine(rate, hertz, 30000, rate/5)), false)
			tone, image := soundtest.Level(s.PCM, hertz), soundtest.Level(s.PCM, float64(rate)-hertz)
			if s.Frames() != sound.Rate/5 || math.Abs(tone*float64(s.Scale)-30000) > 30 || soundtest.Decibels(image, tone) > -75 {
				t.Errorf("%.0f Hz at %d: %d frames, level %.0f, image at %.0f dB", hertz, rate, s.Frames(), tone*float64(s.Scale), soundtest.Decibels(image, tone))
			}
		}
	}
}

func TestResampledLoopHasNoSeam(t *testing.T) {
	s := decode(t, soundtest.WAV(11025, 1, soundtest.Sine(11025, 2205, 30000, 100)), true)
	for i, want := range soundtest.Sine(sound.Rate, 2205, 30000, 400) {
		if got := float64(s.PCM[i]) * float64(s.Scale); math.Abs(got-float64(want)) > 10 {
			t.Fatalf("frame %d is %v, want %d", i, got, want)
		}
	}
}

func TestPeaksBetweenSamplesDoNotClip(t *testing.T) {
	s := decode(t, soundtest.WAV(22050, 1, []int16{32767, 32767, -32767, -32767}), true)
	if got := float64(slices.Max(s.PCM)) * float64(s.Scale); math.Abs(got-32767*math.Sqrt2) > 20 {
		t.Errorf("the peak is %v", got)
	}
}

func checkDecoded(t *testing.T, file []byte, looped bool) {
	t.Helper()
	if s, err := sound.Decode(file, looped, vorbis.Decode); err == nil && (s.Frames() == 0 || s.Frames()*int64(s.Channels) != int64(len(s.PCM))) {
		t.Errorf("%d values in %d channels", len(s.PCM), s.Channels)
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(soundtest.WAV(11025, 2, []int16{1, 2, 3, 4}), true)
	f.Add(soundtest.WAV(44100, 1, []int16{1}), false)
	f.Fuzz(checkDecoded)
}
