package demofile

import (
	"bytes"
	"encoding/binary"
	"strings"
)

var le = binary.LittleEndian

// A magic is the name of an engine and this suffix. The id of the compression
// follows it.
const magicSuffix = " RDEMO\x00"

const (
	nativeEngine = "rdemo"
	nativeID     = 4
	// nativeStart is the offset of the first chunk.
	nativeStart = int64(len(nativeEngine+magicSuffix) + 4)
)

var (
	engineOf  = map[Dialect]string{Dhewm3: "dhewm 3", Doom3: "DOOM 3", Doom3V1: "DOOM 3"}
	dialectOf = map[string]Dialect{"dhewm 3": Dhewm3, "ADoom3": Dhewm3, "DOOM 3": Doom3, "DOOM 3: BFG Edition": BFG}
	// classicIDs lists the compressions by id.
	classicIDs = []Compression{None, LZW, LZSS, Huffman}
	// strangers names the engines whose commands differ, by a word of their magic.
	strangers = [][2]string{
		{"quake", "Quake 4"}, {"openq4", "Quake 4"}, {"prey", "Prey"},
		{"darkmod", "The Dark Mod"}, {"rbdoom", "RBDOOM-3-BFG"},
	}
)

// sniffSize is enough of a file for sniff.
const sniffSize = 96

// sniff tells a file's format from its first bytes, and where its body starts.
// The magic leaves the dialect open between the versions of Doom 3.
func sniff(start []byte) (Header, int64, error) {
	// Damage to a native magic must not cost the whole file.
	if len(start) > int(nativeStart) && bytes.HasPrefix(start[nativeStart:], []byte(chunkSync+kindHead)) {
		return Header{Compression: Zstd}, nativeStart, nil
	}
	name, rest, found := bytes.Cut(start, []byte(magicSuffix))
	if !found || bytes.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '~' }) {
		return Header{Compression: None, Dialect: Legacy}, 0, sniffBare(start)
	}
	engine, body := string(name), int64(len(start)-len(rest)+4)
	dialect, known := dialectOf[engine]
	switch {
	case !known && engine != nativeEngine:
		return Header{}, 0, fault(ErrUnsupported, 0, "this demo is from %s, whose commands differ from Doom 3's", stranger(engine))
	case len(rest) < 4:
		return Header{}, 0, fault(ErrTruncated, 0, "the file ends inside its header")
	case engine == nativeEngine:
		return Header{Compression: Zstd}, body, nil
	}
	compression := LZW // which is what the engines make of an unknown id
	if id := le.Uint32(rest); id < uint32(len(classicIDs)) {
		compression = classicIDs[id]
	}
	return Header{Compression: compression, Dialect: dialect}, body, nil
}

func stranger(engine string) string {
	folded := strings.ToLower(strings.ReplaceAll(engine, " ", ""))
	for _, s := range strangers {
		if strings.Contains(folded, s[0]) {
			return s[1]
		}
	}
	return `the engine "` + engine + `"`
}

// sniffBare checks that a file with no magic opens like a payload.
func sniffBare(start []byte) error {
	if len(start) == 0 {
		return fault(ErrTruncated, 0, "the file is empty, not a render demo")
	}
	for engine := range dialectOf {
		if bytes.HasPrefix(magic(engine, 0), start) || bytes.HasPrefix(magic(nativeEngine, 0), start) {
			return fault(ErrTruncated, 0, "the file ends inside its header")
		}
	}
	// The first token is from 1 to 4, and a small id or version follows.
	var opening [8]byte
	copy(opening[:], start)
	if token, next := le.Uint32(opening[:]), le.Uint32(opening[4:]); token < 1 || token > 4 || next > 32 {
		return fault(ErrUnsupported, 0, "not a render demo: it has no demo's magic, and does not start with a command")
	}
	return nil
}

// magic returns the start of a file.
func magic(engine string, id int) []byte {
	return le.AppendUint32([]byte(engine+magicSuffix), uint32(id))
}
