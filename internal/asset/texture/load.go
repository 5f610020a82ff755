package texture

import (
	"fmt"
	"path"

	"github.com/rdemo/rdemo/internal/asset/dds"
	"github.com/rdemo/rdemo/internal/asset/raster"
)

// Load makes the image that ref names. A DDS file is used only where the source image is absent.
// The error matches fs.ErrNotExist if a file is absent, and errors.ErrUnsupported if it is of a
// kind that is not read. spend is told the size of each picture that is computed on the way.
func Load(ref Ref, files Files, spend func(bytes int)) (*Image, error) {
	if build := builtins[ref.Program]; build != nil {
		return build(), nil
	}
	p, err := locate(ref, files)
	if err != nil {
		return nil, err
	}
	ref.Bump = ref.Bump || p.normals
	if p.faces == nil {
		return loadStored(ref, p.files[0], files)
	}
	faces := make([]Level, len(p.faces))
	for i, face := range p.faces {
		if faces[i], err = face.run(files, spend); err != nil {
			return nil, err
		}
	}
	if ref.Cube == NoCube {
		return upload(ref, faces...), nil
	}
	for i, face := range faces {
		if size := faces[0].Width; face.Width != size || face.Height != size {
			return nil, fmt.Errorf("%s is %dx%d, but the faces of a cube must be equal squares", p.files[i], face.Width, face.Height)
		}
		if ref.Cube == CameraCube {
			faces[i] = turnCameraFace(i, face)
		}
	}
	ref.Wrap, ref.Bump = Clamp, false
	return upload(ref, faces...), nil
}

func (p *program) run(files Files, spend func(int)) (result Level, err error) {
	defer func() { spend(len(result.Pix)) }()
	if p.op == nil {
		return readSource(p.file, files)
	}
	in := make([]Level, len(p.operands))
	for i, operand := range p.operands {
		if in[i], err = operand.run(files, spend); err != nil {
			return Level{}, err
		}
	}
	return p.op.apply(in, p.numbers), nil
}

func read[T any](name string, files Files, decode func([]byte) (T, error)) (result T, err error) {
	data, err := files.ReadFile(name)
	if err != nil {
		return result, err
	}
	if result, err = decode(data); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return result, err
}

func readSource(name string, files Files) (Level, error) {
	decode := decoders[path.Ext(name)]
	if decode == nil {
		decode = decodeAsSource
	}
	l, err := read(name, files, decode)
	if err != nil {
		return Level{}, err
	}
	return roundDown(l), nil
}

// decodeAsSource gives the picture that a DDS file was made from, as nearly as it can.
func decodeAsSource(data []byte) (Level, error) {
	stored, err := dds.Decode(data)
	if err != nil {
		return Level{}, err
	}
	if stored.Swizzled {
		stored.Levels[0].Each(func(p *[4]byte) { p[0], p[3] = p[3], 255 })
	}
	return stored.Levels[0], nil
}

// loadStored uses a DDS file's own levels. As in the engine they get no border, and a file
// without smaller levels is not mipmapped.
func loadStored(ref Ref, name string, files Files) (*Image, error) {
	stored, err := read(name, files, dds.Decode)
	if err != nil {
		return nil, err
	}
	levels := stored.Levels
	if ref.Filter != Mipmapped {
		levels = levels[:1]
	} else if len(levels) == 1 {
		ref.Filter = Linear
	}
	if ref.Bump && !stored.Swizzled {
		for _, l := range levels {
			l.Each(swizzle)
		}
	}
	return newImage(ref, levels), nil
}

// turnCameraFace turns a picture taken by an upright camera into OpenGL's face of that number.
func turnCameraFace(face int, src Level) Level {
	last := src.Width - 1
	return raster.New(src.Width, src.Width).Fill(func(x, y int) [4]byte {
		switch face {
		case 1:
			return *src.At(last-y, last-x)
		case 2:
			return *src.At(x, last-y)
		case 3:
			return *src.At(last-x, y)
		}
		return *src.At(y, x)
	})
}
