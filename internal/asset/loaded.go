package asset

// Loaded returns the bytes of the images, models, maps and samples loaded so far.
func (l *Library) Loaded() int64 { return l.memory.used.Load() + l.copies.used.Load() }
