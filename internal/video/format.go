package video

import (
	"bytes"
	"fmt"
	"strings"
)

// Format is a kind of video file, named by its extension.
type Format string

// The formats that can be written.
const (
	MP4  Format = "mp4"
	WebM Format = "webm"
	GIF  Format = "gif"
)

// HasSound reports whether the format carries sound.
func (f Format) HasSound() bool { return f != GIF }

// recipe is how ffmpeg makes a format. Encoders, each with its options, stand
// in order of preference, since distributions leave different ones out.
type recipe struct {
	filter       string
	video, audio []string
	muxer        string
}

// toYUV converts with the matrix that the file is then tagged with. Untagged
// video is shown with one matrix or another depending on its size.
const toYUV = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p," +
	"setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv"

var recipes = map[Format]recipe{
	MP4: {
		// H.264 that every player shows has even sides.
		filter: "pad=ceil(iw/2)*2:ceil(ih/2)*2," + toYUV,
		video:  []string{"libx264 -crf 18 -preset fast", "libopenh264 -b:v 12M", "mpeg4 -q:v 2"},
		audio:  []string{"aac -b:a 192k"},
		muxer:  "-movflags +faststart",
	},
	WebM: {
		filter: toYUV,
		video:  []string{"libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1", "libvpx -crf 8 -b:v 12M"},
		audio:  []string{"libopus -b:a 160k", "libvorbis -q:a 6"},
	},
	GIF: {
		// One palette for the whole film would hold every frame in memory.
		filter: "format=bgra,split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4",
		video:  []string{"gif"},
	},
}

// choose returns the first of the wanted encoders, with its options, that is in
// ffmpeg's listing.
func choose(listing []byte, wanted []string) ([]string, error) {
	for _, encoder := range wanted {
		if args := strings.Fields(encoder); bytes.Contains(listing, []byte(" "+args[0]+" ")) {
			return args, nil
		}
	}
	return nil, fmt.Errorf("this ffmpeg was built without the %s encoder", strings.Fields(wanted[0])[0])
}
