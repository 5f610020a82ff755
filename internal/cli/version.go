package cli

import "runtime/debug"

// version is set by release builds, with -ldflags -X.
var version string

// Version returns the release, or else what the Go tool knows of this build.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}
