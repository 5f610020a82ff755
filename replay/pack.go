package replay

import "io/fs"

func (r *Recorder) pack() error {
	var names []string
	err := fs.WalkDir(r.assets, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	return r.writer.Pack(r.assets, names)
}
