package bench

import (
	"cmp"
	"runtime"
)

// A System describes the machine and the program that took a measurement.
type System struct {
	GPU      string `json:"gpu"`        // GL_RENDERER; empty when nothing was drawn
	Vendor   string `json:"gpu_vendor"` // GL_VENDOR
	Driver   string `json:"driver"`     // GL_VERSION
	Software bool   `json:"software_rasteriser"`
	CPU      string `json:"cpu"`
	Cores    int    `json:"cores"`
	OS       string `json:"os"`
	Arch     string `json:"arch"`
	Go       string `json:"go"`
	Version  string `json:"version"` // of timedemo
}

// Host describes this machine. The caller adds the GPU and the version.
func Host() System {
	return System{
		CPU:   cmp.Or(cpuName(), "unknown"),
		Cores: runtime.GOMAXPROCS(0),
		OS:    runtime.GOOS,
		Arch:  runtime.GOARCH,
		Go:    runtime.Version(),
	}
}
