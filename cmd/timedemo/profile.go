package main

import (
	"errors"
	"io"
	"runtime"
	"runtime/pprof"

	"github.com/spf13/cobra"

	"github.com/rdemo/rdemo/internal/cli"
)

// profiles are hidden flags, for those who work on timedemo's own speed.
type profiles struct{ cpu, heap string }

func (p *profiles) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&p.cpu, "cpuprofile", "", "write a CPU profile to `FILE`")
	flags.StringVar(&p.heap, "memprofile", "", "write a profile of every allocation to `FILE`")
	flags.Lookup("cpuprofile").Hidden = true
	flags.Lookup("memprofile").Hidden = true
}

// start begins profiling, and returns the function that writes the files.
func (p *profiles) start(cmd *cobra.Command) (stop func() error, err error) {
	if p.heap != "" {
		runtime.MemProfileRate = 1
	}
	if p.cpu == "" {
		return func() error { return p.writeHeap(cmd) }, nil
	}
	out, err := cli.CreateReport(cmd, p.cpu, false)
	if err != nil {
		return nil, err
	}
	return func() error {
		pprof.StopCPUProfile()
		return errors.Join(out.Commit(), p.writeHeap(cmd))
	}, pprof.StartCPUProfile(out)
}

func (p *profiles) writeHeap(cmd *cobra.Command) error {
	if p.heap == "" {
		return nil
	}
	runtime.GC() // the profile is as of the last collection
	return cli.WriteFile(cmd, p.heap, true, func(w io.Writer) error { return pprof.Lookup("allocs").WriteTo(w, 0) })
}
