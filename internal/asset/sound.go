package asset

import (
	"github.com/rdemo/rdemo/internal/asset/decl"
	"github.com/rdemo/rdemo/internal/asset/sound"
)

// Sound returns a sound shader. An undeclared name stands for the file of that name. One that
// does not parse plays nothing.
func (l *Library) Sound(name string) *sound.Shader {
	return l.sounds.get(name, decl.Canonical, func(name string) *sound.Shader {
		d := l.decls().Find(decl.Sound, name)
		if d == nil {
			return sound.Plain(name, name)
		}
		s, err := sound.Parse(name, d.Lexer())
		if err != nil {
			l.ReportBroken("sound", name, err)
			return sound.Plain(name)
		}
		return s
	})
}

// SampleFile returns the file that holds a sample, named as by sound.FileKey. Ogg Vorbis is
// preferred, whichever kind the shader names.
func (l *Library) SampleFile(key string) (file string, ok bool) {
	return l.First(key+".ogg", key+".wav")
}

type sampleRef struct {
	key    string
	looped bool
}

// Sample returns a decoded sample, named as by sound.FileKey, or silence if it cannot be loaded.
// The other arguments are as for sound.Decode.
func (l *Library) Sample(key string, looped bool, vorbis sound.Vorbis) *sound.Sample {
	same := func(ref sampleRef) sampleRef { return ref }
	return l.samples.get(sampleRef{key, looped}, same, func(ref sampleRef) *sound.Sample { return l.loadSample(ref, vorbis) })
}

func (l *Library) loadSample(ref sampleRef, vorbis sound.Vorbis) *sound.Sample {
	file, ok := l.SampleFile(ref.key)
	if !ok {
		l.ReportMissing("sound", ref.key)
		return sound.Silence
	}
	data, err := l.readWithinBudget(file)
	if err == nil {
		var s *sound.Sample
		if s, err = sound.Decode(data, ref.looped, vorbis); err == nil {
			l.memory.spend(2 * len(s.PCM))
			return s
		}
	}
	l.ReportBroken("sound", file, err)
	return sound.Silence
}
