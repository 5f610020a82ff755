//go:build !cgo

package playback

import "github.com/rdemo/rdemo/internal/display"

func newBackEnd(ScreenOptions) (backEnd, error) { return nil, display.ErrNoOpenGL }
